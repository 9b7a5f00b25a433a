CREATE TABLE browsers (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,        -- of its cookie, or of the code in a link that signs one in
    player INTEGER NOT NULL REFERENCES players,
    link_expires REAL                 -- for such a link
);
CREATE INDEX browsers_by_player ON browsers (player);

CREATE TRIGGER a_players_browsers_go AFTER DELETE ON players BEGIN
    DELETE FROM browsers WHERE player = old.id;
END;

ALTER TABLE server ADD COLUMN web_url TEXT NOT NULL DEFAULT ''; -- at which it last served the web
