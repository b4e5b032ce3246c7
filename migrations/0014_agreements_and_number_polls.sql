-- "Same here", polls that ask for a number, and quotes that die with their post.

-- A post gets its row at its first "same here". `serial` is the post's own.
CREATE TABLE agreements (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  serial bigint NOT NULL UNIQUE,
  count integer NOT NULL DEFAULT 0,
  PRIMARY KEY (board_id, thread_id, post_id),
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TRIGGER note_change AFTER UPDATE OF count ON agreements
  FOR EACH ROW EXECUTE FUNCTION note_poll_change();

-- As `voters` is to a poll.
CREATE TABLE agreement_marks (
  serial bigint NOT NULL REFERENCES agreements (serial) ON DELETE CASCADE,
  hash text NOT NULL,
  PRIMARY KEY (serial, hash)
);
ALTER TABLE agreement_marks ALTER hash SET STATISTICS 0;

-- A poll with `plots` asks for a number. Its first option is the question, and the others are its
-- groups. A group's plot is in the group's place. Without groups, the one plot is in the question's.
ALTER TABLE polls ADD plots text[];
ALTER TABLE polls ALTER plots SET STATISTICS 0;
ALTER TABLE pending_posts ADD asks_number boolean NOT NULL DEFAULT false;

-- How many answers each bucket of each group has.
CREATE TABLE number_counts (
  id bigint PRIMARY KEY REFERENCES polls (serial) ON DELETE CASCADE,
  key_id integer NOT NULL,
  sealed text NOT NULL
);
ALTER TABLE number_counts ALTER sealed SET STATISTICS 0;

-- The posts that quote this one look different once it goes or comes back. An opening post takes
-- its thread along. A quote that may not show its post looks dead whatever happens to that post.
CREATE FUNCTION note_quoting_posts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_id, in_place)
    SELECT DISTINCT board_id, thread_id, post_id, true FROM backlinks
    WHERE target_board_id = OLD.board_id AND target_thread_id = OLD.thread_id
      AND target_post_id BETWEEN OLD.id
          AND CASE WHEN OLD.id = 1 AND TG_OP = 'UPDATE' THEN 2147483647 ELSE OLD.id END
      AND may_show(target_board_id, board_id);
  RETURN NULL;
END $$;

-- These wait for the commit, so that they also find a quote that was written meanwhile.
CREATE CONSTRAINT TRIGGER note_quoting_on_hiding AFTER UPDATE OF hidden ON posts INITIALLY DEFERRED
  FOR EACH ROW WHEN (post_shows(OLD.hidden) <> post_shows(NEW.hidden))
  EXECUTE FUNCTION note_quoting_posts();
CREATE CONSTRAINT TRIGGER note_quoting_on_purge AFTER DELETE ON posts INITIALLY DEFERRED
  FOR EACH ROW WHEN (post_shows(OLD.hidden)) EXECUTE FUNCTION note_quoting_posts();
