ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN enrolled INTEGER NOT NULL DEFAULT 0; -- a member, with no listed key
ALTER TABLE players ADD COLUMN online INTEGER NOT NULL DEFAULT 0;   -- as the server last noted
ALTER TABLE players ADD COLUMN last_seen REAL;                      -- when they last came or went
ALTER TABLE games ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;     -- the host ended it
ALTER TABLE server ADD COLUMN ssh_command TEXT NOT NULL DEFAULT ''; -- with which it was last reached

CREATE TABLE journal (                -- what the server has yet to log and act on
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL DEFAULT (strftime('%s', 'now')),
    text TEXT NOT NULL,
    command TEXT,                     -- the host's, if open sessions must follow it
    player INTEGER,
    game INTEGER
);
