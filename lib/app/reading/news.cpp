#include "lib/app/reading/news.h"

#include <algorithm>
#include <map>

#include "lib/app/reading/posts.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

constexpr Minutes kPauseBetweenVisits{30};
constexpr int kOwnPostsForNews = 2000;
constexpr int kOwnPostsAtAGlance = 250;
constexpr std::size_t kListedReplies = 30;
constexpr std::size_t kListedThreads = 50;
constexpr std::size_t kListedOfBoards = 30;
constexpr std::size_t kListedOfOneBoard = 5;

// Why a thread is looked at.
struct Interest {
  std::optional<PostNumber> first_own;
  bool is_watched = false;
};
using Interests = std::map<ThreadId, Interest>;

// Gives each readable thread its present address, and returns their ids.
std::vector<ThreadId> locate_watched(ReadTx& tx, const std::vector<BoardId>& boards,
                                     std::vector<PostRef>& watched) {
  if (watched.empty()) return {};
  std::vector<std::string> names;
  std::vector<ThreadNumber> numbers;
  for (const PostRef& ref : watched) {
    names.push_back(ref.board.str());
    numbers.push_back(ref.thread);
  }
  const db::Rows rows =
      tx.exec(R"(SELECT * FROM unnest($1::text[], $2::int[]) WITH ORDINALITY w (name, thread, n),
      LATERAL (SELECT * FROM locate_thread(name, thread) OFFSET 0) l WHERE board_id = ANY ($3))",
              {names, numbers, boards});
  for (const db::Row& row : rows) watched.at(row.integer("n") - 1) = to_address(row).ref();
  return db::column<ThreadId>(rows, "thread_id");
}

// One member's boards, posts and followed threads.
class NewsReader {
 public:
  NewsReader(ReadTx& tx, const Follower& follower, const std::vector<Board>& boards, int most_own)
      : tx_(tx),
        since_(follower.since),
        boards_(access::readable_ids(follower.reader, boards)),
        watched_(follower.watched),
        own_(posts::ids_of_posts(tx, follower.key, most_own, 0)) {
    for (const ThreadId thread : locate_watched(tx, boards_, watched_))
      followed_[thread].is_watched = true;
    if (own_.empty()) return;
    addresses_ = posts::addresses_of(tx, PostArrays(own_).threads);
    std::erase_if(addresses_, [&](const auto& one) {
      return std::ranges::count(boards_, one.second.board_id) == 0;
    });
    std::erase_if(own_, [&](const PostId& post) { return !addresses_.contains(post.thread); });
    for (const PostId& post : own_) {
      auto& first = followed_[post.thread].first_own;
      first = std::min(first.value_or(post.number), post.number);
    }
  }

  const std::vector<BoardId>& boards() const { return boards_; }
  const std::vector<PostRef>& watched() const { return watched_; }
  const Interests& followed() const { return followed_; }

  std::vector<PostRef> own() const {
    std::vector<PostRef> refs;
    refs.reserve(own_.size());
    for (const PostId& post : own_) refs.push_back(addresses_.at(post.thread).ref(post.number));
    return refs;
  }

  // Returns the threads that show: the unread first, then by their last post. It looks at the last
  // `depth` posts of each, and at none from before the member joined in.
  std::vector<ThreadNews> read_threads(const Interests& interests, int depth) const {
    if (interests.empty()) return {};
    std::vector<PostId> starts;
    for (const auto& [thread, interest] : interests)
      starts.push_back({thread, interest.is_watched ? PostNumber(0)
                                                    : interest.first_own.value_or(PostNumber(0))});
    const PostArrays threads(starts);
    const PostArrays own(own_);
    const db::Rows rows = tx_.exec(
        R"(SELECT a.*, last.created_at, unread, coalesce(first_unread, last.number) AS first_unread,
                  coalesce(last_unread, last.number) AS last_unread, new_pin,
                  CASE WHEN thread_title = '' THEN (
                    SELECT left(html, 400) FROM posts WHERE (thread_id, number) = (thread, 1)) END AS start
           FROM unnest($1::bigint[], $2::int[]) k (thread, after),
           LATERAL (SELECT FROM readable_threads WHERE id = thread OFFSET 0) t,
           LATERAL (SELECT * FROM thread_addresses WHERE thread_id = thread OFFSET 0) a,
           LATERAL (SELECT number, serial, created_at FROM posts
                    WHERE thread_id = thread AND post_shows(hidden) ORDER BY number DESC LIMIT 1) last,
           LATERAL (SELECT count(*) AS unread, min(number) AS first_unread, max(number) AS last_unread
                    FROM (SELECT number, serial FROM posts
                          WHERE last.serial > $5 AND thread_id = thread AND number > after
                            AND post_shows(hidden) ORDER BY number DESC LIMIT $6) p
                    WHERE serial > $5 AND (thread, number) NOT IN (SELECT * FROM unnest($3::bigint[], $4::int[]))) n,
           LATERAL (SELECT min(post_number) AS new_pin FROM pinned_replies r
                    WHERE thread_id = thread AND serial > $5
                      AND (by_staff OR (thread, 1) NOT IN (SELECT * FROM unnest($3::bigint[], $4::int[])))
                      AND NOT EXISTS (SELECT FROM posts p WHERE (thread_id, number) = (thread, after) AND p.serial > r.serial)
                      AND EXISTS (SELECT FROM shown_pinned_replies WHERE thread_id = thread)) pin
           ORDER BY unread = 0 AND new_pin IS NULL, last.serial DESC)",
        {threads.threads, threads.numbers, own.threads, own.numbers, since_, depth});
    return db::map(rows, [&](const db::Row& row) {
      const Interest& interest = interests.at(row.get<ThreadId>("thread_id"));
      return ThreadNews{.id = row.get<ThreadId>("thread_id"),
                        .address = to_address(row),
                        .title = row.is_null("start") ? row.text("thread_title")
                                                      : markup::excerpt(row.text("start"), 60),
                        .last_time = row.minute("created_at"),
                        .unread = row.integer("unread"),
                        .first_unread = row.get<PostNumber>("first_unread"),
                        .last_unread = row.get<PostNumber>("last_unread"),
                        .has_own_post = interest.first_own.has_value(),
                        .is_watched = interest.is_watched,
                        .new_pin = row.maybe<PostNumber>("new_pin")};
    });
  }

  // In each thread, the last unread post that quotes one of the member's.
  std::map<ThreadId, PostRef> read_last_quotes() const {
    if (own_.empty()) return {};
    const PostArrays own(own_);
    std::map<ThreadId, PostRef> last;
    for (const db::Row& row : tx_.exec(
             R"(WITH own AS (SELECT * FROM unnest($1::bigint[], $2::int[]) k (thread, post))
        SELECT * FROM (
          SELECT thread_id, max(post_number) FROM own,
          LATERAL (SELECT thread_id, post_number FROM backlinks
                   WHERE (target_thread_id, target_number) = (thread, post) AND thread_id <> thread OFFSET 0) l,
          LATERAL (SELECT FROM shown_posts p WHERE serial > $4 AND board_id = ANY ($3)
                     AND (p.thread_id, p.number) = (l.thread_id, post_number) OFFSET 0) p
          WHERE (thread_id, post_number) NOT IN (SELECT * FROM own) GROUP BY 1) q
        JOIN thread_addresses USING (thread_id))",
             {own.threads, own.numbers, boards_, since_}))
      last.emplace(row.get<ThreadId>("thread_id"), to_address(row).ref(row.get<PostNumber>("max")));
    return last;
  }

  // The latest comes first. A bump takes its number from the same sequence as a post's serial.
  db::Rows read_bumped() const {
    return tx_.exec(R"(SELECT board, id FROM unnest($1::int[]) b (board),
        LATERAL (SELECT id, bump FROM shown_threads WHERE board_id = board AND bump > $2
                 ORDER BY bump DESC LIMIT $3) t
        ORDER BY bump DESC)",
                    {boards_, since_, kMostCountedThreads});
  }

 private:
  ReadTx& tx_;
  Serial since_;
  std::vector<BoardId> boards_;
  std::vector<PostRef> watched_;
  std::vector<PostId> own_;  // Newest first.
  std::map<ThreadId, ThreadAddress> addresses_;
  Interests followed_;
};

std::vector<ReplyNews> read_replies(ReadTx& tx, const Follower& follower,
                                    const NewsReader& reader) {
  std::vector<PostId> ids = posts::replies_to(tx, follower.key, reader.boards());
  if (ids.size() > kListedReplies) ids.erase(ids.begin() + kListedReplies, ids.end());
  std::vector<ReplyNews> replies;
  bool is_unread = true;
  for (const Post& post : read_posts(tx, ids, Include::kShown)) {
    is_unread = is_unread && posts::serial_of(tx, post.id) > follower.since;
    replies.push_back(
        {post.ref(), post.thread_title, markup::excerpt(post.html, 160), post.time, is_unread});
  }
  return replies;
}

std::vector<BoardNews> read_board_news(const std::vector<Board>& boards, const NewsReader& reader,
                                       const std::vector<ThreadNews>& followed) {
  std::map<BoardId, BoardNews> by_id;
  std::map<BoardId, std::size_t> listed;
  Interests others;
  for (const db::Row& row : reader.read_bumped()) {
    const auto id = row.get<ThreadId>("id");
    const auto board = row.get<BoardId>("board");
    if (reader.followed().contains(id)) {
      // The member's own post may be all that bumped it.
      const auto thread = std::ranges::find(followed, id, &ThreadNews::id);
      if (thread == followed.end() || thread->unread == 0) continue;
    } else if (others.size() < kListedOfBoards && ++listed[board] <= kListedOfOneBoard) {
      others.emplace(id, Interest());
    }
    ++by_id[board].unread;
  }
  for (const ThreadNews& thread : reader.read_threads(others, boards::kMostPosts))
    by_id[thread.address.board_id].threads.push_back(thread);
  std::vector<BoardNews> all;
  for (const Board& board : boards) {
    if (std::ranges::count(reader.boards(), board.id) == 0) continue;
    BoardNews& news = all.emplace_back(std::move(by_id[board.id]));
    news.name = board.name;
    news.title = board.settings.title;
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

LastVisit LastVisit::after_look(Serial newest, Time now) const {
  // A restore from a backup takes the serials back.
  return {std::min(now - time < kPauseBetweenVisits ? since : shown, newest), newest, now};
}

Serial newest_serial(ReadTx& tx) {
  return tx
      .one(R"(SELECT greatest(0, max(serial), (SELECT max(serial) FROM pinned_replies)) AS serial
                   FROM posts)")
      .bigint("serial");
}

std::vector<PostRef> follow_watched(ReadTx& tx, const Reader& reader,
                                    std::vector<PostRef> watched) {
  locate_watched(tx, access::readable_ids(reader, access::list_boards(tx)), watched);
  return watched;
}

News read_news(ReadTx& tx, const Follower& follower) {
  const std::vector<Board> boards = access::list_boards(tx);
  const NewsReader reader(tx, follower, boards, kOwnPostsForNews);
  const std::vector<ThreadNews> followed =
      reader.read_threads(reader.followed(), boards::kMostPosts);
  News news{.replies = read_replies(tx, follower, reader),
            .boards = read_board_news(boards, reader, followed),
            .newest = newest_serial(tx),
            .watched = reader.watched()};
  for (const ThreadNews& thread : followed) {
    if (thread.is_watched || news.threads.size() < kListedThreads) news.threads.push_back(thread);
  }
  add_responses(tx, news);
  return news;
}

Glance read_glance(ReadTx& tx, const Follower& follower, const std::vector<Board>& boards) {
  constexpr int kLastPosts = 5;
  const NewsReader reader(tx, follower, boards, kOwnPostsAtAGlance);
  std::map<ThreadId, PostRef> waiting = reader.read_last_quotes();
  Glance glance{reader.own()};
  for (const ThreadNews& thread : reader.read_threads(reader.followed(), kLastPosts)) {
    if (thread.new_pin) glance.pinned.push_back(thread.address.ref(*thread.new_pin));
    if (thread.unread > 0)
      waiting.insert_or_assign(thread.id, thread.address.ref(thread.last_unread));
  }
  for (const auto& [thread, post] : waiting) glance.waiting.push_back(post);
  return glance;
}

}  // namespace breakroom::reading
