-- One definition each of which posts show, who may read a board, and which stamps are current.

-- `state` is posts.hidden. Every query and trigger asks this, or one of the two views.
CREATE FUNCTION post_shows(state text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN state IS NULL;

-- A thread shows while its opening post does. threads.hidden is a copy of that, for the indexes.
CREATE FUNCTION follow_opening_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE threads SET hidden = NOT post_shows(NEW.hidden)
  WHERE board_id = NEW.board_id AND id = NEW.thread_id AND hidden = post_shows(NEW.hidden);
  RETURN NULL;
END $$;
CREATE TRIGGER follow_opening_post AFTER INSERT OR UPDATE OF hidden ON posts
  FOR EACH ROW WHEN (NEW.id = 1) EXECUTE FUNCTION follow_opening_post();

CREATE VIEW shown_threads AS SELECT * FROM threads WHERE NOT hidden;

CREATE VIEW shown_posts AS
  SELECT p.* FROM posts p JOIN shown_threads t ON (t.board_id, t.id) = (p.board_id, p.thread_id)
  WHERE post_shows(p.hidden);

-- The ids of a thread's last three replies that show.
CREATE FUNCTION last_replies(board integer, thread integer) RETURNS SETOF integer
LANGUAGE sql STABLE BEGIN ATOMIC
  SELECT id FROM posts WHERE board_id = board AND thread_id = thread AND id > 1 AND post_shows(hidden)
  ORDER BY id DESC LIMIT 3;
END;

-- One row a thread, with post ids alone, so that a refresh costs the same however long threads are.
CREATE OR REPLACE PROCEDURE create_board_view(board integer) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format($view$
    CREATE MATERIALIZED VIEW board_view_%1$s AS
      SELECT t.id AS thread_id, t.pinned, t.bump, t.post_count,
             ARRAY(SELECT * FROM last_replies(%1$s, t.id)) AS last_replies
      FROM shown_threads t WHERE t.board_id = %1$s;
    CREATE UNIQUE INDEX ON board_view_%1$s (thread_id);
    CREATE INDEX ON board_view_%1$s (pinned DESC, bump DESC)
  $view$, board);
END $$;

DO $$
DECLARE
  board integer;
BEGIN
  FOR board IN SELECT id FROM boards ORDER BY id LOOP
    EXECUTE format('DROP MATERIALIZED VIEW board_view_%s', board);
    CALL create_board_view(board);
  END LOOP;
  IF FOUND THEN CALL outdate_all_pages(); END IF;
END $$;

-- Who may read each board: anyone, or all members, or else the members at its domains and those who
-- have a seat on it.
CREATE VIEW boards_with_audience AS
  SELECT id, name, title, rules, access, max_threads, bump_limit, post_limit, poster_ids, read_only,
         slow_seconds,
         access = 'public' AS is_public_while_open,
         access = 'public' AND NOT (SELECT closed FROM site) AS is_public,
         access <> 'domains' AS admits_all_members,
         domains,
         ARRAY(SELECT account_id FROM seats WHERE board_id = b.id AND account_id IS NOT NULL
               ORDER BY 1) AS moderators
  FROM boards b;

-- True if every reader of board `place` may also read board `subject`. A closed site can open
-- again, and a post's links are stored for good.
CREATE OR REPLACE FUNCTION may_show(subject integer, place integer) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF subject = place THEN RETURN true; END IF;
  RETURN EXISTS (
    SELECT FROM boards_with_audience s, boards_with_audience p
    WHERE s.id = subject AND p.id = place
      AND (s.is_public_while_open OR NOT p.is_public_while_open)
      AND (s.admits_all_members
           OR NOT p.admits_all_members AND p.domains <@ s.domains AND p.moderators <@ s.moderators));
END $$;

-- The period under which `ends_at` was set, so that a new period can apply to it.
ALTER TABLE rate_limits ADD COLUMN period_seconds integer;

-- Keyed hashes of the files as they were uploaded, so that a block that comes meanwhile finds them.
ALTER TABLE pending_posts ADD COLUMN upload_hashes text[] NOT NULL DEFAULT '{}';
ALTER TABLE pending_posts ALTER upload_hashes SET STATISTICS 0;

-- A page has no stamp while a change of it waits for the refresher.
CREATE VIEW current_board_stamps AS
  SELECT board_id, thread_count, removals,
         CASE WHEN NOT EXISTS (SELECT FROM changes WHERE board_id = s.board_id AND in_place)
              THEN modified END AS modified
  FROM board_stamps s;

CREATE VIEW current_thread_stamps AS
  SELECT * FROM thread_stamps s
  WHERE NOT EXISTS (SELECT FROM changes WHERE board_id = s.board_id AND thread_id = s.thread_id);
