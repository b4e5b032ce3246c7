#include "lib/app/reading/moderation.h"

#include "lib/forum/media/rows.h"

namespace breakroom::reading {

Queue read_queue(const Context& context, db::Tx& tx, const Staff& staff) {
  const sanctions::BanScope scope = access::ban_scope(tx, staff);
  const reports::Queue reported = reports::read_queue(tx, scope.boards);
  Queue queue{.reported_total = reported.total,
              .open_appeals = sanctions::count_open_appeals(tx, scope, context.clock.now()),
              .sanctions = sanctions::given_for(tx, reported.posts, context.clock.now())};
  for (const Post& post : read_posts(tx, reported.posts, Include::kHiddenToo)) {
    queue.reported.push_back({post,
                              read_posts(tx, posts::context_of(tx, post.key), Include::kHiddenToo),
                              reports::reports_of(tx, post.key)});
  }
  for (const posts::PendingPost& pending : posts::awaiting_review(context, tx, scope.boards))
    queue.held.push_back({pending, media::files_of(tx, pending.id)});
  return queue;
}

std::optional<std::string> mark_of_waiting_work(const Context& context, db::Tx& tx,
                                                const Staff& staff) {
  const sanctions::BanScope scope = access::ban_scope(tx, staff);
  const auto held = posts::awaiting_review(context, tx, scope.boards);
  const std::int64_t appeals = sanctions::count_open_appeals(tx, scope, context.clock.now());
  if (held.empty() && appeals == 0 && reports::read_queue(tx, scope.boards).total == 0)
    return std::nullopt;
  std::int64_t newest = 0;
  for (const auto& [board, waiting] : reports::waiting_by_board(tx)) {
    if (std::ranges::count(scope.boards, board) > 0) newest = std::max(newest, waiting.newest_id);
  }
  return context.keys.hash("waiting work", to_string(context.clock.today()) + " " +
                                               std::to_string(newest) + " " +
                                               std::to_string(appeals) + " " +
                                               (held.empty() ? "" : held.back().id.str()));
}

std::vector<Post> read_deleted(db::Tx& tx, const Staff& staff) {
  const db::Rows newest = tx.exec(
      R"(SELECT board_id, thread_id, post_id FROM (
           SELECT board_id, thread_id, post_id, deleted_at FROM files WHERE deleted_at IS NOT NULL
           UNION ALL SELECT board_id, thread_id, id, hidden_at FROM posts WHERE hidden = $2) d
         WHERE board_id = ANY ($1) GROUP BY 1, 2, 3 ORDER BY max(deleted_at) DESC, 1, 2, 3 LIMIT 200)",
      {access::moderated_ids(tx, staff), PostState::kDeleted});
  return read_posts(tx, db::map(newest, to_key), Include::kHiddenToo);
}

std::vector<sanctions::Sanction> read_bans(db::Tx& tx, const Staff& staff, Time now) {
  const sanctions::BanScope scope = access::ban_scope(tx, staff);
  std::vector<sanctions::Sanction> bans = sanctions::list_bans(tx, scope, now);
  for (sanctions::Sanction& ban : bans) {
    if (std::ranges::count(scope.boards, ban.offence.board) > 0) continue;
    ban.board.clear();
    ban.offence = {ban.offence.board};
  }
  return bans;
}

Board board_of_file(const Context& context, db::Tx& tx, const Staff& staff,
                    const std::string& file_name) {
  const auto owner = media::find_owner(tx, file_name);
  if (!owner) throw not_found();
  if (const auto* id = std::get_if<PendingId>(&owner->post)) {
    const auto pending = posts::find_pending(context, tx, *id);
    if (!pending || !pending->awaits_review()) throw not_found();
  }
  return access::moderated_board(tx, staff, owner->board);
}

}  // namespace breakroom::reading
