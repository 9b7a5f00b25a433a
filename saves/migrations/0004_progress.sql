ALTER TABLE seats ADD COLUMN profile INTEGER NOT NULL DEFAULT 0;  -- a human seat whose player is that person
ALTER TABLE seats ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0; -- this person alone took a hint
ALTER TABLE games ADD COLUMN daily TEXT NOT NULL DEFAULT '';      -- the UTC date, if it is a daily game
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;    -- the ratings have taken it in
CREATE INDEX games_to_rate ON games (updated) WHERE finished AND NOT rated;

CREATE TABLE ratings (                -- a player's rating after each game that counted
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,               -- which of the games
    number INTEGER NOT NULL,          -- from 1
    game INTEGER NOT NULL REFERENCES games,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (player, kind, number)
) WITHOUT ROWID;

CREATE TABLE dailies (                -- outlives a deleted game, so that each day has one try
    player INTEGER NOT NULL REFERENCES players,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, day, kind)
) WITHOUT ROWID;
CREATE INDEX dailies_by_day ON dailies (day, kind);

CREATE TABLE pars (
    seed TEXT NOT NULL,
    components TEXT NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (seed, components)
) WITHOUT ROWID;

CREATE TRIGGER a_players_progress_goes AFTER DELETE ON players BEGIN
    DELETE FROM ratings WHERE player = old.id;
    DELETE FROM dailies WHERE player = old.id;
END;
