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

-- Any process may begin or end a table's game, so the store itself notes that.
CREATE TRIGGER a_table_is_set_up AFTER INSERT ON steps WHEN new.number = 0 AND new.revision = 0 BEGIN
    INSERT INTO journal (text, game)
    SELECT 'table ' || code || CASE WHEN lineup LIKE '%open%' THEN ' was opened' ELSE ' began' END, id
    FROM games WHERE id = new.game AND shared AND NOT finished;
END;

CREATE TRIGGER a_table_begins AFTER UPDATE OF lineup ON games
WHEN new.shared AND old.lineup LIKE '%open%' AND new.lineup NOT LIKE '%open%' BEGIN
    INSERT INTO journal (text, game) VALUES ('table ' || new.code || ' began', new.id);
END;

CREATE TRIGGER a_table_ends AFTER UPDATE OF finished ON games
WHEN new.shared AND new.finished AND NOT old.finished AND NOT new.closed BEGIN
    INSERT INTO journal (text, game) VALUES ('table ' || new.code || ' ended', new.id);
END;
