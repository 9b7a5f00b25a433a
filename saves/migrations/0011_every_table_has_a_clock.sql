-- Tables from 0.1.0 had no clock. They get the longest, of 7 days a turn.
UPDATE games SET turn_seconds = 604800 WHERE shared AND turn_seconds = 0;
