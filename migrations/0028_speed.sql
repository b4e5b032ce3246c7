-- The backlinks from posts that are not hidden, 64 posts of a thread to a row. So a post that has
-- been quoted 10,000 times is read and counted in a few rows, and in none once those are deleted.
-- A row changes only under the lock of the quoting thread.
CREATE TABLE backlink_sets (
  target_thread_id bigint NOT NULL,
  thread_id bigint NOT NULL,
  target_number integer NOT NULL,
  block integer NOT NULL,
  members bigint NOT NULL, -- Bit n stands for post 64 * block + n.
  PRIMARY KEY (target_thread_id, target_number, thread_id, block)
);
INSERT INTO backlink_sets
SELECT target_thread_id, l.thread_id, target_number, post_number / 64, bit_or(1::bigint << post_number % 64)
FROM backlinks l JOIN posts p ON (p.thread_id, number) = (l.thread_id, post_number)
WHERE post_shows(hidden) GROUP BY 1, 2, 3, 4 ORDER BY 1, 3, 2, 4;
CREATE INDEX backlink_sets_from_afar_idx ON backlink_sets (target_thread_id, target_number)
  WHERE thread_id <> target_thread_id;

CREATE FUNCTION change_backlinks(change backlink_sets, show boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF show THEN
    INSERT INTO backlink_sets AS s SELECT change.*
    ON CONFLICT ON CONSTRAINT backlink_sets_pkey DO UPDATE SET members = s.members | change.members;
    RETURN;
  END IF;
  UPDATE backlink_sets SET members = members & ~change.members
  WHERE (target_thread_id, target_number, thread_id, block) =
        (change.target_thread_id, change.target_number, change.thread_id, change.block)
    AND members & ~change.members <> 0;
  IF NOT FOUND THEN
    DELETE FROM backlink_sets
    WHERE (target_thread_id, target_number, thread_id, block) =
          (change.target_thread_id, change.target_number, change.thread_id, change.block);
  END IF;
END $$;

CREATE FUNCTION follow_backlinks() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'posts' THEN
    PERFORM change_backlinks((target_thread_id, thread_id, target_number, post_number / 64,
                              1::bigint << post_number % 64), post_shows(NEW.hidden))
    FROM backlinks WHERE (thread_id, post_number) = (NEW.thread_id, NEW.number);
  ELSE
    PERFORM change_backlinks((target_thread_id, thread_id, target_number, post_number / 64,
                              bit_or(1::bigint << post_number % 64)), TG_OP = 'INSERT')
    FROM changed l
    WHERE TG_OP = 'DELETE'
       OR (SELECT post_shows(hidden) FROM posts p WHERE (p.thread_id, number) = (l.thread_id, post_number))
    GROUP BY target_thread_id, thread_id, target_number, post_number / 64;
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER follow_added AFTER INSERT ON backlinks REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION follow_backlinks();
CREATE TRIGGER follow_removed AFTER DELETE ON backlinks REFERENCING OLD TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION follow_backlinks();
CREATE TRIGGER follow_backlinks AFTER UPDATE OF hidden ON posts
  FOR EACH ROW WHEN (post_shows(OLD.hidden) <> post_shows(NEW.hidden)) EXECUTE FUNCTION follow_backlinks();

-- A worker compiles the filters once for each version. It is random, so that a restore cannot bring
-- one back with another meaning.
ALTER TABLE site ADD filters_version uuid NOT NULL DEFAULT gen_random_uuid();
CREATE FUNCTION note_filter_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE site SET filters_version = DEFAULT;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON filters
  FOR EACH STATEMENT EXECUTE FUNCTION note_filter_change();

ANALYZE backlink_sets;
