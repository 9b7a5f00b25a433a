CREATE TABLE subscriptions (          -- made when first needed
    player INTEGER PRIMARY KEY REFERENCES players,
    topic TEXT NOT NULL,              -- a secret: whoever knows it can read the player's notices
    wanted INTEGER NOT NULL DEFAULT 1,
    seen INTEGER NOT NULL DEFAULT 0,  -- the player has looked at it, so may have subscribed
    tested_at REAL,                   -- when they last asked for a test
    tested_topic TEXT                 -- and of which topic
);

CREATE TABLE sent_notices (           -- the latest of each kind
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,            -- 0 for a test
    kind TEXT NOT NULL,
    service TEXT NOT NULL,            -- a hash, since its URL holds secrets
    occasion TEXT NOT NULL,           -- which turn, or which test
    at REAL NOT NULL,
    PRIMARY KEY (player, game, kind, service)
) WITHOUT ROWID;
CREATE INDEX sent_notices_by_age ON sent_notices (at);

CREATE TRIGGER a_subscriber_goes AFTER DELETE ON players BEGIN
    DELETE FROM subscriptions WHERE player = old.id;
    DELETE FROM sent_notices WHERE player = old.id;
END;
