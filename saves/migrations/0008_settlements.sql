ALTER TABLE seats ADD COLUMN settlement TEXT;                     -- JSON, if its result was fixed before the end
ALTER TABLE seats ADD COLUMN stood_in INTEGER NOT NULL DEFAULT 0; -- a stand-in made some of its moves
ALTER TABLE seats ADD COLUMN former_player INTEGER;               -- who has been deleted since
ALTER TABLE games ADD COLUMN decided REAL;                        -- when every player's result was fixed

DROP TRIGGER an_older_result_comes;
DROP TRIGGER an_older_result_changes;
DROP TRIGGER a_result_changes_hands;
DROP INDEX games_that_count;
DROP INDEX games_to_rate;
DROP INDEX games_for_the_club;        -- `rated` now serves the club too, and `in_the_club` is unused

UPDATE games SET decided = updated WHERE finished;
UPDATE seats SET stood_in = 1 WHERE stand_in AND (SELECT finished FROM games WHERE id = seats.game);

-- In a game that is still going on, whoever has outlasted every other person has won.
UPDATE seats SET won = 1 WHERE kind IN ('you', 'human') AND NOT resigned AND game IN (
    SELECT seats.game FROM games JOIN seats ON seats.game = id WHERE NOT finished AND kind IN ('you', 'human')
    GROUP BY id HAVING count(*) > 1 AND sum(NOT resigned) = 1
);

CREATE INDEX games_that_count ON games (game, decided, id, variant, lineup, finished, assisted, origin)
    WHERE decided IS NOT NULL AND origin = 'fair';
CREATE INDEX games_to_rate ON games (decided) WHERE decided IS NOT NULL AND NOT rated;

CREATE TRIGGER an_older_result_comes AFTER INSERT ON games WHEN new.decided IS NOT NULL BEGIN
    DELETE FROM records WHERE kind = new.game AND up_to >= new.decided;
END;

CREATE TRIGGER an_older_result_changes AFTER UPDATE OF decided ON games WHEN new.decided IS NOT old.decided BEGIN
    DELETE FROM records WHERE kind = new.game AND (up_to >= new.decided OR up_to >= old.decided);
END;

CREATE TRIGGER a_result_changes_hands AFTER UPDATE OF player ON seats
WHEN new.player IS NOT old.player AND (SELECT decided FROM games WHERE id = new.game) IS NOT NULL BEGIN
    DELETE FROM records WHERE player IN (old.player, new.player);
END;

-- So that rating again still knows how strong a deleted player was in each game.
CREATE TRIGGER a_seat_loses_its_player AFTER UPDATE OF player ON seats
WHEN new.player IS NULL AND old.player IS NOT NULL BEGIN
    UPDATE seats SET former_player = old.player WHERE game = new.game AND seat = new.seat;
END;

-- The formula has changed, so everything is rated again from the results.
DELETE FROM ratings;
DELETE FROM records;
DELETE FROM head_to_head;
DELETE FROM club_ratings;
UPDATE games SET rated = 0;

ALTER TABLE club_ratings ADD COLUMN provisional INTEGER NOT NULL DEFAULT 1;
ALTER TABLE club_ratings ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
DROP INDEX leaderboards;
CREATE INDEX leaderboards ON club_ratings (kind, provisional, points DESC);
