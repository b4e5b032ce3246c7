-- What has been erased or rewritten in the last year, so that a restore can do so again. The rows
-- are sets: none names both an account and a post, and the month is the only time in them.
CREATE TABLE erasures (
  kind text COLLATE "C" NOT NULL
    CHECK (kind IN ('account', 'unlinked', 'withdrawn', 'purged', 'rewritten', 'file')),
  subject text COLLATE "C" NOT NULL,  -- An account's id, a file's name, or a post as THREAD/NUMBER.
  month date NOT NULL CHECK (extract(day FROM month) = 1),
  PRIMARY KEY (kind, subject)
);
ALTER TABLE erasures ALTER kind SET STATISTICS 0, ALTER subject SET STATISTICS 0,
  ALTER month SET STATISTICS 0;

-- What authors and staff have done so far. The log may have expired, so a bar counts by itself.
INSERT INTO erasures
SELECT kind, thread_id || '/' || number, date_trunc('month', now() AT TIME ZONE 'UTC') FROM (
  SELECT 'rewritten' AS kind, thread_id, number FROM posts WHERE edited OR source LIKE '%█████%'
  UNION SELECT 'rewritten', id, 1 FROM threads WHERE title LIKE '%█████%'
  UNION SELECT 'rewritten', thread_id, 1 FROM polls WHERE options::text LIKE '%█████%'
  UNION SELECT 'rewritten', p.thread_id, p.number FROM moderation_log l JOIN posts p
      ON (p.thread_id, p.number) = (l.thread_id, CASE act WHEN 'retitle' THEN 1 ELSE post_number END)
    WHERE act IN ('black_out', 'retitle')
  UNION SELECT 'purged', thread_id, post_number FROM moderation_log l
    WHERE act IN ('delete', 'purge') AND post_number IS NOT NULL AND NOT EXISTS (
      SELECT FROM posts WHERE (thread_id, number) = (l.thread_id, l.post_number))
) done ORDER BY kind, (thread_id || '/' || number) COLLATE "C";
