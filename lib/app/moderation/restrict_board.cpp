// Slowing a board, or stopping its posting.

#include "lib/app/acts/acting.h"

namespace breakroom::acts {
namespace {

constexpr int kMostSlowSeconds = 86'400;

struct Restrictions : boards::Restrictions {
  static constexpr Field kField = Field::kRestrictions;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Restrictions, read_only, slow_seconds)

  static Restrictions read(ReadTx& tx, const Subject& subject) {
    return {access::load_board(tx, subject.boards[0]).restrictions};
  }

  void write(Acting& acting, const Subject& subject, const Restrictions& /*before*/) const {
    const Board board = access::load_board(acting.tx, subject.boards[0]);
    access::require_moderator(acting.staff, board);
    boards::set_restrictions(acting.tx, acting.board(board.id), *this);
    acting.log(read_only          ? PhraseKey("act.stop_board")
               : slow_seconds > 0 ? PhraseKey("act.slow_board")
                                  : PhraseKey("act.free_board"),
               {board.id});
    acting.say(read_only ? PhraseKey("receipt.board_stopped") : PhraseKey("receipt.board_slowed"),
               {{"board", board.settings.title}, {"seconds", std::int64_t{slow_seconds}}});
  }
};

struct Restrict : Request {
  BoardName name = BoardName::parse(fields.text("board"));
  Restrictions typed{fields.flag("read_only"),
                     fields.optional_number(Field::kSlowSeconds, 0, kMostSlowSeconds).value_or(0)};

  void run(Acting& acting) const {
    const BoardId id = access::moderated_board(acting.tx, acting.staff, name).id;
    acting.require_same_board(kRestrictions, id);
    acting.change<Restrictions>({{id}}, [&](Restrictions& present) { present = typed; });
  }
};

}  // namespace

const Property kRestrictions = property<Restrictions>();
const Act kRestrictBoard{"boards.", run<Restrict>};

}  // namespace breakroom::acts
