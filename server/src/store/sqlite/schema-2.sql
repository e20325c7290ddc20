-- Lessons and snapshots belong to runs, which rooms share. A room's first run has the room's id.
ALTER TABLE lessons RENAME COLUMN room TO run;
ALTER TABLE machines RENAME COLUMN room TO run;

CREATE INDEX lessons_of_games ON lessons (run, game);

-- The parts of runs that make up a room's history. The last ends at 2^62.
CREATE TABLE segments (
    room INTEGER NOT NULL,
    first_lesson INTEGER NOT NULL,
    last_lesson INTEGER NOT NULL,
    run INTEGER NOT NULL,
    -- Its lessons came with a copy, and name the games of another room.
    inherited INTEGER NOT NULL,
    PRIMARY KEY (room, first_lesson)
) STRICT, WITHOUT ROWID;

CREATE INDEX segments_of_runs ON segments (run, last_lesson);

INSERT INTO segments SELECT id, 0, 4611686018427387904, id, FALSE FROM rooms;

-- Games up to this number were played before the last reset, rewind or undo.
ALTER TABLE rooms ADD COLUMN revised_after INTEGER NOT NULL DEFAULT 0;

-- In schema 1 an archive is a whole copy, which its room has not been charged for.
UPDATE rooms SET stored_bytes = stored_bytes + (
    SELECT sum((SELECT coalesce(sum(60 + length(moves)), 0) FROM lessons WHERE run = archives.id)
               + (SELECT coalesce(sum(length(bytes)), 0) FROM machines WHERE run = archives.id))
    FROM rooms AS archives WHERE archives.archive_of = rooms.id)
WHERE id IN (SELECT archive_of FROM rooms);

-- Each visitor's lessons in each thousand of a run.
DROP TABLE trainers;

CREATE TABLE trainers (
    run INTEGER NOT NULL,
    block INTEGER NOT NULL,
    visitor INTEGER NOT NULL,
    lessons INTEGER NOT NULL,
    PRIMARY KEY (run, block, visitor)
) STRICT, WITHOUT ROWID;

INSERT INTO trainers SELECT run, number / 1000, visitor, count(*) FROM lessons
WHERE visitor IS NOT NULL GROUP BY 1, 2, 3;

CREATE INDEX trained_by ON trainers (visitor);

-- Runs that are still being written, and are in no room's history yet.
CREATE TABLE drafts (
    run INTEGER PRIMARY KEY,
    lapses_at_ms INTEGER NOT NULL
) STRICT;

-- Each room, run or visitor whose rows have yet to be deleted.
CREATE TABLE cleanups (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- Ratings have bounds. One that had run away says nothing of its player, and starts afresh.
ALTER TABLE ratings ADD COLUMN played_at_ms INTEGER NOT NULL DEFAULT 0;

UPDATE ratings SET value = 1500, deviation = 350, volatility = 0.06
WHERE value NOT BETWEEN -1000 AND 4000;

UPDATE ratings SET
    deviation = max(30, min(deviation, 350)),
    volatility = max(0.01, min(volatility, 0.1)),
    played_at_ms = unixepoch() * 1000;

CREATE TABLE move_log (
    room INTEGER NOT NULL,
    number INTEGER NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

-- The visitor gave up, so the machine won, however the stand-in then fared.
ALTER TABLE lessons ADD COLUMN forfeited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE levels (
    room INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    -- What a leaderboard sorts by.
    merit REAL NOT NULL,
    level TEXT NOT NULL,
    PRIMARY KEY (room, lesson)
) STRICT, WITHOUT ROWID;

-- A table's players, by which a visitor's games are found, and the date by which a slow game
-- needs its next move. Each is 0 where there is none.
ALTER TABLE tables ADD COLUMN first_visitor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN second_visitor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN due_ms INTEGER NOT NULL DEFAULT 0;

UPDATE tables SET
    first_visitor = coalesce(setup ->> '$.players[0].visitor.id', 0),
    second_visitor = coalesce(setup ->> '$.players[1].visitor.id', 0);

CREATE INDEX first_seats ON tables (first_visitor) WHERE first_visitor <> 0;
CREATE INDEX second_seats ON tables (second_visitor) WHERE second_visitor <> 0;
CREATE INDEX due_tables ON tables (due_ms) WHERE due_ms <> 0;

-- What a rated game did to its players.
ALTER TABLE games ADD COLUMN ratings TEXT;

-- Ids are random. With a rowid, the rows that change together share their pages.
CREATE TABLE invitations (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    maker INTEGER NOT NULL,
    invitee INTEGER,
    lapses_at_ms INTEGER NOT NULL,
    invitation TEXT NOT NULL,
    PRIMARY KEY (room, id)
) STRICT;

CREATE INDEX invitations_from ON invitations (maker);
CREATE INDEX invitations_to ON invitations (invitee) WHERE invitee IS NOT NULL;
CREATE INDEX lapsing_invitations ON invitations (room, lapses_at_ms);

-- Of attempts with as few pegs, one that reached the goal is better, and then one without help.
ALTER TABLE best_results ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE best_results ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;

UPDATE best_results SET missed = 1 WHERE EXISTS (
    SELECT 1 FROM games WHERE games.room = best_results.room
    AND games.number = best_results.number AND result ->> 'winner' IS NULL);

DROP INDEX best_first;
CREATE INDEX best_first ON best_results (room, pegs, missed, helped, moves, number);

-- The players and the score of each match that is over, for whoever has its link.
CREATE TABLE finished_matches (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (room, id)
) STRICT, WITHOUT ROWID;

-- The games that two rooms' machines have played in idle time. The lower id is the first.
CREATE TABLE meetings (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;

CREATE INDEX meetings_as_second ON meetings (second);

-- The list of a class.
CREATE TABLE pupils (
    room INTEGER NOT NULL,
    visitor INTEGER NOT NULL,
    pupil TEXT NOT NULL,
    PRIMARY KEY (room, visitor)
) STRICT, WITHOUT ROWID;

CREATE INDEX classes_of ON pupils (visitor);
