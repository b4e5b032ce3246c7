-- The programs now say what a post's words are, and a filter keeps the signs that were typed.

-- A search reads the posts in blocks of this many serials, the newest first.
CREATE FUNCTION search_block_size() RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN 8192;

-- A post's board, thread and block, and whether it opens the thread, are words that no query can
-- spell. So the index narrows a search to any of them by itself.
CREATE OR REPLACE FUNCTION index_post_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := coalesce(NEW.words, '') || array_to_tsvector(
    ARRAY['#' || NEW.board_id, '#' || NEW.board_id || '/' || NEW.thread_id,
          '@' || NEW.serial / search_block_size()]
    || CASE WHEN NEW.id = 1 THEN ARRAY['#opens'] END);
  RETURN NEW;
END $$;
CREATE OR REPLACE TRIGGER index_words BEFORE INSERT OR UPDATE OF words ON posts
  FOR EACH ROW EXECUTE FUNCTION index_post_words();

-- Each column but `words`, which no page shows.
CREATE OR REPLACE TRIGGER note_change AFTER INSERT OR DELETE OR UPDATE OF
    created_at, bump, source, html, badge, by_opener, by_staff, poster_id, hidden, hidden_at
  ON posts FOR EACH ROW EXECUTE FUNCTION note_post_change();

-- Has one row while the posts with a lower serial wait for the refresher to index them again.
CREATE TABLE search_backlog (below bigint NOT NULL);
INSERT INTO search_backlog SELECT max(serial) + 1 FROM posts HAVING max(serial) IS NOT NULL;

-- False for the word filters that 0.1.0 stored, as letters and digits alone.
ALTER TABLE filters ADD COLUMN keeps_signs boolean NOT NULL DEFAULT false;
