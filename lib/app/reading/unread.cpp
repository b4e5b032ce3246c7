#include "lib/app/reading/unread.h"

#include <algorithm>
#include <set>

#include "lib/forum/posts/own_posts.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr int kMostPostsWithoutBump = 2000;

std::vector<ThreadNews> those_with_unread(std::vector<ThreadNews> threads) {
  std::erase_if(threads, [](const ThreadNews& thread) { return thread.unread.empty(); });
  return threads;
}

}  // namespace

Unread::Unread(ReadTx& tx, const Follower& follower)
    : tx_(tx),
      follower_(follower),
      marked_(to_multirange(follower.read.marked)),
      own_(posts::ids_of_posts(tx, follower.key, kOwnPostsFollowed)) {
  for (const PostId& post : own_) own_by_thread_[post.thread].add(post.number.value());
}

// A thread's posts commit in the order of their numbers, so a mark covers its start. The posts
// after that are looked at one by one only if the thread has lost some.
std::vector<ThreadNews> Unread::in_threads(const std::vector<ThreadId>& threads) const {
  if (threads.empty()) return {};
  std::vector<std::int64_t> seen_through;
  for (const ThreadId thread : threads) {
    const Numbers seen = follower_.read.seen_in(thread).posts;
    seen_through.push_back(boost::icl::contains(seen, 1) ? seen.begin()->upper() : 0);
  }
  const db::Rows rows = tx_.exec(
      R"(SELECT a.*, last.number AS last, last.created_at, pin.*,
           CASE WHEN is_whole OR through = last.number THEN multirange(int4range(through + 1, last.number + 1))
                ELSE (SELECT range_agg(int4range(number, number + 1)) FROM posts
                      WHERE thread_id = thread AND number > through AND post_shows(hidden)) END AS unmarked,
           CASE WHEN thread_title = '' THEN (
             SELECT left(html, 400) FROM posts WHERE (thread_id, number) = (thread, 1)) END AS start
         FROM unnest($1::bigint[], $2::int[]) k (thread, seen)
         CROSS JOIN LATERAL (SELECT post_count = last_post AS is_whole FROM readable_threads
                             WHERE id = thread AND board_id = ANY ($4) OFFSET 0) t
         CROSS JOIN LATERAL (SELECT * FROM thread_addresses WHERE thread_id = thread OFFSET 0) a
         CROSS JOIN LATERAL (SELECT number, serial, created_at FROM posts
                             WHERE thread_id = thread AND post_shows(hidden) ORDER BY number DESC LIMIT 1) last
         CROSS JOIN LATERAL (SELECT CASE
           WHEN seen >= last.number OR last.serial <@ $3::int8multirange THEN last.number
           WHEN NOT (SELECT serial FROM posts WHERE (thread_id, number) = (thread, 1)) <@ $3 THEN seen
           ELSE coalesce((SELECT number FROM posts WHERE thread_id = thread AND serial <@ $3
                            AND number BETWEEN seen AND last.number ORDER BY number DESC LIMIT 1), seen)
           END AS through OFFSET 0) m
         LEFT JOIN LATERAL (SELECT post_number AS pin, by_staff FROM pinned_replies
                            WHERE thread_id = thread AND NOT serial <@ $3
                              AND EXISTS (SELECT FROM shown_pinned_replies WHERE thread_id = thread) OFFSET 0) pin ON true
         ORDER BY last.serial DESC)",
      {threads, seen_through, marked_, follower_.boards});
  std::vector<ThreadNews> news = db::map(rows, [&](const db::Row& row) {
    const auto id = row.get<ThreadId>("thread_id");
    const Seen seen = follower_.read.seen_in(id);
    const Numbers own = own_by_thread_.contains(id) ? own_by_thread_.at(id) : Numbers();
    const auto pin = row.maybe<PostNumber>("pin");
    const bool is_new_pin =
        pin && pin != seen.pin && (row.boolean("by_staff") || !boost::icl::contains(own, 1));
    return ThreadNews{.id = id,
                      .address = to_address(row),
                      .title = row.is_null("start") ? row.text("thread_title")
                                                    : markup::excerpt(row.text("start"), 60),
                      .last = row.get<PostNumber>("last"),
                      .last_time = row.minute("created_at"),
                      .unread = from_multirange(row.text("unmarked")) - seen.posts - own,
                      .new_pin = is_new_pin ? pin : std::nullopt,
                      .has_own_post = !own.empty()};
  });
  std::stable_partition(news.begin(), news.end(), std::mem_fn(&ThreadNews::has_news));
  return news;
}

// A thread with a post that the mark lacks is unread, unless the member has read or written in it.
// Only those need a closer look.
std::map<BoardId, std::vector<ThreadId>> Unread::threads_on(
    const std::vector<BoardId>& boards) const {
  std::set<ThreadId> touched;
  for (const auto& thread : follower_.read.threads) touched.insert(thread.first);
  for (const auto& thread : own_by_thread_) touched.insert(thread.first);
  const Numbers& marked = follower_.read.marked;
  const db::Rows rows = tx_.exec(
      R"(SELECT board_id, id FROM (
           SELECT t.* FROM unnest($1::int[]) b (board), LATERAL (
             SELECT board_id, id, bump FROM shown_threads
             WHERE board_id = board AND bump > $2 AND NOT bump <@ $3::int8multirange AND id <> ALL ($4)
             ORDER BY bump DESC LIMIT $5) t
           UNION ALL SELECT t.* FROM unnest($4::bigint[]) thread, LATERAL (
             SELECT board_id, id, bump FROM shown_threads
             WHERE id = thread AND bump > $2 AND board_id = ANY ($1) OFFSET 0) t
           UNION ALL SELECT board_id, id, serial FROM (
             SELECT thread_id, max(serial) AS serial FROM (
               SELECT thread_id, serial, hidden FROM posts WHERE bump IS NULL AND serial > $2
               ORDER BY serial DESC LIMIT $6) p
             WHERE post_shows(hidden) AND NOT serial <@ $3 GROUP BY 1) p,
             LATERAL (SELECT * FROM shown_threads WHERE id = thread_id AND board_id = ANY ($1) OFFSET 0) t) c
         GROUP BY 1, 2 ORDER BY max(bump) DESC)",
      {boards, marked.empty() ? 0 : marked.begin()->upper(), marked_,
       std::vector(touched.begin(), touched.end()), kMostCountedThreads, kMostPostsWithoutBump});
  std::vector<ThreadId> doubtful = db::column<ThreadId>(rows, "id");
  std::erase_if(doubtful, [&](ThreadId thread) { return !touched.contains(thread); });
  for (const ThreadNews& thread : those_with_unread(in_threads(doubtful))) touched.erase(thread.id);
  std::map<BoardId, std::vector<ThreadId>> by_board;
  for (const db::Row& row : rows) {
    auto& threads = by_board[row.get<BoardId>("board_id")];
    const auto id = row.get<ThreadId>("id");
    if (!touched.contains(id) && threads.size() < kMostCountedThreads) threads.push_back(id);
  }
  return by_board;
}

std::vector<ThreadNews> read_unread_among(ReadTx& tx, const Follower& follower,
                                          std::vector<PostRef> threads) {
  if (threads.empty()) return {};
  std::set<ThreadId> ids;
  for (const auto& id : locate_threads(tx, follower.boards, threads)) {
    if (id) ids.insert(*id);
  }
  return those_with_unread(Unread(tx, follower).in_threads({ids.begin(), ids.end()}));
}

std::vector<ThreadNews> read_unread_on(ReadTx& tx, const Follower& follower, BoardId board) {
  const Unread unread(tx, follower);
  return unread.in_threads(unread.threads_on({board})[board]);
}

}  // namespace breakroom::reading
