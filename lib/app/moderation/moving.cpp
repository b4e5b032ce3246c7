#include "lib/app/moderation/moving.h"

#include <set>

#include "lib/app/moderation/removal.h"
#include "lib/app/reading/contents.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/search/terms.h"
#include "lib/moderation/access/moving.h"
#include "lib/moderation/reports.h"
#include "lib/moderation/retention.h"
#include "lib/prose/markup/markup.h"
#include "lib/site/site_state.h"

namespace breakroom::actions {
namespace {

struct Move {
  std::string old_board;
  ThreadId from;
  ThreadId to;

  // >>5#2 names a thread of the board that it stands on, so it must now say which board that was.
  std::string requote(const std::string& source) const {
    return markup::respell_quotes(source, [&](markup::Quote quote) {
      if (quote.board.empty() && quote.thread == from.thread.value()) {
        quote.thread = to.thread.value();
      } else if (quote.board.empty() && quote.thread) {
        quote.board = old_board;
      }
      return quote;
    });
  }
};

void requote_posts(Transaction& tx, const Board& board, const Move& move) {
  for (const auto& [id, source] : posts::posts_quoting_threads(tx, move.to)) {
    const PostId key{move.to.board, move.to.thread, id};
    posts::Content content = reading::read_contents(tx, PostRanges(std::vector{key})).at(key);
    content.source = move.requote(source);
    posts::set_text(tx, key, content.source,
                    reading::render_source(tx, board, key.thread, content.source),
                    search::words_of(content));
  }
}

}  // namespace

PostRef move_thread(const Context& context, const Staff& staff, const PostRef& post,
                    const BoardName& target, const Consent& consent) {
  Transaction tx(context);
  const ThreadId from{access::moderated_board(tx, staff, post.board).id, post.thread};
  const BoardId target_id = access::moderated_board(tx, staff, target).id;
  // In the order in which a delayed reply takes its locks. Nobody changes the boards' access now.
  const auto waiting = posts::lock_pending_replies(context, tx, from);
  for (const BoardId id : std::set{from.board, target_id}) posts::lock_thread_list(tx, id);
  const Board old_board = access::require_board(tx, from.board);
  const Board board = access::require_board(tx, target_id);
  const auto opener = posts::lock(tx, {from.board, from.thread, kOpeningPost});
  if (!opener) throw Refusal(Code::kNoSuchPost);
  if (board.id == from.board) return {BoardName::parse(board.name), from.thread, kOpeningPost};
  if (opener->state == PostState::kDeleted) throw Refusal(Code::kThreadDeleted);
  if (const auto refusal = access::refusal_of_move(tx, old_board, board)) throw Refusal(*refusal);
  if (access::refusal_of_move(tx, board, old_board))
    tx.losses.push_back({"final_move", {{"board", board.name}}});
  if (const int days = board.settings.archive_days; days < old_board.settings.archive_days)
    tx.losses.push_back({"shorter_archive", {{"board", board.name}, {"days", days}}});

  const Move move{old_board.name, from, posts::move_thread(context, tx, from, board.id)};
  if (posts::has_expired(tx, move.to, context.clock.today()))
    throw Refusal(Code::kMoveWouldExpire, {{"board", board.name}});
  if (!prune(tx, board.id, move.to.thread))
    throw Refusal(Code::kBoardFull, {{"limit", board.settings.max_threads}});
  ask_before_losses(tx, consent);
  requote_posts(tx, board, move);
  for (const posts::PendingPost& reply : waiting) {
    posts::move_pending(tx, reply.id, move.to, move.requote(reply.post.content.source));
    media::move_to_board(tx, reply.id, board.id);
  }
  reports::note_move(context, tx, move.to);
  retention::note_move(tx, from, move.to);

  // All pages, since any of them may quote the thread or have its backlinks.
  site_state::outdate_all_pages(tx);
  tx.note_removal(from);
  PostRef moved{BoardName::parse(board.name), move.to.thread, kOpeningPost};
  tx.log(staff, Act::kMoveAway, opener->key, thread_path(board.name, moved.thread));
  tx.log(staff, Act::kMoveHere, PostId{board.id, moved.thread, kOpeningPost},
         thread_path(old_board.name, from.thread));
  tx.commit();
  return moved;
}

}  // namespace breakroom::actions
