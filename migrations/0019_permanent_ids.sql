-- Gives each thread an id that never changes. A post's id is its thread's and its own number.
-- The programs of 0.2.0 need the columns that go here, so they can write nothing afterwards.

-- A thread's id is its first address. So a backup that is migrated by itself gets the same ids as
-- the site did, and the sealed links and the search index name threads by them already.
CREATE FUNCTION first_thread_id(board integer, number integer) RETURNS bigint
  LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN board::bigint << 32 | number;

CREATE FUNCTION first_board(thread bigint) RETURNS integer
  LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN (thread >> 32)::integer;

-- Everything that names the old keys goes, and is made again below.
DROP VIEW shown_posts, shown_threads, readable_threads, current_thread_stamps CASCADE;
DROP FUNCTION last_replies, locate_thread, thread_keys, index_post_words, move_post_words,
  follow_opening_post, note_post_change, note_thread_change, note_poll_change, note_backlink_change,
  note_file_change, note_quoting_posts CASCADE;
DROP TABLE closed_reports;
ALTER TABLE threads DROP CONSTRAINT threads_pkey CASCADE;
ALTER TABLE posts DROP CONSTRAINT posts_pkey CASCADE;

-- Every address of each thread that has moved. The last step is its present one. The rows outlast
-- their boards and threads, whose ids are never given out again.
ALTER TABLE moved_threads RENAME TO old_moves;
CREATE TABLE moved_threads (
  board_id integer NOT NULL,
  number integer NOT NULL,
  thread_id bigint NOT NULL,
  step bigint GENERATED ALWAYS AS IDENTITY,
  CONSTRAINT moved_threads_address PRIMARY KEY (board_id, number)
);
CREATE INDEX ON moved_threads (thread_id, step);
INSERT INTO moved_threads
  SELECT board_id, thread_id, first_thread_id(new_board_id, new_thread_id) FROM old_moves;
INSERT INTO moved_threads
  SELECT DISTINCT new_board_id, new_thread_id, first_thread_id(new_board_id, new_thread_id)
  FROM old_moves;
DROP TABLE old_moves;

CREATE FUNCTION thread_at(board integer, asked integer) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN coalesce((SELECT thread_id FROM moved_threads WHERE board_id = board AND number = asked),
                  first_thread_id(board, asked));
END $$;

-- Feeds name a thread's entries by `feed_id`. The name of a private board stays out of it.
ALTER TABLE threads RENAME id TO number;
ALTER TABLE threads RENAME kept TO preserved;
ALTER TABLE threads ADD id bigint, ADD original_id bigint,
  ADD feed_id text NOT NULL DEFAULT '/_thread/' || gen_random_uuid(), ALTER feed_id SET STATISTICS 0;
UPDATE threads t SET id = first_thread_id(board_id, number),
    original_id = first_thread_id(original_board_id, original_thread_id),
    feed_id = CASE WHEN access = 'public' THEN format('/%s/%s', name, number) ELSE feed_id END
  FROM boards b WHERE b.id = board_id;
DROP INDEX threads_board_id_bump_id_idx, threads_board_id_bump_id_idx1;
ALTER TABLE threads DROP original_board_id, DROP original_thread_id,
  ADD PRIMARY KEY (id), ADD UNIQUE (board_id, number);
ALTER TABLE threads ADD FOREIGN KEY (original_id) REFERENCES threads ON DELETE SET NULL;
CREATE INDEX ON threads (original_id) WHERE original_id IS NOT NULL;
CREATE INDEX ON threads (board_id, bump) INCLUDE (id) WHERE NOT hidden AND archived_on IS NULL;
CREATE INDEX ON threads (board_id, bump) INCLUDE (id) WHERE NOT hidden AND archived_on IS NOT NULL;
CREATE INDEX ON threads (board_id) WHERE first_board(id) <> board_id;

-- A waiting reply, a sanction and a log entry also have the address at which they were written.
DO $$
DECLARE
  name text;
BEGIN
  ALTER TABLE posts RENAME id TO post_id;
  FOREACH name IN ARRAY ARRAY['pending_posts', 'sanctions', 'moderation_log'] LOOP
    EXECUTE format('ALTER TABLE %s ADD thread_number integer', name);
    EXECUTE format('ALTER TABLE %s ALTER thread_number TYPE integer USING thread_id,
                      ALTER thread_id TYPE bigint USING thread_at(board_id, thread_id)', name);
  END LOOP;
  FOREACH name IN ARRAY ARRAY['posts', 'polls', 'agreements', 'backlinks', 'reports', 'cleared_posts',
      'blocked_files', 'kept_clients', 'files', 'changes', 'rounds', 'thread_stamps'] LOOP
    EXECUTE format('ALTER TABLE %s ALTER thread_id TYPE bigint
                      USING first_thread_id(board_id, thread_id)', name);
  END LOOP;
  FOREACH name IN ARRAY ARRAY['posts', 'polls', 'agreements', 'backlinks', 'reports', 'cleared_posts',
      'blocked_files', 'kept_clients', 'files', 'changes', 'rounds', 'sanctions', 'moderation_log'] LOOP
    EXECUTE format('ALTER TABLE %s RENAME post_id TO post_number', name);
  END LOOP;
  FOREACH name IN ARRAY ARRAY['posts', 'polls', 'agreements', 'backlinks', 'reports', 'cleared_posts',
      'blocked_files', 'kept_clients'] LOOP
    EXECUTE format('ALTER TABLE %s DROP board_id', name);
  END LOOP;
END $$;

ALTER TABLE rounds RENAME TO thread_changes;
ALTER TABLE cleared_posts RENAME TO kept_posts;
ALTER TABLE answers RENAME TO flash;

ALTER TABLE posts RENAME post_number TO number;
ALTER TABLE posts ADD PRIMARY KEY (thread_id, number),
  ADD FOREIGN KEY (thread_id) REFERENCES threads ON DELETE CASCADE;
CREATE INDEX ON posts (thread_id, number) WHERE hidden IS NOT NULL;

ALTER TABLE backlinks RENAME target_post_id TO target_number;
ALTER TABLE backlinks
  ALTER target_thread_id TYPE bigint USING first_thread_id(target_board_id, target_thread_id);
ALTER TABLE backlinks DROP target_board_id,
  ADD PRIMARY KEY (target_thread_id, target_number, thread_id, post_number),
  ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE CASCADE;
CREATE INDEX ON backlinks (thread_id, post_number);

ALTER TABLE polls ADD PRIMARY KEY (thread_id),
  ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE CASCADE;
ALTER TABLE agreements ADD PRIMARY KEY (thread_id, post_number),
  ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE CASCADE;
ALTER TABLE kept_posts ADD PRIMARY KEY (thread_id, post_number),
  ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE CASCADE;
ALTER TABLE kept_clients ADD UNIQUE (thread_id, post_number);
ALTER TABLE blocked_files ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE SET NULL;
CREATE INDEX ON blocked_files (thread_id, post_number);
CREATE INDEX ON sanctions (thread_id, post_number);
CREATE INDEX ON moderation_log (thread_id, post_number) WHERE thread_id IS NOT NULL;

-- files.board_id says in which board's folder the file belongs.
DROP INDEX files_board_id_thread_id_post_id_idx, pending_posts_board_id_thread_id_edited_post_idx;
ALTER TABLE files ADD FOREIGN KEY (thread_id, post_number) REFERENCES posts ON DELETE CASCADE;
CREATE INDEX ON files (thread_id, post_number);
ALTER TABLE pending_posts ADD FOREIGN KEY (thread_id, edited_post) REFERENCES posts ON DELETE CASCADE;
CREATE INDEX ON pending_posts (thread_id, edited_post) WHERE edited_post IS NOT NULL;

-- A closed report stays for as long as its closing can be undone. A takedown request that names an
-- opening post may mean any post of its thread, so it goes only with the thread.
ALTER TABLE reports ADD closed_at timestamptz,
  ADD goes_with integer GENERATED ALWAYS AS
    (CASE WHEN reason <> 'takedown' OR post_number > 1 THEN post_number END) STORED;
ALTER TABLE reports ADD FOREIGN KEY (thread_id) REFERENCES threads ON DELETE CASCADE,
  ADD FOREIGN KEY (thread_id, goes_with) REFERENCES posts ON DELETE CASCADE;
CREATE INDEX ON reports (thread_id, post_number);

-- What shows.

CREATE VIEW readable_threads AS SELECT * FROM threads WHERE NOT hidden;
CREATE VIEW shown_threads AS SELECT * FROM threads WHERE NOT hidden AND archived_on IS NULL;
CREATE VIEW shown_posts AS
  SELECT p.*, t.board_id, t.number AS thread_number
  FROM posts p JOIN readable_threads t ON t.id = p.thread_id WHERE post_shows(p.hidden);

CREATE FUNCTION follow_opening_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE threads SET hidden = NOT post_shows(NEW.hidden)
  WHERE id = NEW.thread_id AND hidden = post_shows(NEW.hidden);
  RETURN NULL;
END $$;
CREATE TRIGGER follow_opening_post AFTER INSERT OR UPDATE OF hidden ON posts
  FOR EACH ROW WHEN (NEW.number = 1) EXECUTE FUNCTION follow_opening_post();

-- The numbers of a thread's last three replies that show.
CREATE FUNCTION last_replies(thread bigint) RETURNS SETOF integer LANGUAGE sql STABLE BEGIN ATOMIC
  SELECT number FROM posts WHERE thread_id = thread AND number > 1 AND post_shows(hidden)
  ORDER BY number DESC LIMIT 3;
END;

-- One row a thread, with posts' numbers alone, so that a refresh costs the same however long they are.
CREATE OR REPLACE PROCEDURE create_board_view(board integer) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format($view$
    CREATE MATERIALIZED VIEW board_view_%1$s AS
      SELECT t.id AS thread_id, t.number, t.pinned, t.bump, t.post_count,
        ARRAY(SELECT * FROM last_replies(t.id)) AS last_replies
      FROM shown_threads t WHERE t.board_id = %1$s;
    CREATE UNIQUE INDEX ON board_view_%1$s (thread_id);
    CREATE INDEX ON board_view_%1$s (pinned DESC, bump DESC)
  $view$, board);
END $$;

DO $$
DECLARE
  board integer;
BEGIN
  FOR board IN SELECT id FROM boards ORDER BY id LOOP CALL create_board_view(board); END LOOP;
END $$;

CREATE VIEW current_thread_stamps AS
  SELECT * FROM thread_stamps s
  WHERE NOT EXISTS (SELECT FROM changes WHERE board_id = s.board_id AND thread_id = s.thread_id);

-- Addresses.

CREATE VIEW thread_addresses AS
  SELECT id AS thread_id, board_id, (SELECT name FROM boards WHERE id = board_id) AS board,
    number AS thread_number, title AS thread_title
  FROM threads;

CREATE FUNCTION board_of(thread bigint) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT board_id FROM threads WHERE id = thread);
END $$;

-- Where the address /wanted/asked leads now, whether or not a thread is there.
CREATE FUNCTION locate_thread(wanted text, asked integer)
RETURNS TABLE (thread_id bigint, board_id integer, board text, thread_number integer)
LANGUAGE sql STABLE ROWS 1 BEGIN ATOMIC
  SELECT t.id, b.id, b.name, coalesce(m.number, asked)
  FROM board_named(wanted) named (id) CROSS JOIN thread_at(named.id, asked) t (id)
  LEFT JOIN LATERAL (SELECT board_id, number FROM moved_threads WHERE thread_id = t.id
                     ORDER BY step DESC LIMIT 1) m ON true
  JOIN boards b ON b.id = coalesce(m.board_id, named.id);
END;

-- A post's first board, its thread, its block, and whether it opens the thread are words that no
-- query can spell. So the index narrows a search to any of them by itself.
CREATE FUNCTION thread_word(thread bigint) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN '#' || first_board(thread)::text || '/' || (thread & 4294967295)::text;

CREATE FUNCTION index_post_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := coalesce(NEW.words, '') || array_to_tsvector(
    ARRAY['#' || first_board(NEW.thread_id), thread_word(NEW.thread_id),
          '@' || NEW.serial / search_block_size()]
    || CASE WHEN NEW.number = 1 THEN ARRAY['#opens'] END);
  RETURN NEW;
END $$;
CREATE TRIGGER index_words BEFORE INSERT OR UPDATE OF words ON posts
  FOR EACH ROW EXECUTE FUNCTION index_post_words();

-- Triggers note each change, so that no writer can forget to. Once a thread's row is gone, only the
-- thread's own triggers know its board.

-- The posts that these ones quote gain or lose a backlink. One that does not show moves no date.
CREATE PROCEDURE note_quoted(thread bigint, first integer, last integer) LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place, quoted)
  SELECT DISTINCT t.board_id, t.id, target_number, true, true
  FROM backlinks, LATERAL (SELECT id, board_id FROM threads WHERE id = target_thread_id OFFSET 0) t
  WHERE thread_id = thread AND post_number BETWEEN first AND last
    AND may_show(board_of(thread), t.board_id);
END $$;

-- The posts that quote these ones look different once these go or come back.
CREATE PROCEDURE note_quoting(board integer, thread bigint, first integer, last integer)
LANGUAGE plpgsql AS $$
BEGIN
  IF board IS NULL THEN RETURN; END IF;
  INSERT INTO changes (board_id, thread_id, post_number, in_place)
  SELECT DISTINCT t.board_id, t.id, post_number, true
  FROM backlinks, LATERAL (SELECT id, board_id FROM threads WHERE id = thread_id OFFSET 0) t
  WHERE target_thread_id = thread AND target_number BETWEEN first AND last
    AND may_show(board, t.board_id);
END $$;

-- An opening post that goes or comes back takes its whole thread along.
CREATE FUNCTION last_affected(post integer) RETURNS integer LANGUAGE sql IMMUTABLE
  RETURN CASE WHEN post = 1 THEN 2147483647 ELSE post END;

CREATE FUNCTION note_post_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place, removal)
  SELECT board_id, id, coalesce(NEW.number, OLD.number), TG_OP <> 'INSERT', TG_OP = 'UPDATE'
  FROM threads WHERE id = coalesce(NEW.thread_id, OLD.thread_id);
  IF TG_OP = 'UPDATE' AND NEW.hidden IS DISTINCT FROM OLD.hidden THEN
    CALL note_quoted(NEW.thread_id, NEW.number, last_affected(NEW.number));
    INSERT INTO unsettled_files
    SELECT f.name, b.name, f.extension, f.thumb_extension FROM files f JOIN boards b ON b.id = f.board_id
    WHERE f.thread_id = NEW.thread_id AND NEW.number IN (1, f.post_number);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR DELETE OR UPDATE OF
    created_at, bump, source, html, badge, by_opener, by_staff, poster_id, hidden, hidden_at
  ON posts FOR EACH ROW EXECUTE FUNCTION note_post_change();

CREATE FUNCTION note_thread_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, in_place) VALUES (OLD.board_id, OLD.id, true);
  IF TG_OP = 'DELETE' THEN
    CALL note_quoted(OLD.id, 1, last_affected(1));
  ELSIF NEW.board_id <> OLD.board_id THEN
    INSERT INTO changes (board_id, thread_id, in_place) VALUES (NEW.board_id, NEW.id, true);
    INSERT INTO moved_threads VALUES (OLD.board_id, OLD.number, OLD.id), (NEW.board_id, NEW.number, NEW.id)
    ON CONFLICT DO NOTHING;
    UPDATE files SET board_id = NEW.board_id WHERE thread_id = NEW.id;
  END IF;
  RETURN OLD;
END $$;
CREATE TRIGGER note_change
  AFTER UPDATE OF title, pinned, locked, hidden, board_id, archived_on, preserved, original_id
  ON threads FOR EACH ROW EXECUTE FUNCTION note_thread_change();
CREATE TRIGGER note_erasure BEFORE DELETE ON threads FOR EACH ROW EXECUTE FUNCTION note_thread_change();

CREATE FUNCTION note_quoting_posts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'threads' THEN
    CALL note_quoting(OLD.board_id, OLD.id, 1, last_affected(1));
  ELSE
    CALL note_quoting(board_of(OLD.thread_id), OLD.thread_id, OLD.number,
                      CASE WHEN TG_OP = 'UPDATE' THEN last_affected(OLD.number) ELSE OLD.number END);
  END IF;
  RETURN NULL;
END $$;

-- These three wait for the commit, so that they also find a quote that was written meanwhile.
CREATE CONSTRAINT TRIGGER note_quoting_on_hiding AFTER UPDATE OF hidden ON posts INITIALLY DEFERRED
  FOR EACH ROW WHEN (post_shows(OLD.hidden) <> post_shows(NEW.hidden))
  EXECUTE FUNCTION note_quoting_posts();
CREATE CONSTRAINT TRIGGER note_quoting_on_purge AFTER DELETE ON posts INITIALLY DEFERRED
  FOR EACH ROW WHEN (post_shows(OLD.hidden)) EXECUTE FUNCTION note_quoting_posts();
CREATE CONSTRAINT TRIGGER note_quoting_on_purge AFTER DELETE ON threads INITIALLY DEFERRED
  FOR EACH ROW WHEN (NOT OLD.hidden) EXECUTE FUNCTION note_quoting_posts();

CREATE FUNCTION note_count_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place)
  SELECT board_id, id, NEW.post_number, true FROM threads WHERE id = NEW.thread_id;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE ON polls FOR EACH ROW EXECUTE FUNCTION note_count_change();
CREATE TRIGGER note_change AFTER UPDATE OF count ON agreements
  FOR EACH ROW EXECUTE FUNCTION note_count_change();

CREATE FUNCTION note_backlink_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  link backlinks := coalesce(NEW, OLD);
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place, quoted)
  SELECT board_id, id, link.target_number, true, true FROM threads
  WHERE id = link.target_thread_id
    AND (id = link.thread_id OR may_show(board_of(link.thread_id), board_id));
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR DELETE ON backlinks
  FOR EACH ROW EXECUTE FUNCTION note_backlink_change();

CREATE FUNCTION note_file_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  file files := coalesce(NEW, OLD);
BEGIN
  INSERT INTO changes (board_id, thread_id, post_number, in_place)
  SELECT board_id, id, file.post_number, true FROM threads WHERE id = file.thread_id;
  INSERT INTO unsettled_files
  SELECT file.name, name, file.extension, file.thumb_extension FROM boards WHERE id = file.board_id;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE OF post_number, spoiler, state, deleted_at OR DELETE ON files
  FOR EACH ROW EXECUTE FUNCTION note_file_change();

-- Any page may show a board's name, the site's notice, or a link that follows who reads which board.
-- The triggers wait for the commit, since the new Last-Modified must lie past it.
CREATE FUNCTION note_site_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  CALL outdate_all_pages();
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER outdate_pages AFTER UPDATE OF closed, notice, notice_until ON site
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages AFTER UPDATE OF board_id ON threads
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages_on_adding AFTER INSERT ON boards
  INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.access <> 'domains') EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages AFTER UPDATE ON boards INITIALLY DEFERRED
  FOR EACH ROW WHEN (NEW.last_thread = OLD.last_thread) EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages_on_removal AFTER DELETE ON boards
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages AFTER INSERT OR UPDATE OF account_id ON seats
  INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.board_id IS NOT NULL AND NEW.account_id IS NOT NULL)
  EXECUTE FUNCTION note_site_change();
CREATE CONSTRAINT TRIGGER outdate_pages_on_removal AFTER DELETE ON seats
  INITIALLY DEFERRED FOR EACH ROW WHEN (OLD.board_id IS NOT NULL) EXECUTE FUNCTION note_site_change();

ANALYZE threads, posts, backlinks, files;
