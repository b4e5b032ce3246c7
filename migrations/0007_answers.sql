-- The answers to forms, so that one that is sent twice is done once. The id and the key that seals
-- an answer are derived from the form's random value, which is stored nowhere.
CREATE TABLE answers (
  id text PRIMARY KEY,
  owner_hash text,  -- Both are erased long before the row, which then only says "already sent".
  sealed text,
  sent_at timestamptz NOT NULL  -- Rounded up to ten minutes.
);
CREATE INDEX ON answers (owner_hash) WHERE owner_hash IS NOT NULL;

-- A waiting post outlasts its link to its author. The mailbox stays only where the law says so.
ALTER TABLE pending_posts
  ALTER account_id DROP NOT NULL,
  ADD COLUMN kept_mailbox_id bigint REFERENCES mailboxes ON DELETE SET NULL;
CREATE INDEX ON pending_posts (kept_mailbox_id) WHERE kept_mailbox_id IS NOT NULL;
