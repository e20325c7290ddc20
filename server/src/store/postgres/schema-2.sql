-- SQLite's file of this name says what each change is for.

ALTER TABLE lessons RENAME COLUMN room TO run;
ALTER TABLE machines RENAME COLUMN room TO run;

-- With `run` first, the planner would use this to read the whole of a run that it has no statistics of.
CREATE INDEX lessons_of_games ON lessons (game, run);

CREATE TABLE segments (
    room bigint NOT NULL,
    first_lesson bigint NOT NULL,
    last_lesson bigint NOT NULL,
    run bigint NOT NULL,
    inherited boolean NOT NULL,
    PRIMARY KEY (room, first_lesson)
);

CREATE INDEX segments_of_runs ON segments (run, last_lesson);

INSERT INTO segments SELECT id, 0, 4611686018427387904, id, FALSE FROM rooms;

ALTER TABLE rooms ADD COLUMN revised_after bigint NOT NULL DEFAULT 0;

UPDATE rooms SET stored_bytes = stored_bytes + (
    SELECT sum((SELECT coalesce(sum(60 + length(moves)), 0) FROM lessons WHERE run = archives.id)
               + (SELECT coalesce(sum(length(bytes)), 0) FROM machines WHERE run = archives.id))
    FROM rooms AS archives WHERE archives.archive_of = rooms.id)
WHERE id IN (SELECT archive_of FROM rooms);

DROP TABLE trainers;

CREATE TABLE trainers (
    run bigint NOT NULL,
    block bigint NOT NULL,
    visitor bigint NOT NULL,
    lessons bigint NOT NULL,
    PRIMARY KEY (run, block, visitor)
);

INSERT INTO trainers SELECT run, number / 1000, visitor, count(*) FROM lessons
WHERE visitor IS NOT NULL GROUP BY 1, 2, 3;

CREATE INDEX trained_by ON trainers (visitor);

CREATE TABLE drafts (
    run bigint PRIMARY KEY,
    lapses_at_ms bigint NOT NULL
);

CREATE TABLE cleanups (
    kind text NOT NULL,
    id bigint NOT NULL,
    PRIMARY KEY (kind, id)
);

ALTER TABLE ratings ADD COLUMN played_at_ms bigint NOT NULL DEFAULT 0;

UPDATE ratings SET value = 1500, deviation = 350, volatility = 0.06
WHERE value NOT BETWEEN -1000 AND 4000;

UPDATE ratings SET
    deviation = greatest(30, least(deviation, 350)),
    volatility = greatest(0.01, least(volatility, 0.1)),
    played_at_ms = extract(epoch FROM now()) * 1000;

CREATE TABLE move_log (
    room bigint NOT NULL,
    number bigint NOT NULL,
    moves text NOT NULL,
    PRIMARY KEY (room, number)
);

ALTER TABLE lessons ADD COLUMN forfeited boolean NOT NULL DEFAULT FALSE;

CREATE TABLE levels (
    room bigint NOT NULL,
    lesson bigint NOT NULL,
    merit double precision NOT NULL,
    level text NOT NULL,
    PRIMARY KEY (room, lesson)
);

ALTER TABLE tables
    ADD COLUMN first_visitor bigint NOT NULL DEFAULT 0,
    ADD COLUMN second_visitor bigint NOT NULL DEFAULT 0,
    ADD COLUMN due_ms bigint NOT NULL DEFAULT 0;

-- A key may hold an escaped NUL, which PostgreSQL's JSON cannot read.
UPDATE tables SET
    first_visitor = coalesce((replace(setup, 'u0000', 'u0020')::json #>> '{players,0,visitor,id}')::bigint, 0),
    second_visitor = coalesce((replace(setup, 'u0000', 'u0020')::json #>> '{players,1,visitor,id}')::bigint, 0);

CREATE INDEX first_seats ON tables (first_visitor) WHERE first_visitor <> 0;
CREATE INDEX second_seats ON tables (second_visitor) WHERE second_visitor <> 0;
CREATE INDEX due_tables ON tables (due_ms) WHERE due_ms <> 0;

ALTER TABLE games ADD COLUMN ratings text;

CREATE TABLE invitations (
    room bigint NOT NULL,
    id bigint NOT NULL,
    maker bigint NOT NULL,
    invitee bigint,
    lapses_at_ms bigint NOT NULL,
    invitation text NOT NULL,
    PRIMARY KEY (room, id)
);

CREATE INDEX invitations_from ON invitations (maker);
CREATE INDEX invitations_to ON invitations (invitee);
CREATE INDEX lapsing_invitations ON invitations (room, lapses_at_ms);

ALTER TABLE best_results
    ADD COLUMN missed bigint NOT NULL DEFAULT 0,
    ADD COLUMN helped bigint NOT NULL DEFAULT 0;

UPDATE best_results SET missed = 1 WHERE EXISTS (
    SELECT 1 FROM games WHERE games.room = best_results.room
    AND games.number = best_results.number AND result::json ->> 'winner' IS NULL);

DROP INDEX best_first;
CREATE INDEX best_first ON best_results (room, pegs, missed, helped, moves, number);

CREATE TABLE finished_matches (
    room bigint NOT NULL,
    id bigint NOT NULL,
    state text NOT NULL,
    PRIMARY KEY (room, id)
);

CREATE TABLE meetings (
    first bigint NOT NULL,
    second bigint NOT NULL,
    state text NOT NULL,
    PRIMARY KEY (first, second)
);

CREATE INDEX meetings_as_second ON meetings (second);

CREATE TABLE pupils (
    room bigint NOT NULL,
    visitor bigint NOT NULL,
    pupil text NOT NULL,
    PRIMARY KEY (room, visitor)
);

CREATE INDEX classes_of ON pupils (visitor);
