-- A server's player has any number of keys, and one pass. `players.key` now says only what kind of player
-- it is: 'local', 'profile ...' or, on a server, 'player ...'.
ALTER TABLE players ADD COLUMN pass_hash TEXT;
ALTER TABLE players ADD COLUMN visiting INTEGER;  -- the id of their process, while they have nothing to keep
CREATE UNIQUE INDEX players_by_pass ON players (pass_hash) WHERE pass_hash IS NOT NULL;
CREATE INDEX visitors ON players (visiting) WHERE visiting IS NOT NULL;

CREATE TABLE keys (
    key TEXT PRIMARY KEY,             -- an SSH key's fingerprint
    player INTEGER NOT NULL REFERENCES players
);
CREATE INDEX keys_by_player ON keys (player);
INSERT INTO keys SELECT key, id FROM players WHERE key GLOB 'SHA256:*' ORDER BY id;
INSERT OR IGNORE INTO keys SELECT key, player FROM linked_keys ORDER BY rowid;

-- Guests who were on the server when it stopped keep their games.
DELETE FROM players WHERE key GLOB 'guest *' AND id NOT IN (SELECT player FROM seats WHERE player IS NOT NULL);
UPDATE players SET key = 'player ' || id WHERE key GLOB 'SHA256:*' OR key GLOB 'guest *';

DROP TRIGGER a_visitor_goes;
DROP TRIGGER a_member_goes;
DROP TABLE linked_keys;
DROP TABLE link_codes;

CREATE TRIGGER a_player_goes AFTER DELETE ON players BEGIN
    UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game FROM seats WHERE kept_for = old.id);
    UPDATE seats SET kept_for = NULL WHERE kept_for = old.id;
    DELETE FROM mutes WHERE player = old.id;
    DELETE FROM keys WHERE player = old.id;
END;

-- Visitors, who come and go all day, are in neither.
CREATE TRIGGER a_member_goes AFTER DELETE ON players WHEN old.visiting IS NULL BEGIN
    DELETE FROM club_ratings WHERE player = old.id;
    DELETE FROM head_to_head WHERE old.id IN (player, rival);
END;
