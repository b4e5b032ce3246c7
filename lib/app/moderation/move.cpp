// Moving a thread between two boards that the sender moderates.

#include "lib/app/acts/post_request.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::acts {
namespace {

struct Home {
  static constexpr Field kField = Field::kBoard;

  int board = 0;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Home, board)

  static Home read(ReadTx& tx, const Subject& subject) {
    const ThreadId thread = subject.post.value().thread;
    return {posts::addresses_of(tx, {thread}).at(thread).board_id.value()};
  }

  void write(Acting& acting, const Subject& /*subject*/, const Home& /*before*/) const {
    WriteTx& tx = acting.tx;
    const LockedPost opener = acting.post();
    const ThreadId thread = opener.id.thread;
    const Board from = access::load_board(tx, acting.board(opener.address.board_id).id);
    const Board to = access::load_board(tx, BoardId(board));
    access::require_moderator(acting.staff, to);
    if (opener.state == PostState::kDeleted) throw Refusal(Code::kThreadDeleted);
    if (const auto refusal = access::refusal_of_move(tx, from, to)) throw Refusal(*refusal);
    if (access::refusal_of_move(tx, to, from)) {
      acting.lose("ask.final_move", {{"board", to.settings.title}});
      acting.forbid_undo();
    }
    if (const int days = to.settings.archive_days; days < from.settings.archive_days)
      acting.lose("ask.shorter_archive", {{"board", to.settings.title}, {"days", days}});

    const ThreadAddress moved = posts::move_thread(tx, opener, acting.board(to.id));
    if (posts::has_expired(tx, thread))
      throw Refusal(Code::kMoveWouldExpire, {{"board", to.settings.title}});
    const posts::Pruning pruning = posts::prune(tx, to.id, thread);
    if (!pruning.fits) throw Refusal(Code::kBoardFull, {{"limit", to.settings.max_threads}});
    acting.lose(pruning);
    acting.ask();
    for (const PostId& id : posts::posts_to_requote(tx, thread)) {
      posts::Content content = posts::content_of(tx, id);
      content.source = posts::requote(content.source, opener.address, moved);
      actions::rewrite(tx, LockedPost::lock(tx, id).value(), content);
    }
    acting.log("act.move_away", opener, moved.path());
    acting.log("act.move_here", {to.id, opener.id, moved.thread}, opener.address.path());
    acting.say("receipt.moved", {{"thread", moved.path()}});
  }
};

struct Move : PostRequest {
  std::optional<BoardName> target = chosen_board(fields);

  void run(Acting& acting) const {
    if (!target) throw missing(Field::kBoard);
    const Place place = access::moderated_place(acting.tx, acting.staff, posts[0]);
    const BoardId to = access::moderated_board(acting.tx, acting.staff, *target).id;
    const Subject subject{{std::min(place.board.id, to), std::max(place.board.id, to)},
                          place.post.opening_post()};
    acting.change<Home>(subject, [&](Home& home) {
      acting.concerns(acting.post());
      if (home.board != to.value()) require_board_seen(acting, acting.post());
      home.board = to.value();
    });
    acting.outcome.undo_button = "move.back";
  }
};

}  // namespace

const Property kHome = property<Home>();
const Act kMove{"move.", run<Move>};

}  // namespace breakroom::acts
