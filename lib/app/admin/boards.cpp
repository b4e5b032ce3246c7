#include "lib/app/admin/boards.h"

#include "lib/app/moderation/removal.h"
#include "lib/forum/media/store.h"
#include "lib/prose/fields.h"
#include "lib/site/freshness/stamps.h"
#include "lib/site/site_state.h"

namespace breakroom::actions {
namespace {

// As it is once nobody else can rename or remove it.
Board lock_board(Transaction& tx, const BoardName& name) {
  const BoardId id = access::require_board(tx, name).id;
  posts::lock_thread_list(tx, id);
  return access::require_board(tx, id);
}

// Threads go by their number alone, since an admin may not read every board.
std::vector<Loss> losses_of_change(Transaction& tx, const Board& board,
                                   const boards::Settings& next) {
  std::vector<Loss> losses;
  if (boards::admits_more(next, board.settings)) {
    losses.push_back({"more_readers", {{"board", board.name}, {"access", name_of(next.access)}}});
  }
  if (!tx.pruned.empty()) {
    const std::int64_t erased =
        std::ranges::count_if(tx.pruned, [](const auto& one) { return !one.second.is_archived; });
    losses.push_back({"lower_cap",
                      {{"board", board.name},
                       {"count", erased > 0 ? erased : std::ssize(tx.pruned)},
                       {"fate", erased > 0 ? "erased" : "archived"}}});
  }
  if (next.archive_days < board.settings.archive_days) {
    const auto expired = posts::expired_threads(tx, tx.context.clock.today(), board.id);
    if (!expired.empty()) losses.push_back({"expire", {{"count", std::ssize(expired)}}});
  }
  return losses;
}

}  // namespace

void add_board(const Context& context, const Staff& admin, const BoardName& name,
               const boards::Settings& typed) {
  access::require_admin(admin);
  Transaction tx(context);
  const BoardId id = boards::add(tx, name, boards::checked(typed));
  media::Store(context.config.paths.media).free_name(name.str());
  freshness::start_board(tx, id);
  // Other boards' headers name it.
  if (typed.access != boards::Access::kDomains) site_state::outdate_all_pages(tx);
  tx.log(admin, Act::kAddBoard, id);
  tx.commit();
}

void change_board(const Context& context, const Staff& admin, const BoardName& name,
                  const boards::Settings& typed, const Consent& consent) {
  access::require_admin(admin);
  Transaction tx(context);
  const Board board = access::require_board(tx, name);
  const boards::Settings settings = boards::checked(typed);
  if (settings == board.settings) return;
  posts::lock_thread_list(tx, board.id);
  boards::set_settings(tx, board.id, settings);
  prune(tx, board.id, std::nullopt);
  require_consent(consent, losses_of_change(tx, board, settings));
  // All pages, since the board's access decides where its backlinks show.
  site_state::outdate_all_pages(tx);
  tx.link_media_after_commit();
  tx.log(admin, Act::kChangeBoard, board.id);
  tx.commit();
}

void rename_board(const Context& context, const Staff& admin, const BoardName& name,
                  const BoardName& new_name) {
  access::require_admin(admin);
  Transaction tx(context);
  const Board board = lock_board(tx, name);
  if (board.name == new_name.str()) return;
  boards::rename(tx, board.id, new_name);
  media::Store(context.config.paths.media).add_name(board.name, new_name.str());
  site_state::outdate_all_pages(tx);
  tx.link_media_after_commit();
  tx.log(admin, Act::kRenameBoard, board.id, "/" + board.name + "/ → /" + new_name.str() + "/");
  tx.commit();
}

void remove_board(const Context& context, const Staff& admin, const BoardName& name,
                  const Consent& consent) {
  access::require_admin(admin);
  Transaction tx(context);
  const Board board = lock_board(tx, name);
  freshness::end_board(tx, board.id);
  boards::remove(tx, board.id);
  require_consent(consent, {{"remove_board", {{"board", board.name}}}});
  sanctions::remove_board_bans(tx, board.id);
  site_state::outdate_all_pages(tx);
  tx.link_media_after_commit();
  tx.sync_files_after_commit();
  tx.log(admin, Act::kRemoveBoard, {}, "/" + board.name + "/");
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
