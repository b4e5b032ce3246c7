// This step names the tables as they were at migration 22.
#include "migrations/old_erasures.h"

namespace breakroom::migrations {

// 0.2.0 named a post by the address that it had at the time, which `thread_at` follows. A thread
// that has moved is no gap on the board that it left. A post that is too old to have an authorship
// loses it by itself in a restored site.
void convert_erasures(WriteTx& tx, const std::vector<std::string>& notes,
                      const std::vector<PostId>& linked_posts) {
  const PostArrays linked(linked_posts);
  const Days days(tx.config.privacy.authorship_days);
  tx.exec(R"(
    WITH notes AS (SELECT string_to_array(note, ' ') AS word FROM unnest($1::text[]) note),
    named AS MATERIALIZED (SELECT word FROM notes WHERE word[1] IN ('post', 'link')),
    of_accounts AS (SELECT word FROM notes WHERE word[1] IN ('all_links', 'account', 'account_and_posts')),
    without_author AS (
      SELECT thread_id, number, created_at, source = '' AND number = 1 AS lacks_text FROM posts p
      WHERE NOT EXISTS (SELECT FROM unnest($2::bigint[], $3::int[]) l (thread_id, number)
                        WHERE (l.thread_id, l.number) = (p.thread_id, p.number))),
    derived (kind, thread_id, number) AS (
      SELECT 'purged', thread_at(b.id, n), 1 FROM boards b, generate_series(1, last_thread) n
      WHERE NOT EXISTS (SELECT FROM threads WHERE id = thread_at(b.id, n))
      UNION ALL SELECT 'withdrawn', t.id, n FROM threads t, generate_series(2, last_post) n
      WHERE NOT EXISTS (SELECT FROM posts WHERE (thread_id, number) = (t.id, n))
      UNION ALL SELECT 'withdrawn', thread_id, 1 FROM without_author w
      WHERE lacks_text AND NOT EXISTS (SELECT FROM polls WHERE thread_id = w.thread_id)
        AND NOT EXISTS (SELECT FROM files WHERE (thread_id, post_number) = (w.thread_id, 1))
      UNION ALL SELECT 'unlinked', thread_id, number FROM without_author
      WHERE coalesce(created_at >= $4, true)),
    records (kind, subject) AS (
      SELECT 'account', word[2] FROM of_accounts WHERE word[1] <> 'all_links'
      UNION SELECT CASE word[1] WHEN 'post' THEN 'withdrawn' ELSE 'unlinked' END,
        thread_at(word[2]::int, word[3]::int) || '/' || word[4] FROM named
      UNION SELECT kind, thread_id || '/' || number FROM derived WHERE EXISTS (SELECT FROM of_accounts))
    INSERT INTO erasures SELECT kind, subject, date_trunc('month', $5::date::timestamp) FROM records
    ORDER BY kind, subject COLLATE "C" ON CONFLICT DO NOTHING)",
          {notes, linked.threads, linked.numbers,
           days > Days(0) ? std::optional(tx.clock.now() - days) : std::nullopt, tx.clock.today()});
}

}  // namespace breakroom::migrations
