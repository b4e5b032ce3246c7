-- The answers to forms, so that one that is sent twice is done once. The id and the key that seals
-- an answer are derived from the form's random value, which is stored nowhere.
CREATE TABLE answers (
  id text PRIMARY KEY,
  sealed text,  -- Erased long before the row, which then only says "already sent".
  sent_at timestamptz NOT NULL  -- Rounded up to ten minutes.
);
ALTER TABLE answers ALTER id SET STATISTICS 0, ALTER sealed SET STATISTICS 0;
