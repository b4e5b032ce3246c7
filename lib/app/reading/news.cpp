#include "lib/app/reading/news.h"

#include <algorithm>
#include <set>

#include "lib/app/reading/posts.h"
#include "lib/forum/posts/backlinks.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr int kWeighedReplies = 100;  // The unread among them are listed first.
constexpr std::size_t kListedReplies = 30;
constexpr std::size_t kListedWithoutNews = 50;
constexpr std::size_t kListedWithNews = 100;
constexpr std::size_t kListedOfBoards = 100;

// The threads that the member wrote in or watches.
std::vector<ThreadId> followed_threads(const Unread& unread,
                                       const std::vector<std::optional<ThreadId>>& watched) {
  std::set<ThreadId> ids;
  for (const auto& id : watched) {
    if (id) ids.insert(*id);
  }
  for (const PostId& post : unread.own()) ids.insert(post.thread);
  return {ids.begin(), ids.end()};
}

std::set<PostId> unread_among(Unread& unread, const std::vector<PostId>& posts) {
  std::set<ThreadId> threads;
  for (const PostId& post : posts) threads.insert(post.thread);
  std::map<ThreadId, Numbers> by_thread;
  for (const ThreadNews& thread : unread.in_threads({threads.begin(), threads.end()}))
    by_thread[thread.id] = thread.unread;
  std::set<PostId> found;
  for (const PostId& post : posts) {
    if (boost::icl::contains(by_thread[post.thread], post.number.value())) found.insert(post);
  }
  return found;
}

// Adds what a list shows of each thread. Those with news come first, and then the latest.
std::vector<ThreadNews> as_listed(ReadTx& tx, const std::vector<ThreadNews>& threads) {
  std::vector<PostId> lasts;
  lasts.reserve(threads.size());
  for (const ThreadNews& thread : threads) lasts.push_back({thread.id, thread.last});
  const PostArrays ids(lasts);
  const db::Rows rows = tx.exec(
      R"(SELECT n, title, created_at, CASE WHEN title = '' THEN (
             SELECT left(html, 400) FROM posts WHERE (thread_id, number) = (thread, 1)) END AS start
         FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY k (thread, last, n),
         LATERAL (SELECT title FROM threads WHERE id = thread OFFSET 0) t,
         LATERAL (SELECT serial, created_at FROM posts WHERE (thread_id, number) = (thread, last) OFFSET 0) p
         ORDER BY serial DESC)",
      {ids.threads, ids.numbers});
  std::vector<ThreadNews> listed = db::map(rows, [&](const db::Row& row) {
    ThreadNews thread = threads.at(row.bigint("n") - 1);
    thread.title =
        row.is_null("start") ? row.text("title") : markup::excerpt(row.text("start"), 60);
    thread.last_time = row.minute("created_at");
    return thread;
  });
  std::stable_partition(listed.begin(), listed.end(), std::mem_fn(&ThreadNews::has_news));
  return listed;
}

std::vector<ReplyNews> read_replies(ReadTx& tx, const Follower& follower, Unread& unread) {
  std::vector<PostId> ids =
      posts::replies_to(tx, unread.own(), follower.board_ids(), kWeighedReplies);
  const std::set<PostId> fresh = unread_among(unread, ids);
  std::stable_partition(ids.begin(), ids.end(),
                        [&](const PostId& id) { return fresh.contains(id); });
  if (ids.size() > kListedReplies) ids.erase(ids.begin() + kListedReplies, ids.end());
  std::vector<ReplyNews> replies;
  for (const Post& post : read_posts(tx, ids, Include::kShown)) {
    replies.push_back({post.ref(), post.thread_title, markup::excerpt(post.html, 160), post.time,
                       fresh.contains(post.id)});
  }
  return replies;
}

// The boards take turns, so that a busy one leaves the others room.
std::vector<BoardNews> read_board_news(ReadTx& tx, const Follower& follower, Unread& unread,
                                       const std::vector<ThreadNews>& listed_already) {
  std::map<BoardId, BoardNews> by_id;
  auto unlisted = unread.threads_on(follower.board_ids());
  for (auto& [board, threads] : unlisted) {
    by_id[board].unread = threads.size();
    for (const ThreadNews& thread : listed_already) std::erase(threads, thread.id);
  }
  std::vector<ThreadId> chosen;
  for (std::size_t turn = 0; turn < kMostCountedThreads; ++turn) {
    for (const auto& [board, threads] : unlisted) {
      if (turn < threads.size() && chosen.size() < kListedOfBoards) chosen.push_back(threads[turn]);
    }
  }
  for (const ThreadNews& thread : as_listed(tx, unread.in_threads(chosen)))
    by_id[thread.address.board_id].threads.push_back(thread);
  std::vector<BoardNews> all;
  for (const Follower::FollowedBoard& board : follower.boards) {
    BoardNews& news = all.emplace_back(std::move(by_id[board.id]));
    news.name = board.name;
    news.title = board.title;
    news.has_more =
        news.threads.size() < unlisted[board.id].size() || news.unread == kMostCountedThreads;
  }
  std::stable_partition(all.begin(), all.end(),
                        [](const BoardNews& news) { return news.unread > 0; });
  return all;
}

void add_responses(ReadTx& tx, News& news) {
  std::vector<ThreadNews*> threads;
  for (ThreadNews& thread : news.threads) threads.push_back(&thread);
  for (BoardNews& board : news.boards) {
    for (ThreadNews& thread : board.threads) threads.push_back(&thread);
  }
  std::vector<PostId> openers;
  openers.reserve(threads.size());
  for (const ThreadNews* thread : threads) openers.push_back({thread->id});
  const auto responses = polls::read_responses(tx, openers);
  for (ThreadNews* thread : threads) thread->response = responses.at({thread->id});
}

}  // namespace

News read_news(ReadTx& tx, const Follower& follower) {
  Unread unread(tx, follower);
  News news{.replies = read_replies(tx, follower, unread),
            .serials = serials_so_far(tx),
            .watched = follower.watched};
  const auto watched = locate_threads(tx, follower, news.watched);
  for (ThreadNews& thread : as_listed(tx, unread.in_threads(followed_threads(unread, watched)))) {
    thread.is_watched = std::ranges::count(watched, std::optional(thread.id)) > 0;
    if (thread.is_watched ||
        news.threads.size() < (thread.has_news() ? kListedWithNews : kListedWithoutNews))
      news.threads.push_back(thread);
  }
  news.boards = read_board_news(tx, follower, unread, news.threads);
  add_responses(tx, news);
  return news;
}

Glance read_glance(ReadTx& tx, const Follower& follower, const std::optional<PostRef>& open) {
  Unread unread(tx, follower);
  std::vector<PostRef> refs = follower.watched;
  if (open) refs.push_back(*open);
  // The open thread is looked up with those that they follow, and does not count among them.
  const auto located = unread.locate(refs, followed_threads(unread, {}));
  Glance glance;
  std::set<ThreadId> waiting;
  std::map<ThreadId, ThreadAddress> addresses;
  for (const ThreadNews& thread : unread.in_threads(followed_threads(unread, located))) {
    if (open && thread.id == located.back()) glance.open = thread;
    if (thread.has_news()) waiting.insert(thread.id);
    addresses.emplace(thread.id, thread.address);
  }
  std::vector<PostId> shown_own;
  for (const PostId& post : unread.own()) {
    if (!addresses.contains(post.thread)) continue;
    shown_own.push_back(post);
    glance.own.push_back(addresses.at(post.thread).ref(post.number));
  }
  std::vector<PostId> quotes;
  for (const posts::BacklinkSet& set : posts::read_far_backlinks(tx, shown_own)) {
    for (const PostNumber number : set.numbers()) quotes.push_back({set.thread, number});
  }
  for (const PostId& quote : unread_among(unread, quotes)) waiting.insert(quote.thread);
  if (glance.open) waiting.erase(glance.open->id);
  glance.waiting = waiting.size();
  return glance;
}

}  // namespace breakroom::reading
