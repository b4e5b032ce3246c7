#include "lib/site/weekly_counts.h"

namespace breakroom::weekly_counts {
namespace {

// $1 is today and $2 the step. A stored week is counted again only while it is this or the last.
constexpr std::string_view kWeeks = R"(
  WITH bounds AS (
    SELECT date_trunc('week', $1::date::timestamp)::date AS latest,
           least($1::date, (SELECT min(created_on) FROM accounts),
                 (SELECT min(week) FROM weekly_counts)) AS earliest),
  weeks AS (
    SELECT latest - 7 * back AS week, back FROM bounds, generate_series(0, 25) back
    WHERE latest - 7 * back + 6 >= earliest)
  SELECT week, coalesce(CASE WHEN back > 0 THEN s.members END, live.members) AS members,
         greatest(s.posts, live.posts) AS posts, coalesce(live.unanswered, s.unanswered) AS unanswered
  FROM weeks LEFT JOIN weekly_counts s USING (week) LEFT JOIN LATERAL (
    SELECT (SELECT (count(*) + $2 - 1) / $2 * $2 FROM accounts
            WHERE created_on < weeks.week + 7 AND coalesce(closed_on >= weeks.week + 7, true)) AS members,
           (count(*) + $2 - 1) / $2 * $2 AS posts,
           (count(*) FILTER (WHERE p.number = 1 AND t.post_count = 1) + $2 - 1) / $2 * $2 AS unanswered
    FROM posts p JOIN threads t ON t.id = p.thread_id
    WHERE (back < 2 OR s.posts IS NULL) AND post_shows(p.hidden)
      AND p.created_at >= weeks.week::timestamp AT TIME ZONE 'UTC'
      AND p.created_at < (weeks.week + 7)::timestamp AT TIME ZONE 'UTC'
  ) live ON back < 2 OR s.posts IS NULL
  ORDER BY week)";

}  // namespace

std::vector<Week> read(ReadTx& tx, Date today) {
  return db::map(tx.exec(kWeeks, {today, kStep}), [](const db::Row& row) {
    return Week{row.date("week"), row.bigint("members"), row.bigint("posts"),
                row.bigint("unanswered")};
  });
}

void record(WriteTx& tx, Date today) {
  tx.exec("INSERT INTO weekly_counts " + std::string(kWeeks) + R"( ON CONFLICT (week) DO UPDATE
          SET members = excluded.members, posts = excluded.posts, unanswered = excluded.unanswered)",
          {today, kStep});
}

}  // namespace breakroom::weekly_counts
