#include "lib/app/reading/unread.h"

#include <algorithm>
#include <set>

#include "lib/forum/posts/own_posts.h"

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
      own_(posts::followed_posts(tx, follower.key)) {
  for (const PostId& post : own_) own_by_thread_[post.thread].add(post.number.value());
}

std::vector<std::optional<ThreadId>> Unread::locate(const std::vector<PostRef>& threads,
                                                    std::vector<ThreadId> others) {
  std::vector<std::optional<ThreadId>> ids;
  for (const PostRef& thread : threads) {
    if (const auto& id = ids.emplace_back(follower_.likely_id(thread))) others.push_back(*id);
  }
  look_up(std::move(others));
  if (std::ranges::all_of(ids, [&](const auto& id) { return id && known_.at(*id); })) return ids;
  std::vector<PostRef> moved = threads;
  return locate_threads(tx_, follower_, moved);
}

std::vector<ThreadNews> Unread::in_threads(const std::vector<ThreadId>& threads) {
  look_up(threads);
  std::vector<ThreadNews> news;
  for (const ThreadId thread : threads) {
    if (const auto& found = known_.at(thread)) news.push_back(*found);
  }
  return news;
}

// A thread's posts commit in the order of their numbers, so a mark covers its start. The posts
// after that are looked at one by one only if the thread has lost some.
void Unread::look_up(std::vector<ThreadId> threads) {
  std::erase_if(threads, [&](ThreadId thread) { return !known_.try_emplace(thread).second; });
  if (threads.empty()) return;
  std::vector<std::int64_t> seen_through;
  for (const ThreadId thread : threads) {
    const Numbers seen = follower_.read.seen_in(thread).posts;
    seen_through.push_back(boost::icl::contains(seen, 1) ? seen.begin()->upper() : 0);
  }
  const db::Rows rows = tx_.exec(
      R"(SELECT thread, board_id, number, last, through, pin.*,
           CASE WHEN NOT is_whole AND through < last THEN (
             SELECT range_agg(int4range(number, number + 1)) FROM posts
             WHERE thread_id = thread AND number > through AND post_shows(hidden)) END AS rest
         FROM unnest($1::bigint[], $2::int[]) k (thread, seen)
         CROSS JOIN LATERAL (
           SELECT board_id, number, post_count = last_post AS is_whole,
             CASE WHEN post_count = last_post THEN last_post ELSE (
               SELECT number FROM posts WHERE thread_id = thread AND post_shows(hidden)
               ORDER BY number DESC LIMIT 1) END AS last
           FROM readable_threads WHERE id = thread OFFSET 0) t
         CROSS JOIN LATERAL (SELECT CASE
           WHEN seen >= last THEN last
           WHEN isempty($3::int8multirange) THEN seen
           WHEN (SELECT serial FROM posts WHERE (thread_id, number) = (thread, last)) <@ $3 THEN last
           WHEN NOT (SELECT serial FROM posts WHERE (thread_id, number) = (thread, 1)) <@ $3 THEN seen
           ELSE coalesce((SELECT number FROM posts WHERE thread_id = thread AND serial <@ $3
                            AND number BETWEEN seen AND last ORDER BY number DESC LIMIT 1), seen)
           END AS through OFFSET 0) m
         LEFT JOIN LATERAL (SELECT post_number AS pin, by_staff FROM pinned_replies
                            WHERE thread_id = thread AND NOT serial <@ $3
                              AND EXISTS (SELECT FROM shown_pinned_replies WHERE thread_id = thread) OFFSET 0) pin ON true)",
      {threads, seen_through, marked_});
  for (const db::Row& row : rows) {
    const auto* board = follower_.find_board(row.get<BoardId>("board_id"));
    if (board == nullptr || row.is_null("last")) continue;
    const auto id = row.get<ThreadId>("thread");
    const Seen seen = follower_.read.seen_in(id);
    const Numbers own = own_by_thread_.contains(id) ? own_by_thread_.at(id) : Numbers();
    const auto pin = row.maybe<PostNumber>("pin");
    const bool is_new_pin =
        pin && pin != seen.pin && (row.boolean("by_staff") || !boost::icl::contains(own, 1));
    Numbers unread = row.is_null("rest")
                         ? Numbers(Run(row.bigint("through") + 1, row.bigint("last")))
                         : from_multirange(row.text("rest"));
    (unread -= seen.posts) -= own;
    known_[id] = ThreadNews{.id = id,
                            .address = {board->id, board->name, row.get<ThreadNumber>("number")},
                            .last = row.get<PostNumber>("last"),
                            .unread = std::move(unread),
                            .new_pin = is_new_pin ? pin : std::nullopt,
                            .has_own_post = !own.empty()};
  }
}

// A thread with a post that the mark lacks is unread, unless the member has read or written in it.
// Only those need a closer look.
std::map<BoardId, std::vector<ThreadId>> Unread::threads_on(const std::vector<BoardId>& boards) {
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
                                          const std::vector<PostRef>& threads) {
  if (threads.empty()) return {};
  Unread unread(tx, follower);
  std::set<ThreadId> ids;
  for (const auto& id : unread.locate(threads)) {
    if (id) ids.insert(*id);
  }
  return those_with_unread(unread.in_threads({ids.begin(), ids.end()}));
}

std::vector<ThreadNews> read_unread_on(ReadTx& tx, const Follower& follower, BoardId board) {
  Unread unread(tx, follower);
  return unread.in_threads(unread.threads_on({board})[board]);
}

}  // namespace breakroom::reading
