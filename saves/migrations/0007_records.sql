CREATE TABLE records (                -- a player's, as far as they have been worked out
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,
    up_to REAL NOT NULL,              -- they hold every game that had ended by then
    records BLOB NOT NULL,            -- JSON, compressed with zlib
    PRIMARY KEY (player, kind)
);
CREATE INDEX records_by_age ON records (kind, up_to);

CREATE TRIGGER an_older_result_comes AFTER INSERT ON games WHEN new.finished BEGIN
    DELETE FROM records WHERE kind = new.game AND up_to >= new.updated;
END;

CREATE TRIGGER an_older_result_changes AFTER UPDATE OF updated ON games WHEN old.finished OR new.finished BEGIN
    DELETE FROM records WHERE kind = new.game AND up_to >= new.updated;
    DELETE FROM records WHERE old.finished AND kind = old.game AND up_to >= old.updated;
END;

CREATE TRIGGER a_result_changes_hands AFTER UPDATE OF player ON seats
WHEN new.player IS NOT old.player AND (SELECT finished FROM games WHERE id = new.game) BEGIN
    DELETE FROM records WHERE player IN (old.player, new.player);
END;

CREATE TRIGGER a_players_records_go AFTER DELETE ON players BEGIN
    DELETE FROM records WHERE player = old.id;
END;
