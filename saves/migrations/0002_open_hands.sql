-- Everybody sees every hand. That is for one keyboard, and never for a table on a server.
ALTER TABLE games ADD COLUMN open_hands INTEGER NOT NULL DEFAULT 0 CHECK (NOT (open_hands AND shared));
