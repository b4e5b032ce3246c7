-- Replaces `links`, which the key file opened, by rows that only their author's key can read. This
-- script moves what is old into temporary tables, which no log records, and `breakroom migrate` fills
-- the new ones before the transaction ends. Older programs need `links`, so they can write nothing
-- afterwards.
LOCK accounts, mailboxes, invites, pending_posts, posts, links, link_counts, sanctions, reports,
     kept_clients, polls, voters, agreements, agreement_marks, rate_limits, flash;

CREATE TEMP TABLE old_links ON COMMIT DROP AS SELECT id, key_id, sealed FROM links;
ALTER TABLE old_links ADD PRIMARY KEY (id);
CREATE TEMP TABLE old_accounts ON COMMIT DROP AS
  SELECT id, mailbox_id, password_hash, recovery_hash FROM accounts;
CREATE TEMP TABLE old_voters ON COMMIT DROP AS SELECT * FROM voters;
CREATE INDEX ON old_voters (poll_serial);
CREATE TEMP TABLE old_clients ON COMMIT DROP AS
  SELECT id, thread_id, post_number, NULL AS pending_id, key_id, sealed, expires_at FROM kept_clients
  UNION ALL SELECT id, NULL, NULL, id, client_key_id, client_sealed, NULL FROM pending_posts
            WHERE client_sealed IS NOT NULL;
CREATE INDEX ON old_clients (id);

DROP TABLE links, link_counts, kept_clients, rate_limits;
DROP PROCEDURE rewrite_among_others;
TRUNCATE voters, agreement_marks, flash;

-- A change of type writes the table anew, so the old hashes reach neither its file nor the log.
ALTER TABLE accounts ALTER password_hash TYPE text USING '', ALTER recovery_hash TYPE text USING id::text;
ALTER TABLE accounts RENAME password_hash TO key_by_password;
ALTER TABLE accounts RENAME recovery_hash TO recovery_lookup;
ALTER INDEX accounts_recovery_hash_key RENAME TO accounts_recovery_lookup_key;
ALTER TABLE accounts
  ADD salt text NOT NULL DEFAULT '', ADD key_by_recovery text NOT NULL DEFAULT '',
  ADD standing text NOT NULL DEFAULT '';
ALTER TABLE accounts
  ALTER salt DROP DEFAULT, ALTER key_by_recovery DROP DEFAULT, ALTER standing DROP DEFAULT,
  ALTER salt SET STATISTICS 0, ALTER key_by_recovery SET STATISTICS 0, ALTER standing SET STATISTICS 0;

-- A mailbox without an address or an account was kept only because a ban named it.
DELETE FROM mailboxes m WHERE sealed IS NULL AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = m.id);
ALTER TABLE mailboxes
  ADD takers bigint NOT NULL DEFAULT 0,  -- How many accounts have taken it.
  ADD known_until date, ADD barred_until date;

ALTER TABLE invites ADD inviter_id bigint REFERENCES accounts ON DELETE SET NULL;
CREATE INDEX ON invites (inviter_id) WHERE inviter_id IS NOT NULL;

CREATE TABLE disclosure_keys (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  public_key text NOT NULL,
  proof text NOT NULL  -- Its keyed hash.
);
ALTER TABLE disclosure_keys ALTER public_key SET STATISTICS 0, ALTER proof SET STATISTICS 0;

-- A row outlives its post, and once it is erased has only its handle and its month.
CREATE TABLE authorships (
  handle bigint PRIMARY KEY,
  month date NOT NULL,
  thread_id bigint,
  post_number integer,
  pending_id bigint,
  nonce bigint,
  tag bigint,
  form bigint,
  at_once bigint,
  box text
);
CREATE UNIQUE INDEX ON authorships (thread_id, post_number) WHERE post_number IS NOT NULL;
CREATE INDEX ON authorships (pending_id) WHERE pending_id IS NOT NULL;
CREATE INDEX ON authorships (form) WHERE form IS NOT NULL;
CREATE INDEX ON authorships (month);
ALTER TABLE authorships ALTER box SET STATISTICS 0;

-- How many of the handles are taken. Those that are come first.
CREATE FUNCTION count_taken(handles bigint[]) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
  taken integer := 0;
  free integer := cardinality(handles) + 1;
BEGIN
  WHILE taken + 1 < free LOOP
    IF EXISTS (SELECT FROM authorships WHERE handle = handles[(taken + free) / 2]) THEN
      taken := (taken + free) / 2;
    ELSE
      free := (taken + free) / 2;
    END IF;
  END LOOP;
  RETURN taken;
END $$;

CREATE UNLOGGED TABLE recent_posts (
  nonce bigint PRIMARY KEY,
  names bigint[] NOT NULL,
  last_day date NOT NULL,
  bans bigint[] NOT NULL DEFAULT '{}'
);
ALTER TABLE recent_posts ALTER names SET STATISTICS 0, ALTER bans SET STATISTICS 0;

CREATE UNLOGGED TABLE rate_limits (
  key text PRIMARY KEY,
  uses bigint NOT NULL,
  began_at timestamptz NOT NULL,
  period_seconds integer NOT NULL
);
ALTER TABLE rate_limits ALTER key SET STATISTICS 0, ALTER began_at SET STATISTICS 0;

CREATE TABLE withdrawals (
  thread_id bigint,
  post_number integer,
  PRIMARY KEY (thread_id, post_number)
);

ALTER TABLE pending_posts ADD client text, ADD failure text, ADD poster_id text;
UPDATE pending_posts SET failure = CASE WHEN failed THEN 'rejected' END, held = held OR failed,
  poster_id = CASE WHEN expects_poster_id AND NOT failed AND edited_post IS NULL THEN '' END,
  client_sealed = NULL;
ALTER TABLE pending_posts DROP failed, DROP expects_poster_id, DROP client_key_id, DROP client_sealed,
  ALTER client SET STATISTICS 0, ALTER failure SET STATISTICS 0, ALTER poster_id SET STATISTICS 0;
CREATE INDEX ON pending_posts (due_at) WHERE failure IS NULL;

ALTER TABLE reports ADD nonce bigint, ADD tag bigint;

-- A sanction's version is the site's when it was committed, and above any until then.
ALTER TABLE site ADD sanctions_version bigint NOT NULL DEFAULT 1;
ALTER TABLE sanctions
  ADD nonce bigint NOT NULL DEFAULT 0, ADD tag bigint NOT NULL DEFAULT 0,
  ADD unread boolean NOT NULL DEFAULT false, ADD version bigint NOT NULL DEFAULT 1,
  DROP CONSTRAINT sanctions_kind_check, ADD CHECK (kind IN ('warning', 'ban', 'mute'));
ALTER TABLE sanctions ALTER nonce DROP DEFAULT, ALTER tag DROP DEFAULT,
  ALTER version SET DEFAULT 9223372036854775807;
CREATE INDEX ON sanctions (nonce);
CREATE INDEX ON sanctions (version);

CREATE FUNCTION note_sanction_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  newest bigint;
BEGIN
  UPDATE site SET sanctions_version = sanctions_version + 1 RETURNING sanctions_version INTO newest;
  IF TG_OP = 'INSERT' THEN UPDATE sanctions SET version = newest WHERE id = NEW.id; END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER note_change AFTER INSERT OR DELETE OR UPDATE OF site_wide, ends_at ON sanctions
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_sanction_change();

CREATE TABLE kept_clients (
  thread_id bigint,
  post_number integer,
  box text NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (thread_id, post_number)
);
ALTER TABLE kept_clients ALTER box SET STATISTICS 0;

CREATE TABLE kept_authorships (
  id bigint PRIMARY KEY,
  thread_id bigint,
  post_number integer,
  pending_id bigint,
  box text NOT NULL,
  by_author boolean NOT NULL,
  last_day date NOT NULL
);
CREATE INDEX ON kept_authorships (thread_id, post_number);
CREATE INDEX ON kept_authorships (pending_id) WHERE pending_id IS NOT NULL;
ALTER TABLE kept_authorships ALTER box SET STATISTICS 0;

CREATE TABLE kept_accounts (
  id bigint PRIMARY KEY,
  mailbox_id bigint NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
  last_day date NOT NULL
);
CREATE INDEX ON kept_accounts (mailbox_id);

-- Up to here, the write-ahead log has the old links and hashes. See migrations/old_log.h.
ALTER TABLE site ADD old_log_end pg_lsn;
