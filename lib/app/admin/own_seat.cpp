// An admin takes a seat on a company's board, with no code. The board's log tells its readers.

#include "lib/app/acts/acting.h"
#include "lib/moderation/staff/seats.h"

namespace breakroom::acts {
namespace {

struct TakeSeat : AdminRequest {
  BoardName name = BoardName::parse(fields.text("board"));

  void run(Acting& acting) const {
    const BoardId id = acting.board(access::require_board(acting.tx, name).id).id;
    const Board board = access::load_board(acting.tx, id);
    if (access::moderates(acting.staff, board)) return;
    // It was offered for want of a moderator, and lets an outsider read the board.
    if (!board.audience.is_unattended())
      return acting.say("receipt.has_moderator", {{"board", board.settings.title}});
    staff::add_taken_seat(acting.tx, acting.staff.label, {staff::Role::kModerator, id},
                          acting.staff.account.value(), acting.tx.clock.today());
    acting.log("act.take_seat", {id});
    acting.say("receipt.seated", {{"board", board.settings.title}});
  }
};

}  // namespace

const Act kTakeSeat{"seats.take", run<TakeSeat>};

}  // namespace breakroom::acts
