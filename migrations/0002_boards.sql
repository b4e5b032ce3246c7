-- What people write, and what keeps its cached pages right.

CREATE TABLE boards (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL UNIQUE,
  title text NOT NULL,
  rules text NOT NULL DEFAULT '',
  access text NOT NULL CHECK (access IN ('public', 'members', 'domains')),
  domains text[] NOT NULL DEFAULT '{}',
  max_threads integer NOT NULL,
  bump_limit integer NOT NULL,
  post_limit integer NOT NULL,
  poster_ids boolean NOT NULL DEFAULT false,
  read_only boolean NOT NULL DEFAULT false,
  slow_seconds integer NOT NULL DEFAULT 0,
  last_thread integer NOT NULL DEFAULT 0
);

-- A seat on the staff. An admin makes it with a code, and a member takes it by typing the code, so
-- that no admin learns a login. Without a board it is for the whole site.
CREATE TABLE seats (
  id bigint PRIMARY KEY,
  label text NOT NULL,
  role text NOT NULL CHECK (role IN ('moderator', 'admin')),
  board_id integer REFERENCES boards ON DELETE CASCADE,
  account_id bigint REFERENCES accounts ON DELETE CASCADE,
  code_hash text UNIQUE,
  created_on date NOT NULL DEFAULT current_date,
  CHECK (role = 'moderator' OR board_id IS NULL)
);
CREATE INDEX ON seats (account_id);
CREATE INDEX ON seats (board_id);

-- Orders threads and posts without a time of day.
CREATE SEQUENCE bumps;

CREATE TABLE threads (
  board_id integer NOT NULL REFERENCES boards ON DELETE CASCADE,
  id integer NOT NULL,
  title text NOT NULL,
  last_post integer NOT NULL DEFAULT 0,
  post_count integer NOT NULL DEFAULT 0,  -- Of those that show.
  bump bigint NOT NULL DEFAULT 0,
  pinned boolean NOT NULL DEFAULT false,
  locked boolean NOT NULL DEFAULT false,
  hidden boolean NOT NULL DEFAULT false,  -- With its opening post.
  PRIMARY KEY (board_id, id)
) WITH (fillfactor = 70);

-- A post names no author, and its time is to the minute.
CREATE TABLE posts (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  id integer NOT NULL,
  created_at timestamptz NOT NULL DEFAULT date_trunc('minute', now()),
  bump bigint,  -- If it bumped its thread.
  source text NOT NULL,
  html text NOT NULL,
  badge text NOT NULL DEFAULT '',
  by_opener boolean NOT NULL DEFAULT false,
  by_staff boolean NOT NULL DEFAULT false,
  poster_id text NOT NULL DEFAULT '',
  hidden text CHECK (hidden IN ('reported', 'deleted')),
  hidden_at timestamptz,
  serial bigint NOT NULL DEFAULT nextval('bumps'),
  words tsvector NOT NULL,
  PRIMARY KEY (board_id, thread_id, id),
  FOREIGN KEY (board_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX ON posts (board_id, thread_id, id) WHERE hidden IS NOT NULL;
CREATE INDEX ON posts (serial);
CREATE INDEX ON posts USING gin (words) WITH (gin_pending_list_limit = 512);

-- The `russian` configuration stems English words too. The board is a word that no query can spell,
-- so that the index finds a board's matches by itself. Angle brackets would hide text as a tag.
CREATE FUNCTION index_post_words() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  title text := '';
BEGIN
  IF NEW.id = 1 THEN
    SELECT t.title INTO title FROM threads t WHERE t.board_id = NEW.board_id AND t.id = NEW.thread_id;
  END IF;
  NEW.words := to_tsvector('russian', translate(title || E'\n' || NEW.source, '<>~', '   '))
               || array_to_tsvector(ARRAY['#' || NEW.board_id]);
  RETURN NEW;
END $$;
CREATE TRIGGER index_words BEFORE INSERT OR UPDATE OF source ON posts
  FOR EACH ROW EXECUTE FUNCTION index_post_words();

-- The counts share one row, so not even a row's version tells which of them a voter raised.
CREATE TABLE polls (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL DEFAULT 1 CHECK (post_id = 1),
  serial bigint NOT NULL DEFAULT nextval('poll_serials') UNIQUE,
  options text[] NOT NULL,
  votes integer[] NOT NULL,
  PRIMARY KEY (board_id, thread_id),
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE
);

CREATE TABLE voters (
  poll_serial bigint NOT NULL REFERENCES polls (serial) ON DELETE CASCADE,
  voter_hash text NOT NULL,
  PRIMARY KEY (poll_serial, voter_hash)
);

CREATE TABLE authorships (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
  created_at timestamptz NOT NULL DEFAULT date_trunc('minute', now()),
  form_hash text NOT NULL,  -- Tells a form that was sent twice.
  PRIMARY KEY (board_id, thread_id, post_id),
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE
);
CREATE INDEX ON authorships (account_id, form_hash);

-- A post that is delayed, held for review, or both. It has no number yet.
CREATE TABLE pending_posts (
  id bigint PRIMARY KEY,
  account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
  board_id integer NOT NULL REFERENCES boards ON DELETE CASCADE,
  thread_id integer,
  title text NOT NULL,
  source text NOT NULL,
  sage boolean NOT NULL,
  badge text NOT NULL,
  by_opener boolean NOT NULL,
  by_staff boolean NOT NULL,
  poll text[] NOT NULL,
  form_hash text NOT NULL,
  client_key_id integer,  -- As in kept_clients.
  client_sealed text,
  due_at timestamptz NOT NULL,
  held boolean NOT NULL,
  failure text  -- Why it will not be published. Its author can still copy the text.
);
CREATE INDEX ON pending_posts (account_id, form_hash);
CREATE INDEX ON pending_posts (due_at) WHERE failure IS NULL;

CREATE TABLE files (
  name text PRIMARY KEY,
  board_id integer NOT NULL REFERENCES boards ON DELETE CASCADE,
  thread_id integer,
  post_id integer,
  pending_id bigint REFERENCES pending_posts ON DELETE CASCADE,
  position integer NOT NULL,
  extension text NOT NULL,
  thumb_extension text NOT NULL,
  width integer NOT NULL,
  height integer NOT NULL,
  thumb_width integer NOT NULL,
  thumb_height integer NOT NULL,
  bytes bigint NOT NULL,
  duration_ms bigint NOT NULL,
  spoiler boolean NOT NULL,
  state text NOT NULL CHECK (state IN ('ready', 'converting', 'failed')),
  tries integer NOT NULL DEFAULT 0,
  deleted_at timestamptz,
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE,
  CHECK ((post_id IS NULL) = (pending_id IS NOT NULL))
);
CREATE INDEX ON files (board_id, thread_id, post_id);
CREATE INDEX ON files (pending_id) WHERE pending_id IS NOT NULL;
CREATE INDEX ON files (tries) WHERE state = 'converting';
CREATE INDEX ON files (deleted_at) WHERE deleted_at IS NOT NULL;

-- Files whose place on disk may no longer match their row. A crash cannot lose this list.
CREATE TABLE unsettled_files (
  name text NOT NULL,
  board_name text NOT NULL,
  extension text NOT NULL,
  thumb_extension text NOT NULL
);

-- The target has no foreign key, which would make a reply wait for another thread's pruning. Its
-- number is never used again, and the row goes with the quoting post.
CREATE TABLE backlinks (
  target_board_id integer NOT NULL,
  target_thread_id integer NOT NULL,
  target_post_id integer NOT NULL,
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  PRIMARY KEY (target_board_id, target_thread_id, target_post_id, board_id, thread_id, post_id),
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE
);
CREATE INDEX ON backlinks (board_id, thread_id, post_id);

-- True if every reader of board `place` may also read board `subject`.
CREATE FUNCTION may_show(subject integer, place integer) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF subject = place THEN RETURN true; END IF;
  RETURN EXISTS (
    SELECT FROM boards s, boards p
    WHERE s.id = subject AND p.id = place AND CASE s.access
      WHEN 'public' THEN true
      WHEN 'members' THEN p.access <> 'public'
      ELSE p.access = 'domains' AND p.domains <@ s.domains AND NOT EXISTS (
        SELECT account_id FROM seats WHERE board_id = place AND account_id IS NOT NULL
        EXCEPT SELECT account_id FROM seats WHERE board_id = subject)
    END);
END $$;

-- Committed writes that the refresher has not seen. A page with a row here has no Last-Modified.
-- A board's page reads its posts live, so a change `in_place` shows there before the refresh.
CREATE TABLE changes (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  in_place boolean NOT NULL,
  removal boolean NOT NULL DEFAULT false,  -- Staff or an author took something off the page.
  noted_at timestamptz NOT NULL DEFAULT now()  -- For the metrics alone.
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500,
        vacuum_truncate = false);
CREATE INDEX ON changes (board_id, thread_id);

-- The refresher alone writes these two, so no poster's lock can hold it up.
CREATE TABLE board_stamps (
  board_id integer PRIMARY KEY REFERENCES boards ON DELETE CASCADE,
  modified bigint NOT NULL,
  thread_count integer NOT NULL DEFAULT 0,
  removals bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

CREATE TABLE thread_stamps (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  modified bigint NOT NULL,
  PRIMARY KEY (board_id, thread_id)
) WITH (fillfactor = 70);

-- The Last-Modified second after `previous`. Its seconds count the minute's changes, so it does not
-- tell when in the minute somebody posted.
CREATE FUNCTION next_stamp(previous bigint) RETURNS bigint LANGUAGE sql STABLE
RETURN greatest(previous + 1, (SELECT pages_since + 1 FROM site),
                extract(epoch FROM date_trunc('minute', statement_timestamp()))::bigint);

-- Gives every page a new Last-Modified. It lies ahead, past the life of any host's old snapshot,
-- and pages go out with their ETag alone until it comes.
CREATE PROCEDURE outdate_all_pages() LANGUAGE sql BEGIN ATOMIC
  UPDATE site SET pages_since =
    greatest(pages_since + 1, ceil(extract(epoch FROM clock_timestamp()))::bigint + 3);
END;

-- One row a thread, with post ids alone, so that a refresh costs the same however long threads are.
CREATE PROCEDURE create_board_view(board integer) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format($view$
    CREATE MATERIALIZED VIEW board_view_%1$s AS
      SELECT t.id AS thread_id, t.pinned, t.bump, t.post_count,
             ARRAY(SELECT p.id FROM posts p
                   WHERE p.board_id = %1$s AND p.thread_id = t.id AND p.id > 1 AND p.hidden IS NULL
                   ORDER BY p.id DESC LIMIT 3) AS last_replies
      FROM threads t WHERE t.board_id = %1$s AND NOT t.hidden;
    CREATE UNIQUE INDEX ON board_view_%1$s (thread_id);
    CREATE INDEX ON board_view_%1$s (pinned DESC, bump DESC)
  $view$, board);
END $$;

-- Triggers note each change, so that no writer can forget to.

CREATE FUNCTION note_post_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes VALUES (coalesce(NEW.board_id, OLD.board_id),
                              coalesce(NEW.thread_id, OLD.thread_id), TG_OP <> 'INSERT',
                              TG_OP = 'UPDATE');
  IF TG_OP = 'UPDATE' AND NEW.hidden IS DISTINCT FROM OLD.hidden THEN
    -- An opening post takes its whole thread's backlinks and files with it.
    INSERT INTO changes
      SELECT DISTINCT target_board_id, target_thread_id, true FROM backlinks
      WHERE board_id = NEW.board_id AND thread_id = NEW.thread_id AND NEW.id IN (1, post_id)
        AND may_show(board_id, target_board_id);
    INSERT INTO unsettled_files
      SELECT f.name, b.name, f.extension, f.thumb_extension
      FROM files f JOIN boards b ON b.id = f.board_id
      WHERE f.board_id = NEW.board_id AND f.thread_id = NEW.thread_id AND NEW.id IN (1, f.post_id);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON posts
  FOR EACH ROW EXECUTE FUNCTION note_post_change();

CREATE FUNCTION note_thread_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes VALUES (NEW.board_id, NEW.id, true);
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE OF title, pinned, locked, hidden ON threads
  FOR EACH ROW EXECUTE FUNCTION note_thread_change();

CREATE FUNCTION note_poll_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO changes VALUES (NEW.board_id, NEW.thread_id, true);
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE ON polls FOR EACH ROW EXECUTE FUNCTION note_poll_change();

-- A backlink that does not show must not move the page's Last-Modified either.
CREATE FUNCTION note_backlink_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  link backlinks := coalesce(NEW, OLD);
BEGIN
  IF may_show(link.board_id, link.target_board_id) THEN
    INSERT INTO changes VALUES (link.target_board_id, link.target_thread_id, true);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR DELETE ON backlinks
  FOR EACH ROW EXECUTE FUNCTION note_backlink_change();

CREATE FUNCTION note_file_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  file files := coalesce(NEW, OLD);
BEGIN
  IF file.thread_id IS NOT NULL THEN
    INSERT INTO changes VALUES (file.board_id, file.thread_id, true);
  END IF;
  INSERT INTO unsettled_files
    SELECT file.name, name, file.extension, file.thumb_extension FROM boards
    WHERE id = file.board_id;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER UPDATE OF post_id, spoiler, state, deleted_at OR DELETE ON files
  FOR EACH ROW EXECUTE FUNCTION note_file_change();

-- What the law may oblige an operator to keep. Both stay empty unless the config asks for them.

CREATE TABLE kept_authorships (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  mailbox_id bigint REFERENCES mailboxes ON DELETE SET NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (board_id, thread_id, post_id)
);
CREATE INDEX ON kept_authorships (mailbox_id);

-- The IP address and user agent behind a post.
CREATE TABLE kept_clients (
  id bigint PRIMARY KEY,
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  key_id integer NOT NULL,
  sealed text NOT NULL,
  expires_at timestamptz NOT NULL,
  UNIQUE (board_id, thread_id, post_id)
);

CREATE INDEX ON kept_clients (key_id);

CREATE TABLE disclosures (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  created_at timestamptz NOT NULL DEFAULT now(),
  post text NOT NULL,
  reason text NOT NULL
);
