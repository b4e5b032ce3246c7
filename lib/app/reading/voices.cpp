#include "lib/app/reading/voices.h"

#include <limits>

#include "lib/forum/polls/agreements.h"
#include "lib/forum/polls/votes.h"
#include "lib/forum/posts/pinned_replies.h"
#include "lib/prose/text/text.h"
#include "lib/store/tags.h"

namespace breakroom::reading {
namespace {

db::Rows select_voices(ReadTx& tx, const Member& member, const std::vector<ThreadAddress>& threads,
                       Extent extent) {
  std::vector<BoardId> boards;
  std::vector<ThreadNumber> numbers;
  for (const ThreadAddress& thread : threads) {
    boards.push_back(thread.board_id);
    numbers.push_back(thread.thread);
  }
  return tx.exec(
      R"(SELECT place, t.*, EXISTS (SELECT FROM polls WHERE thread_id = t.id) AS has_poll, pin.post_number AS pinned_reply,
           opener.*, CASE WHEN $4 AND has_agreements THEN array_to_string(
             1 || ARRAY(SELECT * FROM last_replies(t.id)) || pin.post_number, ' ') END AS preview,
           CASE WHEN $3::bigint > 0
                 AND (SELECT serial FROM posts WHERE (thread_id, number) = (t.id, 1)) <= $3 THEN
             (SELECT number FROM posts WHERE thread_id = t.id AND serial <= $3 AND post_shows(hidden)
              ORDER BY number DESC LIMIT 1) END AS starts_after
         FROM unnest($1::int[], $2::int[]) WITH ORDINALITY a (board_id, number, place)
         CROSS JOIN LATERAL (SELECT id, last_post, NOT locked AND archived_on IS NULL AS is_open,
                               EXISTS (SELECT FROM agreements WHERE thread_id = r.id) AS has_agreements
                             FROM readable_threads r WHERE (board_id, number) = (a.board_id, a.number) LIMIT 1) t
         LEFT JOIN LATERAL (SELECT * FROM shown_pinned_replies WHERE thread_id = t.id OFFSET 0) pin ON true
         LEFT JOIN LATERAL (SELECT nonce, tag FROM authorships
                            WHERE (thread_id, post_number) = (t.id, 1) OFFSET 0) opener ON true)",
      {boards, numbers, member.standing.voice_after, extent == Extent::kPreview});
}

PostRanges previews_of(const db::Rows& threads) {
  std::vector<PostId> posts;
  for (const db::Row& row : threads) {
    for (const std::string& number : text::split(row.text("preview"), " "))
      posts.push_back({row.get<ThreadId>("id"), PostNumber(std::stoi(number))});
  }
  return PostRanges(posts);
}

PostRanges whole_threads(const db::Rows& threads) {
  PostRanges ranges(
      db::map(threads, [](const db::Row& row) { return PostId{row.get<ThreadId>("id")}; }));
  std::ranges::fill(ranges.lasts, PostNumber(std::numeric_limits<int>::max()));
  return ranges;
}

}  // namespace

std::vector<Voice> read_voices(ReadTx& tx, const Member& member,
                               const std::vector<ThreadAddress>& threads, Extent extent) {
  if (threads.empty()) return {};
  const db::Rows rows = select_voices(tx, member, threads, extent);
  db::Rows with_agreements = rows;
  std::erase_if(with_agreements, [](const db::Row& row) { return !row.boolean("has_agreements"); });
  std::map<ThreadId, std::map<PostNumber, int>> agreed;
  if (!with_agreements.empty()) {
    const PostRanges ranges =
        extent == Extent::kWhole ? whole_threads(with_agreements) : previews_of(with_agreements);
    for (const auto& [post, version] : polls::read_agreed(tx, ranges, member.key))
      agreed[post.thread].emplace(post.number, version);
  }
  return db::map(rows, [&](const db::Row& row) {
    const auto id = row.get<ThreadId>("id");
    const bool is_opener = !row.is_null("tag") && member.key.has_made(tags::to_tag(row));
    return Voice{.thread = threads.at(row.bigint("place") - 1),
                 .last_post = row.get<PostNumber>("last_post"),
                 .has_voted = row.boolean("has_poll") && polls::has_voted(tx, id, member.key),
                 .is_opener = is_opener,
                 .may_pin = extent == Extent::kWhole && row.boolean("is_open") && is_opener &&
                            !posts::pin_of(tx, id).by_staff,
                 .pinned_reply = row.maybe<PostNumber>("pinned_reply"),
                 .starts_after = row.maybe<PostNumber>("starts_after"),
                 .agreed = agreed[id]};
  });
}

}  // namespace breakroom::reading
