-- The day on which housekeeping last set out to rebuild the search index.
ALTER TABLE site ADD COLUMN words_indexed_on date NOT NULL DEFAULT current_date;
