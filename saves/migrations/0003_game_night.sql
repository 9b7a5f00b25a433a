ALTER TABLE games ADD COLUMN code TEXT NOT NULL DEFAULT '';           -- what a friend joins a shared table with
ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN turn_seconds INTEGER NOT NULL DEFAULT 0; -- 0 for no clock
ALTER TABLE games ADD COLUMN rematch_of INTEGER;
ALTER TABLE seats ADD COLUMN stand_in INTEGER NOT NULL DEFAULT 0;     -- a bot plays until its person returns
ALTER TABLE seats ADD COLUMN kept_for INTEGER REFERENCES players;     -- who is invited to this open seat
UPDATE games SET code = replace(replace(hex(randomblob(3)), '0', 'X'), '1', 'Y') WHERE shared;
CREATE INDEX games_by_code ON games (code) WHERE code != '';
CREATE UNIQUE INDEX one_rematch ON games (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX tables_in_play ON games (updated) WHERE shared AND NOT finished;
CREATE INDEX seats_kept ON seats (kept_for) WHERE kept_for IS NOT NULL;

-- Apart from the games, so that setting a clock makes nobody's move stale.
CREATE TABLE clocks (
    game INTEGER PRIMARY KEY REFERENCES games,
    turns_played INTEGER NOT NULL,    -- with the seat, which turn this is the deadline of
    seat INTEGER NOT NULL,
    due REAL NOT NULL                 -- seconds since 1970
);
CREATE INDEX clocks_by_deadline ON clocks (due);

CREATE TABLE server (                 -- one row
    alive_at REAL NOT NULL,           -- when the clocks were last known to be watched
    secret TEXT NOT NULL
);
INSERT INTO server VALUES (0, hex(randomblob(16)));

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL,            -- a game, or 0 for the lobby
    player INTEGER NOT NULL,          -- who may since have been forgotten
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX messages_by_room ON messages (room, id);
CREATE INDEX messages_by_player ON messages (player, at);

CREATE TABLE mutes (
    player INTEGER NOT NULL REFERENCES players,
    muted INTEGER NOT NULL,
    PRIMARY KEY (player, muted)
) WITHOUT ROWID;

CREATE TABLE linked_keys (            -- a player's keys, other than the one in `players`
    key TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
);
CREATE INDEX linked_keys_by_player ON linked_keys (player);

CREATE TABLE link_codes (
    player INTEGER PRIMARY KEY REFERENCES players,
    code TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL
);

CREATE TABLE wrong_guesses (
    network TEXT NOT NULL,
    key TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX wrong_guesses_by_network ON wrong_guesses (network);

CREATE TRIGGER a_table_goes AFTER DELETE ON games BEGIN
    DELETE FROM clocks WHERE game = old.id;
    DELETE FROM messages WHERE room = old.id;
END;

CREATE TRIGGER a_table_is_on_nobodys_list AFTER UPDATE OF deleted ON seats
WHEN NOT EXISTS (SELECT 1 FROM seats WHERE game = new.game AND NOT deleted) BEGIN
    DELETE FROM messages WHERE room = new.game;
END;

CREATE TRIGGER a_visitor_goes AFTER DELETE ON players BEGIN
    UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game FROM seats WHERE kept_for = old.id);
    UPDATE seats SET kept_for = NULL WHERE kept_for = old.id;
    DELETE FROM mutes WHERE player = old.id;
    DELETE FROM linked_keys WHERE player = old.id;
    DELETE FROM link_codes WHERE player = old.id;
END;
