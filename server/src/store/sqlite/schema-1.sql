CREATE TABLE visitors (
    id INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    stored_bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    rule TEXT NOT NULL,
    host_hash BLOB,
    unlisted INTEGER NOT NULL,
    settings TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '{}',
    archive_of INTEGER,
    stored_bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX archives ON rooms (archive_of) WHERE archive_of IS NOT NULL;

CREATE TABLE tables (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    setup TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (room, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (room, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    setup TEXT NOT NULL,
    progress TEXT NOT NULL,
    result TEXT NOT NULL,
    lesson INTEGER,
    no_lesson TEXT,
    finished_at_ms INTEGER NOT NULL,
    UNIQUE (room, id),
    UNIQUE (room, number)
) STRICT;

CREATE INDEX pending_games ON games (room) WHERE no_lesson = 'pending';

CREATE TABLE game_visitors (
    visitor INTEGER NOT NULL,
    room INTEGER NOT NULL,
    number INTEGER NOT NULL,
    unseen INTEGER NOT NULL,
    PRIMARY KEY (visitor, room, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX unseen_games ON game_visitors (visitor, room, number) WHERE unseen;

CREATE TABLE lessons (
    room INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game INTEGER NOT NULL,
    visitor INTEGER,
    moves TEXT NOT NULL,
    first_seat INTEGER NOT NULL,
    second_seat INTEGER NOT NULL,
    capacity INTEGER,
    stand_in_moves INTEGER NOT NULL,
    learned_at_ms INTEGER NOT NULL,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE machines (
    room INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    tally TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (room, lesson)
) STRICT;

CREATE TABLE milestones (
    room INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    tally TEXT NOT NULL,
    strength TEXT,
    PRIMARY KEY (room, lesson)
) STRICT, WITHOUT ROWID;

CREATE TABLE trainers (
    room INTEGER NOT NULL,
    visitor INTEGER NOT NULL,
    lessons INTEGER NOT NULL,
    PRIMARY KEY (room, visitor)
) STRICT, WITHOUT ROWID;

CREATE INDEX trained_by ON trainers (visitor);

CREATE TABLE ratings (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    game TEXT NOT NULL,
    value REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (kind, subject, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings ON ratings (game, value DESC);

-- Peg solitaire. The machine is visitor -1.
CREATE TABLE best_results (
    visitor INTEGER NOT NULL,
    room INTEGER NOT NULL,
    number INTEGER NOT NULL,
    pegs INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    PRIMARY KEY (visitor, room)
) STRICT, WITHOUT ROWID;

CREATE INDEX best_first ON best_results (room, pegs, moves, number);

CREATE TABLE tournaments (
    room INTEGER NOT NULL,
    id INTEGER NOT NULL,
    running INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (room, id)
) STRICT;

CREATE INDEX running_tournaments ON tournaments (room) WHERE running;

CREATE TABLE tournament_pairings (
    room INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    results TEXT NOT NULL,
    PRIMARY KEY (room, tournament, first, second)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament_games (
    room INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    number INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (room, tournament, number)
) STRICT, WITHOUT ROWID;

-- Copies, kept until the tournament is over, so that nothing done to their own rooms changes them.
CREATE TABLE tournament_machines (
    room INTEGER NOT NULL,
    number INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (room, number)
) STRICT;
