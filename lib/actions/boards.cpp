#include "lib/actions/boards.h"

#include "lib/actions/removal.h"
#include "lib/fields/fields.h"
#include "lib/freshness/stamps.h"
#include "lib/site_state/site_state.h"

namespace breakroom::actions {

void add_board(const Context& context, const Staff& admin, const BoardName& name,
               const boards::Settings& typed) {
  access::require_admin(admin);
  Transaction tx(context);
  const BoardId id = boards::add(tx, name, boards::checked(typed));
  freshness::start_board(tx, id);
  tx.log(admin, Act::kAddBoard, id);
  tx.commit();
}

void change_board(const Context& context, const Staff& admin, const BoardName& name,
                  const boards::Settings& typed) {
  access::require_admin(admin);
  Transaction tx(context);
  const Board board = access::require_board(tx, name);
  const boards::Settings settings = boards::checked(typed);
  if (settings == board.settings) return;
  posts::lock_thread_list(tx, board.id);
  boards::set_settings(tx, board.id, settings);
  prune(tx, board.id, std::nullopt);
  // All pages, since the board's access decides where its backlinks show.
  site_state::outdate_all_pages(tx);
  tx.link_media_after_commit();
  tx.log(admin, Act::kChangeBoard, board.id);
  tx.commit();
}

void restrict_board(const Context& context, const Staff& staff, const BoardName& name,
                    const boards::Restrictions& restrictions) {
  Transaction tx(context);
  const Board board = access::moderated_board(tx, staff, name);
  require_range(restrictions.slow_seconds, Field::kSlowSeconds, 0, kMostSlowSeconds);
  if (!boards::set_restrictions(tx, board.id, restrictions)) return;
  site_state::outdate_all_pages(tx);
  tx.log(staff,
         restrictions.read_only          ? Act::kStopBoard
         : restrictions.slow_seconds > 0 ? Act::kSlowBoard
                                         : Act::kFreeBoard,
         board.id);
  tx.commit();
}

void set_site_closed(const Context& context, const Staff& admin, bool closed) {
  access::require_admin(admin);
  Transaction tx(context);
  if (!site_state::set_closed(tx, closed)) return;
  site_state::outdate_all_pages(tx);
  tx.link_media_after_commit();
  tx.log(admin, closed ? Act::kCloseSite : Act::kOpenSite);
  tx.commit();
}

}  // namespace breakroom::actions
