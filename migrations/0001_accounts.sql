-- Who may come in. Keyed hashes and sealed texts are in hex; their keys are not in the database.
-- Ids that belong to people are random, and their dates have no time of day, so that a stolen
-- copy is hard to match with a mail gateway's log.

CREATE TABLE site (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  closed boolean NOT NULL DEFAULT false,
  -- A fingerprint of the code, templates and settings that draw the pages.
  release text NOT NULL DEFAULT '',
  -- No page's Last-Modified is older than this second. It moves when all pages may have changed.
  pages_since bigint NOT NULL DEFAULT 0,
  blacklist_version bigint NOT NULL DEFAULT 0
);
INSERT INTO site DEFAULT VALUES;

CREATE TABLE companies (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL,
  networks cidr[] NOT NULL DEFAULT '{}'
);
CREATE UNIQUE INDEX ON companies (lower(name));

CREATE TABLE domains (
  name text PRIMARY KEY,
  company_id integer NOT NULL REFERENCES companies ON DELETE CASCADE,
  codes_sent bigint NOT NULL DEFAULT 0,
  codes_confirmed bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON domains (company_id);

CREATE TABLE domain_requests (
  name text PRIMARY KEY,
  requests integer NOT NULL DEFAULT 1,
  asked_on date NOT NULL DEFAULT current_date
);

-- A proven address. `sealed` goes with its last account; the row stays while a ban names it.
CREATE TABLE mailboxes (
  id bigint PRIMARY KEY,
  lookup text NOT NULL UNIQUE,
  domain text,
  key_id integer,
  sealed text,
  kept_until timestamptz  -- By law, after its last account has gone.
);
CREATE INDEX ON mailboxes (domain);
CREATE INDEX ON mailboxes (key_id);
CREATE INDEX ON mailboxes (kept_until) WHERE kept_until IS NOT NULL;

CREATE TABLE invites (
  id bigint PRIMARY KEY,
  code_hash text NOT NULL UNIQUE,
  batch text NOT NULL DEFAULT '',
  by_member boolean NOT NULL DEFAULT false,
  inviter_id bigint,
  uses integer NOT NULL,
  used integer NOT NULL DEFAULT 0 CHECK (used <= uses),
  revoked boolean NOT NULL DEFAULT false,
  created_on date NOT NULL DEFAULT current_date,
  expires_on date  -- The last day on which it works.
);
CREATE INDEX ON invites (inviter_id);

-- Tells whether an account is older than a poll, though accounts have no time of day.
CREATE SEQUENCE poll_serials;

CREATE TABLE accounts (
  id bigint PRIMARY KEY,
  mailbox_id bigint REFERENCES mailboxes,
  -- Of the mailbox's address or of a generated login. A closed account has none.
  login_hash text UNIQUE,
  closed_on date,
  password_hash text NOT NULL,
  recovery_hash text NOT NULL UNIQUE,
  -- Each token carries this. Putting it on the blacklist revokes them all.
  epoch bigint NOT NULL,
  created_on date NOT NULL DEFAULT current_date,
  proven_on date,
  last_older_poll bigint NOT NULL DEFAULT coalesce(pg_sequence_last_value('poll_serials'), 0),
  has_posted boolean NOT NULL DEFAULT false,
  posts_held_until date,
  reports_muted_until date,
  CHECK ((login_hash IS NULL) = (closed_on IS NOT NULL))
);
CREATE INDEX ON accounts (mailbox_id);
ALTER TABLE invites ADD FOREIGN KEY (inviter_id) REFERENCES accounts ON DELETE SET NULL;

CREATE TABLE second_factors (
  id bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
  key_id integer NOT NULL,
  sealed text NOT NULL,
  -- The last TOTP step that was accepted, which never works again. NULL until the first.
  last_step bigint
);

CREATE TABLE codes (
  lookup text NOT NULL,
  code_hash text NOT NULL,
  tries integer NOT NULL DEFAULT 0,
  expires_at timestamptz NOT NULL
);
CREATE INDEX ON codes (lookup);

CREATE TABLE outbox (
  id bigint PRIMARY KEY,
  key_id integer NOT NULL,
  sealed text NOT NULL,
  tries integer NOT NULL DEFAULT 0,
  due_at timestamptz NOT NULL DEFAULT now(),
  expires_at timestamptz NOT NULL
);

-- Revoked token ids and epochs, until their tokens have expired.
CREATE TABLE blacklist (
  id bigint PRIMARY KEY,
  expires_on date NOT NULL
);

CREATE FUNCTION note_blacklist_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE site SET blacklist_version = blacklist_version + 1;
  RETURN NULL;
END $$;
CREATE TRIGGER note_change AFTER INSERT OR DELETE ON blacklist
  FOR EACH STATEMENT EXECUTE FUNCTION note_blacklist_change();

CREATE TABLE rate_limits (
  key text PRIMARY KEY,
  uses bigint NOT NULL,
  ends_at timestamptz NOT NULL
);
