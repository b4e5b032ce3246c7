-- A board can keep its pruned threads, a thread can move, and a board can be renamed or removed.

-- 0 is no archive, which is what the posters on a board that exists were promised.
ALTER TABLE boards ADD archive_days integer NOT NULL DEFAULT 0;

CREATE OR REPLACE VIEW boards_with_audience AS
  SELECT id, name, title, rules, access, max_threads, bump_limit, post_limit, poster_ids, read_only,
         slow_seconds,
         access = 'public' AS is_public_while_open,
         access = 'public' AND NOT (SELECT closed FROM site) AS is_public,
         access <> 'domains' AS admits_all_members,
         domains,
         ARRAY(SELECT account_id FROM seats WHERE board_id = b.id AND account_id IS NOT NULL
               ORDER BY 1) AS moderators,
         archive_days
  FROM boards b;

-- An archived thread keeps its rows. One that is `kept` never leaves the archive.
ALTER TABLE threads ADD archived_on date, ADD kept boolean NOT NULL DEFAULT false;

-- A thread is readable on its board and in the archive, and shown only on its board.
CREATE VIEW readable_threads AS SELECT * FROM threads WHERE NOT hidden;
CREATE OR REPLACE VIEW shown_threads AS
  SELECT * FROM threads WHERE NOT hidden AND archived_on IS NULL;
CREATE OR REPLACE VIEW shown_posts AS
  SELECT p.* FROM posts p JOIN readable_threads t ON (t.board_id, t.id) = (p.board_id, p.thread_id)
  WHERE post_shows(p.hidden);

-- No list of live threads, and no refresh, reads a row of the archive.
DROP INDEX threads_board_id_bump_id_idx;
CREATE INDEX ON threads (board_id, bump) INCLUDE (id) WHERE NOT hidden AND archived_on IS NULL;
CREATE INDEX ON threads (board_id, id) WHERE NOT hidden AND archived_on IS NULL;
CREATE INDEX ON threads (board_id, bump) INCLUDE (id) WHERE NOT hidden AND archived_on IS NOT NULL;
CREATE INDEX ON thread_stamps (board_id, modified);

CREATE TRIGGER note_place AFTER UPDATE OF board_id, archived_on, kept ON threads
  FOR EACH ROW EXECUTE FUNCTION note_thread_change();

-- Whatever hangs on a thread or a post follows it to another board.
DO $$
DECLARE
  reference record;
BEGIN
  FOR reference IN
    SELECT conrelid::regclass AS holder, conname, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint
    WHERE confrelid IN ('threads'::regclass, 'posts'::regclass) AND confupdtype <> 'c'
  LOOP
    EXECUTE format('ALTER TABLE %1$s DROP CONSTRAINT %2$I, ADD CONSTRAINT %2$I %3$s ON UPDATE CASCADE',
                   reference.holder, reference.conname, reference.definition);
  END LOOP;
END $$;

-- See index_post_words().
CREATE FUNCTION move_post_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := ts_delete(NEW.words, ARRAY['#' || OLD.board_id, '#' || OLD.board_id || '/' || OLD.thread_id])
               || array_to_tsvector(ARRAY['#' || NEW.board_id, '#' || NEW.board_id || '/' || NEW.thread_id]);
  RETURN NEW;
END $$;
CREATE TRIGGER move_words BEFORE UPDATE OF board_id ON posts
  FOR EACH ROW EXECUTE FUNCTION move_post_words();

-- unsettled_files.board_name is a folder in which the file may lie.
CREATE FUNCTION note_file_move() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO unsettled_files
    SELECT OLD.name, name, OLD.extension, OLD.thumb_extension FROM boards WHERE id = OLD.board_id;
  RETURN NULL;
END $$;
CREATE TRIGGER note_move AFTER UPDATE OF board_id ON files
  FOR EACH ROW EXECUTE FUNCTION note_file_move();

-- Old addresses. Neither table has a foreign key: both outlast their boards and threads, whose ids
-- are never given out again.

CREATE TABLE former_board_names (
  name text PRIMARY KEY,
  board_id integer NOT NULL
);
ALTER TABLE former_board_names ALTER name SET STATISTICS 0;

-- The new key is the thread's present one, however often it has moved.
CREATE TABLE moved_threads (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  new_board_id integer NOT NULL,
  new_thread_id integer NOT NULL,
  PRIMARY KEY (board_id, thread_id)
);
CREATE INDEX ON moved_threads (new_board_id, new_thread_id);

CREATE FUNCTION board_named(wanted text) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN coalesce((SELECT id FROM boards WHERE name = wanted),
                  (SELECT board_id FROM former_board_names WHERE name = wanted));
END $$;

-- Where the address /wanted/thread leads now, whether or not a thread is there.
CREATE FUNCTION locate_thread(wanted text, thread integer)
RETURNS TABLE (board_id integer, board text, thread_id integer) LANGUAGE sql STABLE ROWS 1 BEGIN ATOMIC
  SELECT b.id, b.name, coalesce(m.new_thread_id, thread)
  FROM board_named(wanted) named (id)
  LEFT JOIN moved_threads m ON (m.board_id, m.thread_id) = (named.id, thread)
  JOIN boards b ON b.id = coalesce(m.new_board_id, named.id);
END;

-- A thread's key, and each that it has had.
CREATE FUNCTION thread_keys(board integer, thread integer)
RETURNS TABLE (board_id integer, thread_id integer) LANGUAGE sql STABLE ROWS 1 BEGIN ATOMIC
  SELECT board, thread UNION ALL
  SELECT m.board_id, m.thread_id FROM moved_threads m
  WHERE (m.new_board_id, m.new_thread_id) = (board, thread);
END;

-- The log and a ban from the site outlast the board that they name.
ALTER TABLE moderation_log DROP CONSTRAINT moderation_log_board_id_fkey;
ALTER TABLE sanctions DROP CONSTRAINT sanctions_board_id_fkey;

-- Whether its form said that poster ids are on. Its thread may move to a board that has them.
ALTER TABLE pending_posts ADD expects_poster_id boolean NOT NULL DEFAULT false;
UPDATE pending_posts SET expects_poster_id = true
WHERE board_id IN (SELECT id FROM boards WHERE poster_ids);
