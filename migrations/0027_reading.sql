-- `breakroom migrate` also indexes again each post with an umlaut or an Arabic letter.

-- Finds the threads that have news without a bump.
CREATE INDEX posts_without_bump_idx ON posts (serial) WHERE bump IS NULL;

-- A quote shows a few words of its post, if that is in the same thread.
CREATE FUNCTION note_quoting_in_thread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place)
  SELECT DISTINCT board_of(thread_id), thread_id, post_number, true FROM backlinks
  WHERE (target_thread_id, target_number) = (OLD.thread_id, OLD.number) AND thread_id = OLD.thread_id;
  RETURN NULL;
END $$;
-- It waits for the commit, so that it also finds a quote that was written meanwhile.
CREATE CONSTRAINT TRIGGER note_quoting_on_edit AFTER UPDATE OF html ON posts INITIALLY DEFERRED
  FOR EACH ROW WHEN (OLD.html <> NEW.html) EXECUTE FUNCTION note_quoting_in_thread();
