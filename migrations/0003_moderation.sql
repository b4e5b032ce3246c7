-- How order is kept.

-- A ban or a warning. Each is a row of its own, so that a second looks like a first.
CREATE TABLE sanctions (
  id bigint PRIMARY KEY,
  kind text NOT NULL CHECK (kind IN ('warning', 'ban')),
  account_id bigint REFERENCES accounts ON DELETE SET NULL,
  -- Other accounts on this mailbox have their posts held while a ban lasts.
  mailbox_id bigint REFERENCES mailboxes,
  site_wide boolean NOT NULL,
  -- The post that it was given for. A held post has no number.
  board_id integer NOT NULL REFERENCES boards,
  thread_id integer,
  post_id integer,
  post_source text NOT NULL,
  reason text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  ends_at timestamptz NOT NULL,  -- 'infinity' is for good.
  seen boolean NOT NULL DEFAULT false,
  appeal text,
  appeal_denied boolean NOT NULL DEFAULT false
);
CREATE INDEX ON sanctions (account_id);
CREATE INDEX ON sanctions (mailbox_id);
CREATE INDEX ON sanctions (board_id, created_at);

-- Open reports. One without a reporter is a takedown request.
CREATE TABLE reports (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  reporter_id bigint REFERENCES accounts ON DELETE CASCADE,
  counts_to_hide boolean NOT NULL,
  reason text NOT NULL,
  note text NOT NULL,
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE,
  UNIQUE (board_id, thread_id, post_id, reporter_id)
);
CREATE INDEX ON reports (reporter_id);

-- Posts that staff have looked at and kept. Reports no longer hide them.
CREATE TABLE cleared_posts (
  board_id integer NOT NULL,
  thread_id integer NOT NULL,
  post_id integer NOT NULL,
  PRIMARY KEY (board_id, thread_id, post_id),
  FOREIGN KEY (board_id, thread_id, post_id) REFERENCES posts ON DELETE CASCADE
);

CREATE TABLE filters (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  board_id integer REFERENCES boards ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('word', 'link')),
  pattern text NOT NULL,
  action text NOT NULL CHECK (action IN ('refuse', 'hold'))
);

-- Keyed hashes of removed files. No hash is stored for any other file.
CREATE TABLE blocked_files (
  hash text PRIMARY KEY
);

CREATE TABLE moderation_log (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  created_at timestamptz NOT NULL DEFAULT date_trunc('minute', now()),
  actor text NOT NULL,  -- The label of a seat, which only admins see.
  act text NOT NULL,
  board_id integer REFERENCES boards ON DELETE CASCADE,
  thread_id integer,
  post_id integer,
  detail text NOT NULL  -- Only admins see it, and it never holds a post's text.
);
CREATE INDEX ON moderation_log (board_id, id);
