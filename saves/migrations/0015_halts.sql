CREATE TABLE halts (                  -- shared tables at which a plug-in raised, so that a bot could not move
    game INTEGER PRIMARY KEY REFERENCES games,
    cursor INTEGER NOT NULL           -- the position. Once the game has gone on, the row means nothing
);

CREATE TRIGGER a_halted_game_goes AFTER DELETE ON games BEGIN
    DELETE FROM halts WHERE game = old.id;
END;
