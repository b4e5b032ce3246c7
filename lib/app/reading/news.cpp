#include "lib/app/reading/news.h"

#include <algorithm>
#include <map>

#include "lib/app/reading/posts.h"
#include "lib/forum/posts/authorships.h"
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

// One member's boards, posts and followed threads.
class NewsReader {
 public:
  NewsReader(const Context& context, db::Tx& tx, const Follower& follower, int most_own)
      : tx_(tx),
        since_(follower.since),
        own_(posts::keys_of_posts(context, tx, follower.account, most_own, 0)) {
    for (const Board& board : follower.boards) {
      boards_.push_back(board.id);
      names_[board.id] = board.name;
      for (const PostRef& watched : follower.watched) {
        if (watched.board.str() == board.name)
          followed_[{board.id, watched.thread}].is_watched = true;
      }
    }
    std::erase_if(own_, [&](const PostId& key) { return !names_.contains(key.board); });
    for (const PostId& key : own_) followed_[key.thread_key()].first_own = key.post;
  }

  const std::vector<BoardId>& boards() const { return boards_; }
  const std::vector<PostId>& own() const { return own_; }
  const Interests& followed() const { return followed_; }

  PostRef ref_of(const PostId& key) const {
    return {BoardName::match(names_.at(key.board)).value(), key.thread, key.post};
  }

  // Those that show: the unread first, and then by their last post. It looks at so many of the
  // last posts of each, and at none from before the member joined in.
  std::vector<ThreadNews> read_threads(const Interests& interests, int depth) const {
    if (interests.empty()) return {};
    std::vector<PostId> starts;
    for (const auto& [key, interest] : interests) {
      starts.push_back(
          {key.board, key.thread,
           interest.is_watched ? PostNumber(0) : interest.first_own.value_or(PostNumber(0))});
    }
    const KeyArrays threads(starts);
    const KeyArrays own(own_);
    const db::Rows rows = tx_.exec(
        R"(SELECT board AS board_id, thread AS thread_id, title, last.created_at, unread,
                  coalesce(first_unread, last.id) AS post_id,
                  coalesce(last_unread, last.id) AS last_unread,
                  CASE WHEN title = '' THEN (SELECT left(html, 400) FROM posts
                    WHERE (board_id, thread_id, id) = (board, thread, 1)) END AS start
           FROM unnest($1::int[], $2::int[], $3::int[]) k (board, thread, after),
           LATERAL (SELECT title FROM readable_threads WHERE (board_id, id) = (board, thread) OFFSET 0) t,
           LATERAL (SELECT id, serial, created_at FROM posts
                    WHERE (board_id, thread_id) = (board, thread) AND post_shows(hidden)
                    ORDER BY id DESC LIMIT 1) last,
           LATERAL (SELECT count(*) AS unread, min(id) AS first_unread, max(id) AS last_unread
                    FROM (SELECT id, serial FROM posts
                          WHERE last.serial > $7 AND (board_id, thread_id) = (board, thread)
                            AND id > after AND post_shows(hidden) ORDER BY id DESC LIMIT $8) p
                    WHERE serial > $7 AND (board, thread, id) NOT IN
                            (SELECT * FROM unnest($4::int[], $5::int[], $6::int[]))) n
           ORDER BY unread = 0, last.serial DESC)",
        {threads.boards, threads.threads, threads.posts, own.boards, own.threads, own.posts, since_,
         depth});
    return db::map(rows, [&](const db::Row& row) {
      const PostId first = to_key(row);
      const Interest& interest = interests.at(first.thread_key());
      return ThreadNews{.key = first.thread_key(),
                        .board = names_.at(first.board),
                        .title = row.is_null("start") ? row.text("title")
                                                      : markup::excerpt(row.text("start"), 60),
                        .last_time = row.minute("created_at"),
                        .unread = row.integer("unread"),
                        .first_unread = first.post,
                        .last_unread = row.get<PostNumber>("last_unread"),
                        .has_own_post = interest.first_own.has_value(),
                        .is_watched = interest.is_watched};
    });
  }

  // In each thread, the last unread post that quotes one of the member's.
  std::vector<PostId> read_last_quotes() const {
    if (own_.empty()) return {};
    const KeyArrays own(own_);
    return db::map(tx_.exec(R"(WITH own AS (
             SELECT * FROM unnest($1::int[], $2::int[], $3::int[]) k (board, thread, post))
           SELECT board_id, thread_id, max(post_id) AS post_id FROM own,
           LATERAL (SELECT board_id, thread_id, post_id FROM backlinks
                    WHERE (target_board_id, target_thread_id, target_post_id) = (board, thread, post)
                      AND (board_id, thread_id) <> (board, thread) AND board_id = ANY ($4)
                    OFFSET 0) l,
           LATERAL (SELECT FROM shown_posts p WHERE serial > $5
                      AND (p.board_id, p.thread_id, p.id) = (l.board_id, l.thread_id, l.post_id)
                    OFFSET 0) p
           WHERE (board_id, thread_id, post_id) NOT IN (SELECT * FROM own) GROUP BY 1, 2)",
                            {own.boards, own.threads, own.posts, boards_, since_}),
                   to_key);
  }

  // The latest first. A bump takes its number from the same sequence as a post's serial.
  std::vector<ThreadId> read_bumped() const {
    return db::map(tx_.exec(R"(SELECT board, id FROM unnest($1::int[]) b (board),
           LATERAL (SELECT id, bump FROM shown_threads WHERE board_id = board AND bump > $2
                    ORDER BY bump DESC LIMIT $3) t
           ORDER BY bump DESC)",
                            {boards_, since_, kMostCountedThreads}),
                   [](const db::Row& row) {
                     return ThreadId{row.get<BoardId>("board"), row.get<ThreadNumber>("id")};
                   });
  }

 private:
  db::Tx& tx_;
  Serial since_;
  std::vector<PostId> own_;  // Newest first.
  std::vector<BoardId> boards_;
  std::map<BoardId, std::string> names_;
  Interests followed_;
};

std::vector<ReplyNews> read_replies(const Context& context, db::Tx& tx, const Follower& follower,
                                    const NewsReader& reader) {
  std::vector<PostId> keys = posts::replies_to(context, tx, follower.account, reader.boards());
  if (keys.size() > kListedReplies) keys.erase(keys.begin() + kListedReplies, keys.end());
  std::vector<ReplyNews> replies;
  bool is_unread = true;
  for (const Post& post : read_posts(tx, keys, Include::kShown)) {
    is_unread = is_unread && posts::serial_of(tx, post.key) > follower.since;
    replies.push_back({reader.ref_of(post.key), post.thread_title, markup::excerpt(post.html, 160),
                       post.time, is_unread});
  }
  return replies;
}

std::vector<BoardNews> read_board_news(const Follower& follower, const NewsReader& reader,
                                       const std::vector<ThreadNews>& followed) {
  std::map<BoardId, BoardNews> by_id;
  std::map<BoardId, std::size_t> listed;
  Interests others;
  for (const ThreadId& key : reader.read_bumped()) {
    if (reader.followed().contains(key)) {
      // The member's own post may be all that bumped it.
      const auto thread = std::ranges::find(followed, key, &ThreadNews::key);
      if (thread == followed.end() || thread->unread == 0) continue;
    } else if (others.size() < kListedOfBoards && ++listed[key.board] <= kListedOfOneBoard) {
      others.emplace(key, Interest());
    }
    ++by_id[key.board].unread;
  }
  for (const ThreadNews& thread : reader.read_threads(others, boards::kMostPosts))
    by_id[thread.key.board].threads.push_back(thread);
  std::vector<BoardNews> all;
  for (const Board& board : follower.boards) {
    BoardNews& news = all.emplace_back(std::move(by_id[board.id]));
    news.name = board.name;
    news.title = board.settings.title;
  }
  std::stable_partition(all.begin(), all.end(),
                        [](const BoardNews& news) { return news.unread > 0; });
  return all;
}

}  // namespace

LastVisit LastVisit::after_look(Serial newest, Time now) const {
  // A restore from a backup takes the serials back.
  return {std::min(now - time < kPauseBetweenVisits ? since : shown, newest), newest, now};
}

Serial newest_serial(db::Tx& tx) {
  return tx.one("SELECT coalesce(max(serial), 0) AS serial FROM posts").bigint("serial");
}

std::vector<PostRef> follow_watched(db::Tx& tx, const std::vector<Board>& boards,
                                    std::vector<PostRef> watched) {
  if (watched.empty()) return watched;
  std::vector<std::string> names;
  std::vector<ThreadNumber> threads;
  for (const PostRef& ref : watched) {
    names.push_back(ref.board.str());
    threads.push_back(ref.thread);
  }
  for (const db::Row& row : tx.exec(
           R"(SELECT * FROM unnest($1::text[], $2::int[]) WITH ORDINALITY w (name, thread, n),
                            LATERAL (SELECT * FROM locate_thread(name, thread) OFFSET 0) l
              WHERE (board, thread_id) <> (name, thread))",
           {names, threads})) {
    const ThreadId now = to_thread_key(row);
    if (std::ranges::count(boards, now.board, &Board::id) == 0) continue;
    watched.at(row.integer("n") - 1) = {BoardName::parse(row.text("board")), now.thread,
                                        kOpeningPost};
  }
  return watched;
}

News read_news(const Context& context, db::Tx& tx, const Follower& follower) {
  const NewsReader reader(context, tx, follower, kOwnPostsForNews);
  const std::vector<ThreadNews> followed =
      reader.read_threads(reader.followed(), boards::kMostPosts);
  News news{.replies = read_replies(context, tx, follower, reader),
            .boards = read_board_news(follower, reader, followed)};
  for (const ThreadNews& thread : followed) {
    if (thread.is_watched || news.threads.size() < kListedThreads) news.threads.push_back(thread);
  }
  return news;
}

Glance read_glance(const Context& context, db::Tx& tx, const Follower& follower) {
  constexpr int kLastPosts = 5;
  const NewsReader reader(context, tx, follower, kOwnPostsAtAGlance);
  std::map<ThreadId, PostNumber> waiting;
  for (const PostId& key : reader.read_last_quotes()) waiting.emplace(key.thread_key(), key.post);
  for (const ThreadNews& thread : reader.read_threads(reader.followed(), kLastPosts)) {
    if (thread.unread > 0) waiting.insert_or_assign(thread.key, thread.last_unread);
  }
  Glance glance;
  for (const PostId& key : reader.own()) glance.own.push_back(reader.ref_of(key));
  for (const auto& [key, post] : waiting)
    glance.waiting.push_back(reader.ref_of({key.board, key.thread, post}));
  return glance;
}

}  // namespace breakroom::reading
