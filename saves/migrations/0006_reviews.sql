CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES games,
    review BLOB NOT NULL              -- JSON, compressed with zlib
);

CREATE TABLE accuracies (             -- what a review found of a player, in a game that counted
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,               -- which of the games
    ended REAL NOT NULL,              -- seconds since 1970
    game INTEGER NOT NULL,
    accuracy REAL NOT NULL,
    mistakes TEXT NOT NULL,           -- the kind of each, one to a line
    PRIMARY KEY (player, kind, ended, game)
) WITHOUT ROWID;

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,
    position TEXT NOT NULL,           -- a hash, so that nobody is set one position twice
    game INTEGER,                     -- where it came from, or NULL for the starter set
    solved INTEGER NOT NULL,          -- times in a row
    due TEXT,                         -- a UTC date, or NULL once it is learnt
    puzzle BLOB NOT NULL,             -- JSON, compressed with zlib
    UNIQUE (player, position)
);
CREATE INDEX puzzles_by_day ON puzzles (player, kind, due);
CREATE INDEX puzzles_by_game ON puzzles (player, game, kind);

CREATE TRIGGER a_review_goes_with_its_steps AFTER UPDATE OF deleted ON seats
WHEN NOT EXISTS (SELECT 1 FROM seats WHERE game = new.game AND NOT deleted) BEGIN
    DELETE FROM reviews WHERE game = new.game;
END;

CREATE TRIGGER findings_go_with_their_seat AFTER UPDATE OF player ON seats
WHEN new.player != old.player BEGIN
    UPDATE OR IGNORE accuracies SET player = new.player WHERE player = old.player AND game = new.game;
    UPDATE OR IGNORE puzzles SET player = new.player WHERE player = old.player AND game = new.game;
END;

CREATE TRIGGER a_players_findings_go AFTER DELETE ON players BEGIN
    DELETE FROM accuracies WHERE player = old.id;
    DELETE FROM puzzles WHERE player = old.id;
END;
