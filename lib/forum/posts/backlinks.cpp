#include "lib/forum/posts/backlinks.h"

#include <algorithm>
#include <bit>

namespace breakroom::posts {
namespace {

constexpr int kPostsInSet = 64;

BacklinkSet to_backlink_set(const db::Row& row) {
  return {{row.get<ThreadId>("target_thread_id"), row.get<PostNumber>("target_number")},
          row.get<ThreadId>("thread_id"),
          row.integer("block"),
          static_cast<std::uint64_t>(row.bigint("members"))};
}

}  // namespace

void add_backlinks(WriteTx& tx, const PostId& from, const std::vector<PostId>& to) {
  if (to.empty()) return;
  const PostArrays targets(to);
  tx.exec(
      "INSERT INTO backlinks SELECT *, $3::bigint, $4::int FROM unnest($1::bigint[], $2::int[])",
      {targets.threads, targets.numbers, from.thread, from.number});
}

int BacklinkSet::size() const {
  return std::popcount(members);
}

std::vector<PostNumber> BacklinkSet::numbers() const {
  std::vector<PostNumber> found;
  for (std::uint64_t left = members; left != 0; left ^= std::bit_floor(left))
    found.emplace_back(block * kPostsInSet + kPostsInSet - 1 - std::countl_zero(left));
  return found;
}

std::vector<BacklinkSet> read_backlinks(ReadTx& tx, const PostRanges& targets) {
  std::vector<BacklinkSet> sets = db::map(
      tx.exec(R"(SELECT s.* FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
                 LATERAL (SELECT * FROM backlink_sets WHERE target_thread_id = r.thread
                            AND target_number BETWEEN r.first AND r.last OFFSET 0) s)",
              {targets.threads, targets.firsts, targets.lasts}),
      to_backlink_set);
  std::ranges::sort(sets, [](const BacklinkSet& one, const BacklinkSet& other) {
    return std::tie(one.target, other.thread, other.block) <
           std::tie(other.target, one.thread, one.block);
  });
  return sets;
}

std::vector<BacklinkSet> read_far_backlinks(ReadTx& tx, const std::vector<PostId>& targets) {
  constexpr int kMostSets = 500;
  if (targets.empty()) return {};
  const PostArrays posts(targets);
  return db::map(tx.exec(R"(SELECT s.* FROM unnest($1::bigint[], $2::int[]) k (thread, post),
          LATERAL (SELECT * FROM backlink_sets WHERE (target_thread_id, target_number) = (thread, post)
                     AND thread_id <> target_thread_id OFFSET 0) s
          LIMIT $3)",
                         {posts.threads, posts.numbers, kMostSets}),
                 to_backlink_set);
}

}  // namespace breakroom::posts
