#include "lib/app/reading/read_state.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "lib/forum/posts/own_posts.h"
#include "lib/people/accounts/standing.h"

namespace breakroom::reading {
namespace {

constexpr std::size_t kMostRunsOfMark = 16;
constexpr std::size_t kMostRunsOfThread = 100;
constexpr int kPostsWithOpenGaps = 1000;
constexpr std::int64_t kHalfOfId = std::int64_t{1} << 32;

// The older a gap is, the likelier it was left by a post that is erased or never came.
void close_old_gaps(Numbers& serials) {
  if (serials.iterative_size() <= kMostRunsOfMark) return;
  serials += Run(0, std::prev(serials.end(), kMostRunsOfMark)->lower());
}

void make_room(ReadTx& tx, Follower& follower) {
  auto& threads = follower.read.threads;
  if (pack(follower.read).size() <= kMostPackedBytes) return;
  std::set<std::optional<ThreadId>> followed;
  for (const PostId& post : posts::followed_posts(tx, follower.key)) followed.insert(post.thread);
  for (const auto& thread : locate_threads(tx, follower, follower.watched)) followed.insert(thread);
  std::stable_partition(threads.begin(), threads.begin() + std::ssize(threads) * 3 / 4,
                        [&](const auto& thread) { return !followed.contains(thread.first); });
  while (pack(follower.read).size() > kMostPackedBytes) threads.erase(threads.begin());
}

// Returns false if the state had it all.
bool add_to(ReadState& state, ThreadId thread, const Seen& more) {
  const Seen before = state.seen_in(thread);
  Seen after{before.posts + more.posts, more.pin ? more.pin : before.pin};
  limit_runs(after.posts, kMostRunsOfThread);
  if (after == before) return false;
  std::erase_if(state.threads, [&](const auto& other) { return other.first == thread; });
  state.threads.emplace_back(thread, after);
  return true;
}

// The script sends the same few threads with every page, and most need no query.
bool has(const Follower& follower, const PostRef& thread, const Seen& seen) {
  const Seen known = follower.read.seen_in(follower.likely_id(thread).value_or(ThreadId(0)));
  return boost::icl::contains(known.posts, seen.posts) && (!seen.pin || seen.pin == known.pin);
}

}  // namespace

Follower::Follower(const Reader& who, crypto::AuthorKey own_key, const std::vector<Board>& all)
    : reader(who), key(std::move(own_key)) {
  const std::optional<Reader> member = who;
  boards.reserve(all.size());
  for (const Board& board : all) {
    if (access::may_read(member, board))
      boards.push_back({board.id, board.name, board.settings.title});
  }
}

const Follower::FollowedBoard* Follower::find_board(BoardId id) const {
  const auto found = std::ranges::find(boards, id, &FollowedBoard::id);
  return found == boards.end() ? nullptr : &*found;
}

std::optional<ThreadId> Follower::likely_id(const PostRef& thread) const {
  const auto board = std::ranges::find(boards, thread.board.str(), &FollowedBoard::name);
  if (board == boards.end()) return std::nullopt;
  return first_thread_id(board->id, thread.thread);
}

std::vector<BoardId> Follower::board_ids() const {
  std::vector<BoardId> ids(boards.size(), BoardId(0));
  std::ranges::transform(boards, ids.begin(), &FollowedBoard::id);
  return ids;
}

Seen ReadState::seen_in(ThreadId thread) const {
  const auto found = std::ranges::find(threads, thread, &std::pair<ThreadId, Seen>::first);
  return found == threads.end() ? Seen() : found->second;
}

// A list of the mark and then each thread, in CBOR, where a small number takes one byte.
std::string pack(const ReadState& state) {
  std::vector<std::vector<std::int64_t>> lists(1, to_steps(state.marked));
  for (const auto& [thread, seen] : state.threads) {
    auto& list = lists.emplace_back(to_steps(seen.posts));
    list.insert(list.begin(), {thread.value() / kHalfOfId, thread.value() % kHalfOfId,
                               seen.pin.value_or(PostNumber(0)).value()});
  }
  std::string packed;
  nlohmann::json::to_cbor(lists, packed);
  return packed;
}

ReadState unpack(const std::string& packed) {
  const auto lists =
      nlohmann::json::from_cbor(packed).get<std::vector<std::vector<std::int64_t>>>();
  ReadState state{from_steps(lists.at(0))};
  for (auto list = lists.begin() + 1; list != lists.end(); ++list) {
    const PostNumber pin(static_cast<int>(list->at(2)));
    state.threads.emplace_back(ThreadId(list->at(0) * kHalfOfId + list->at(1)),
                               Seen{from_steps({list->begin() + 3, list->end()}),
                                    pin.value() > 0 ? std::optional(pin) : std::nullopt});
  }
  return state;
}

std::vector<std::optional<ThreadId>> locate_threads(ReadTx& tx, const Follower& follower,
                                                    std::vector<PostRef>& threads) {
  if (threads.empty()) return {};
  std::vector<std::string> names;
  std::vector<ThreadNumber> numbers;
  for (const PostRef& ref : threads) {
    names.push_back(ref.board.str());
    numbers.push_back(ref.thread);
  }
  std::vector<std::optional<ThreadId>> ids(threads.size());
  for (const db::Row& row :
       tx.exec(R"(SELECT * FROM unnest($1::text[], $2::int[]) WITH ORDINALITY w (name, thread, n),
      LATERAL (SELECT * FROM locate_thread(name, thread) OFFSET 0) l)",
               {names, numbers})) {
    if (follower.find_board(row.get<BoardId>("board_id")) == nullptr) continue;
    const std::size_t at = row.bigint("n") - 1;
    threads.at(at) = to_address(row).ref();
    ids.at(at) = row.get<ThreadId>("thread_id");
  }
  return ids;
}

// Bumps and pins take their numbers from the same sequence as posts.
Numbers serials_so_far(ReadTx& tx) {
  const db::Row row = tx.one(
      R"(WITH latest AS (SELECT serial, bump FROM posts ORDER BY serial DESC LIMIT $1),
         settled AS (SELECT CASE WHEN count(*) = $1 THEN min(serial) ELSE 0 END AS last FROM latest)
         SELECT range_agg(taken) FROM (
           SELECT int8range(0, last + 1) FROM settled
           UNION ALL SELECT int8range(n, n + 1) FROM latest, unnest(ARRAY[serial, bump]) n WHERE n > 0
           UNION ALL SELECT int8range(serial, serial + 1) FROM pinned_replies
                     WHERE serial > (SELECT last FROM settled)) r (taken))",
      {kPostsWithOpenGaps});
  Numbers serials = from_multirange(row.text("range_agg"));
  close_old_gaps(serials);
  return serials;
}

bool add_seen(ReadTx& tx, Follower& follower, std::vector<std::pair<PostRef, Seen>> seen) {
  std::erase_if(seen,
                [&](const auto& thread) { return has(follower, thread.first, thread.second); });
  std::vector<PostRef> refs;
  refs.reserve(seen.size());
  for (const auto& thread : seen) refs.push_back(thread.first);
  const auto ids = locate_threads(tx, follower, refs);
  bool has_grown = false;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    if (const auto& id = ids[at]) has_grown |= add_to(follower.read, *id, seen[at].second);
  }
  if (has_grown) make_room(tx, follower);
  return has_grown;
}

void add_whole_thread(ReadTx& tx, Follower& follower, const PostRef& thread) {
  const auto row = tx.find(
      R"(SELECT (SELECT post_number FROM shown_pinned_replies p WHERE p.thread_id = l.thread_id) AS pin,
                (SELECT range_agg(int4range(number, number + 1)) FROM posts p
                 WHERE p.thread_id = l.thread_id AND post_shows(hidden)) AS posts
         FROM locate_thread($1, $2) l)",
      {thread.board.str(), thread.thread});
  if (!row || row->is_null("posts")) return;
  add_seen(tx, follower,
           {{thread, {from_multirange(row->text("posts")), row->maybe<PostNumber>("pin")}}});
}

void add_mark(ReadTx& tx, Follower& follower, const Numbers& serials) {
  ReadState& state = follower.read;
  state.marked += serials;
  close_old_gaps(state.marked);
  drop_future_serials(tx, state.marked);
  std::vector<ThreadId> threads;
  threads.reserve(state.threads.size());
  for (const auto& thread : state.threads) threads.push_back(thread.first);
  const auto beyond = db::column<ThreadId>(
      tx.exec(R"(SELECT thread FROM unnest($1::bigint[]) thread WHERE NOT greatest(
                   (SELECT serial FROM posts WHERE thread_id = thread ORDER BY number DESC LIMIT 1),
                   (SELECT serial FROM pinned_replies WHERE thread_id = thread)) <@ $2::int8multirange)",
              {threads, to_multirange(state.marked)}),
      "thread");
  std::erase_if(state.threads,
                [&](const auto& thread) { return std::ranges::count(beyond, thread.first) == 0; });
  make_room(tx, follower);
}

bool drop_future_serials(ReadTx& tx, Numbers& serials) {
  if (serials.empty()) return false;
  const Numbers before = serials;
  return (serials &= Run(0, accounts::last_serial(tx))) != before;
}

}  // namespace breakroom::reading
