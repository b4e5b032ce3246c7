-- Moves every tie to an account or a mailbox into `links`, which only the keys can read. This script
-- gathers them in `clear_links`, and `breakroom migrate` seals those before the transaction ends.
-- The programs of 0.1.0 need the columns that go here, so they can write no clear link afterwards.

LOCK accounts, mailboxes, invites, pending_posts, authorships, sanctions, reports, kept_authorships,
     kept_clients, voters, rate_limits;

-- lib/links has the meaning of these two. Each number is a keyed hash, or looks like one.
CREATE TABLE links (
  id bigint PRIMARY KEY,
  subject bigint NOT NULL UNIQUE,
  alias bigint NOT NULL,
  key_id integer NOT NULL,
  sealed text NOT NULL
);
CREATE INDEX ON links (alias);
CREATE INDEX ON links (key_id);
ALTER TABLE links ALTER sealed SET STATISTICS 0;

CREATE TABLE link_counts (
  id bigint PRIMARY KEY,
  masked bigint NOT NULL
);

CREATE TEMP TABLE clear_links (
  kind text, owner bigint, subject text, note text, until timestamptz, alias text, place bigint
) ON COMMIT DROP;

INSERT INTO clear_links (kind, owner, subject, place)
  SELECT 'authorship', account_id, concat_ws(' ', a.board_id, a.thread_id, post_id), p.serial
  FROM authorships a JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, post_id);

INSERT INTO clear_links (kind, owner, subject, note, until)
  SELECT 'pending', account_id, id::text, failure, NULL::timestamptz FROM pending_posts
  UNION ALL SELECT 'sanction', account_id, id::text, CASE WHEN NOT seen THEN 'unseen' END, NULL
            FROM sanctions
  UNION ALL SELECT 'mailbox_ban', mailbox_id, id::text, NULL, NULL FROM sanctions
  UNION ALL SELECT 'invite', inviter_id, id::text, NULL, NULL FROM invites
  UNION ALL SELECT 'kept_authorship', mailbox_id, concat_ws(' ', board_id, thread_id, post_id), NULL,
                   expires_at
            FROM kept_authorships
  UNION ALL SELECT 'hold', id, id::text, to_char(posts_held_until, 'YYYY-MM-DD'), NULL
            FROM accounts WHERE posts_held_until IS NOT NULL
  UNION ALL SELECT 'mute', id, id::text, NULL, (reports_muted_until + 1)::timestamp AT TIME ZONE 'UTC'
            FROM accounts WHERE reports_muted_until IS NOT NULL;

INSERT INTO clear_links (kind, owner, subject, alias)
  SELECT 'report', reporter_id, id::text,
         concat_ws(' ', 'report', reporter_id, board_id, thread_id, post_id)
  FROM reports;

-- Nobody knows when in its day an account came, so it counts as older than that day's posts.
WITH days AS (SELECT (created_at AT TIME ZONE 'UTC')::date AS day, max(serial) FROM posts GROUP BY 1),
     older AS (SELECT created_on, (SELECT coalesce(max(max), 0) FROM days WHERE day < created_on) AS post
               FROM accounts GROUP BY 1)
INSERT INTO clear_links (kind, owner, subject, note)
  SELECT 'tenure', id, id::text, last_older_poll || ' ' || post FROM accounts JOIN older USING (created_on);

DELETE FROM clear_links WHERE owner IS NULL;
CREATE INDEX ON clear_links (kind, owner);

DROP TABLE authorships, kept_authorships;
ALTER TABLE accounts
  DROP last_older_poll, DROP has_posted, DROP posts_held_until, DROP reports_muted_until;
ALTER TABLE invites DROP inviter_id;
ALTER TABLE reports DROP reporter_id;
CREATE INDEX ON reports (board_id, thread_id, post_id);
ALTER TABLE sanctions DROP account_id, DROP mailbox_id, DROP seen;
ALTER TABLE pending_posts ADD failed boolean NOT NULL DEFAULT false;
UPDATE pending_posts SET failed = true WHERE failure IS NOT NULL;
ALTER TABLE pending_posts DROP account_id, DROP form_hash, DROP failure;
CREATE INDEX ON pending_posts (due_at) WHERE NOT failed;

-- Their counts and times tell which threads one account opened. From here on both are masked.
TRUNCATE rate_limits;

-- A dropped column stays in a table's file until the table is written anew. All but `reports` have
-- random keys, so this also forgets the order in which their rows came.
CLUSTER accounts USING accounts_pkey;
CLUSTER mailboxes USING mailboxes_pkey;
CLUSTER invites USING invites_pkey;
CLUSTER pending_posts USING pending_posts_pkey;
CLUSTER sanctions USING sanctions_pkey;
CLUSTER reports USING reports_pkey;

-- Holds the account until the transaction ends, and tells whether it exists. A lock on its row would
-- stay there, and name the transaction that wrote a post.
CREATE FUNCTION lock_account(kind integer, account bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(kind, hashtext(account::text));
  RETURN EXISTS (SELECT FROM accounts WHERE id = account);
END $$;

-- A row that was just written lies at its table's end, or out of order. This writes it again along
-- with some others, in a random order, so that it is one of many.
CREATE PROCEDURE rewrite_among_others(target regclass, own bigint, others bigint[])
LANGUAGE plpgsql AS $$
DECLARE
  chosen bigint;
BEGIN
  FOR chosen IN EXECUTE format($query$
    SELECT id FROM %1$s
    WHERE id = ANY ($1 || ARRAY(SELECT (SELECT min(id) FROM %1$s WHERE id >= near) FROM unnest($2) near))
    ORDER BY random() FOR NO KEY UPDATE SKIP LOCKED$query$, target) USING own, others
  LOOP
    EXECUTE format('UPDATE %s SET id = id WHERE id = $1', target) USING chosen;
  END LOOP;
END $$;
