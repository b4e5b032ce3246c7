-- Brings what earlier releases stored into the one form that the programs know.

-- A sanction has no copy of its post's text, which would outlast the post. One for a rejected post or
-- edit names that row, even once it is gone, so that the published text is not taken for the offence.
ALTER TABLE sanctions ADD pending_id bigint;
UPDATE sanctions s SET pending_id = p.id FROM pending_posts p
WHERE p.failed AND p.source = s.post_source
  AND (p.board_id = s.board_id OR p.thread_id = (
    SELECT thread_id FROM moved_threads WHERE (board_id, number) = (s.board_id, s.thread_number)))
  AND p.edited_post IS NOT DISTINCT FROM s.post_number;
UPDATE sanctions s SET pending_id = 0 FROM posts p
WHERE pending_id IS NULL AND (p.thread_id, p.number) = (s.thread_id, s.post_number) AND p.source <> s.post_source;
ALTER TABLE sanctions DROP post_source;

-- A post has no ban that another of its bans covers. An open appeal passes to the one that stays.
CREATE TEMP TABLE covered ON COMMIT DROP AS
  SELECT DISTINCT ON (a.id) a.id, b.id AS by_id, CASE WHEN NOT a.appeal_denied THEN a.appeal END AS appeal
  FROM sanctions a JOIN sanctions b USING (thread_id, post_number, kind)
  WHERE kind = 'ban' AND NOT a.appeal_granted AND NOT b.appeal_granted AND b.ends_at >= a.ends_at
    AND (b.site_wide OR NOT a.site_wide AND b.board_id = a.board_id)
    AND (b.site_wide, b.ends_at, b.id) > (a.site_wide, a.ends_at, a.id)
  ORDER BY a.id, b.site_wide DESC, b.ends_at DESC, b.id DESC;
UPDATE sanctions s SET appeal = concat_ws(E'\n\n', CASE WHEN NOT appeal_denied THEN s.appeal END, c.appeals),
  appeal_denied = false, answer = ''
FROM (SELECT by_id, string_agg(appeal, E'\n\n') AS appeals FROM covered GROUP BY 1) c
WHERE s.id = c.by_id AND c.appeals IS NOT NULL;
DELETE FROM sanctions WHERE id IN (SELECT id FROM covered);
-- A dropped column stays in a table's file until the table is written anew.
CLUSTER sanctions USING sanctions_pkey;

-- Nothing says which of 0.1.0's hashes were one file's, so each becomes a block of its own.
UPDATE blocked_files SET file = md5(random()::text),
  blocked_at = date_trunc('minute', (SELECT applied_at FROM migrations WHERE version = 16))
WHERE file = '';
ALTER TABLE blocked_files ALTER file DROP DEFAULT, ALTER blocked_at SET NOT NULL;

ALTER TABLE filters DROP keeps_signs;

-- `breakroom migrate` indexes the posts below this serial before the transaction ends.
CREATE TEMP TABLE unindexed ON COMMIT DROP AS SELECT below FROM search_backlog;
DROP TABLE search_backlog;
