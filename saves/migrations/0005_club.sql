ALTER TABLE games ADD COLUMN in_the_club INTEGER NOT NULL DEFAULT 0; -- its tables have taken this game in
CREATE INDEX games_for_the_club ON games (updated) WHERE shared AND finished AND NOT in_the_club;

CREATE TABLE club_ratings (           -- from games between people alone
    kind TEXT NOT NULL,               -- which of the games
    player INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (kind, player)
) WITHOUT ROWID;
CREATE INDEX leaderboards ON club_ratings (kind, mu);

CREATE TABLE head_to_head (
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,
    rival INTEGER NOT NULL REFERENCES players,
    ahead INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    level INTEGER NOT NULL,
    PRIMARY KEY (player, kind, rival)
) WITHOUT ROWID;

-- Guests, who come and go all day, are in neither.
CREATE TRIGGER a_member_goes AFTER DELETE ON players WHEN old.key NOT LIKE 'guest %' BEGIN
    DELETE FROM club_ratings WHERE player = old.id;
    DELETE FROM head_to_head WHERE old.id IN (player, rival);
END;
