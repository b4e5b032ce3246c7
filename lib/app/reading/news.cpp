#include "lib/app/reading/news.h"

#include <algorithm>
#include <set>

#include "lib/app/reading/posts.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr std::size_t kListedReplies = 30;
constexpr std::size_t kListedWithoutNews = 50;
constexpr std::size_t kListedWithNews = 100;
constexpr std::size_t kListedOfBoards = 100;

// The threads that the member wrote in or watches. It gives `watched` their present addresses.
std::vector<ThreadNews> read_followed(ReadTx& tx, const Follower& follower, const Unread& unread,
                                      std::vector<PostRef>& watched) {
  const auto watched_ids = locate_threads(tx, follower.boards, watched);
  std::set<ThreadId> ids;
  for (const auto& id : watched_ids) {
    if (id) ids.insert(*id);
  }
  for (const PostId& post : unread.own()) ids.insert(post.thread);
  std::vector<ThreadNews> threads = unread.in_threads({ids.begin(), ids.end()});
  for (ThreadNews& thread : threads)
    thread.is_watched = std::ranges::count(watched_ids, std::optional(thread.id)) > 0;
  return threads;
}

std::set<PostId> unread_among(const Unread& unread, const std::vector<PostId>& posts) {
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

// The posts that quote the member's from another thread.
std::vector<PostId> read_quotes(ReadTx& tx, const std::vector<PostId>& own_posts) {
  constexpr int kMostQuotes = 500;
  if (own_posts.empty()) return {};
  const PostArrays own(own_posts);
  return db::map(tx.exec(R"(SELECT l.* FROM unnest($1::bigint[], $2::int[]) k (thread, post),
          LATERAL (SELECT thread_id, post_number FROM backlinks
                   WHERE (target_thread_id, target_number) = (thread, post) AND thread_id <> thread OFFSET 0) l
          LIMIT $3)",
                         {own.threads, own.numbers, kMostQuotes}),
                 to_post_id);
}

std::vector<ReplyNews> read_replies(ReadTx& tx, const Follower& follower, const Unread& unread) {
  std::vector<PostId> ids = posts::replies_to(tx, follower.key, follower.boards);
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
std::vector<BoardNews> read_board_news(ReadTx& tx, const Follower& follower, const Unread& unread,
                                       const std::vector<ThreadNews>& listed_already) {
  std::map<BoardId, BoardNews> by_id;
  auto unlisted = unread.threads_on(follower.boards);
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
  for (const ThreadNews& thread : unread.in_threads(chosen))
    by_id[thread.address.board_id].threads.push_back(thread);
  std::vector<BoardNews> all;
  for (const Board& board : access::list_boards(tx)) {
    if (std::ranges::count(follower.boards, board.id) == 0) continue;
    BoardNews& news = all.emplace_back(std::move(by_id[board.id]));
    news.name = board.name;
    news.title = board.settings.title;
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
  const Unread unread(tx, follower);
  News news{.replies = read_replies(tx, follower, unread),
            .serials = serials_so_far(tx),
            .watched = follower.watched};
  for (const ThreadNews& thread : read_followed(tx, follower, unread, news.watched)) {
    if (thread.is_watched ||
        news.threads.size() < (thread.has_news() ? kListedWithNews : kListedWithoutNews))
      news.threads.push_back(thread);
  }
  news.boards = read_board_news(tx, follower, unread, news.threads);
  add_responses(tx, news);
  return news;
}

Glance read_glance(ReadTx& tx, const Follower& follower, const std::optional<PostRef>& open) {
  const Unread unread(tx, follower);
  std::vector<PostRef> watched = follower.watched;
  std::set<ThreadId> waiting;
  std::map<ThreadId, ThreadNews> followed;
  for (const ThreadNews& thread : read_followed(tx, follower, unread, watched)) {
    if (thread.has_news()) waiting.insert(thread.id);
    followed.emplace(thread.id, thread);
  }
  Glance glance;
  std::vector<PostId> shown_own;
  for (const PostId& post : unread.own()) {
    if (!followed.contains(post.thread)) continue;
    shown_own.push_back(post);
    glance.own.push_back(followed.at(post.thread).address.ref(post.number));
  }
  for (const PostId& quote : unread_among(unread, read_quotes(tx, shown_own)))
    waiting.insert(quote.thread);
  if (open) {
    std::vector refs{*open};
    if (const auto id = locate_threads(tx, follower.boards, refs).at(0)) {
      waiting.erase(*id);
      if (followed.contains(*id)) {
        glance.open = followed.at(*id);
      } else if (const auto found = unread.in_threads({*id}); !found.empty()) {
        glance.open = found[0];
      }
    }
  }
  glance.waiting = waiting.size();
  return glance;
}

}  // namespace breakroom::reading
