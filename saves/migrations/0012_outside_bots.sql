ALTER TABLE seats ADD COLUMN program TEXT NOT NULL DEFAULT ''; -- an outside bot's file name
ALTER TABLE seats ADD COLUMN fault TEXT NOT NULL DEFAULT '';   -- what it did, for which a stand-in has its seat
