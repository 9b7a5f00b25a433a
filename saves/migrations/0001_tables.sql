CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,         -- 'local', an SSH key's fingerprint, or 'guest ...'
    name TEXT NOT NULL,
    memory TEXT NOT NULL DEFAULT '{}' -- JSON: the last new-game choice, tutorials offered
);
INSERT INTO players (id, key, name) VALUES (1, 'local', 'You');

CREATE TABLE components (
    fingerprint TEXT PRIMARY KEY,
    text TEXT NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    seed TEXT NOT NULL,
    components TEXT NOT NULL REFERENCES components,
    state_format INTEGER NOT NULL,
    origin TEXT NOT NULL,
    shared INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    cursor INTEGER NOT NULL,          -- the step on show; later ones were undone
    revision INTEGER NOT NULL,        -- rises with every change
    turn INTEGER,
    progress TEXT NOT NULL,
    lineup TEXT NOT NULL,             -- the seats' kinds, so that records need not gather them
    updated REAL NOT NULL             -- seconds since 1970
);
CREATE INDEX games_by_age ON games (updated);
CREATE INDEX games_in_play ON games (updated) WHERE NOT finished;
CREATE INDEX games_that_count ON games (game, updated, variant, lineup, finished, assisted, origin)
    WHERE finished AND NOT assisted AND origin = 'fair';

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,               -- you, human, open, or a bot's level
    name TEXT NOT NULL,
    player INTEGER REFERENCES players,
    resigned INTEGER NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0, -- gone from that player's list, but not from their records
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

CREATE TABLE steps (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,        -- when it was written, so that catching up reads only what is new
    seat INTEGER,
    move TEXT NOT NULL,
    events TEXT NOT NULL,             -- JSON
    state BLOB NOT NULL,              -- JSON, compressed with zlib, whose checksum shows damage
    PRIMARY KEY (game, number)
);
