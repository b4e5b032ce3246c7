// An action's transaction, with its log entries and what must follow its commit.
#pragma once

#include <map>
#include <set>

#include "lib/app/consent.h"
#include "lib/app/moderation/acts.h"
#include "lib/forum/posts/archive.h"
#include "lib/moderation/access/moderating.h"
#include "lib/moderation/staff/log.h"

namespace breakroom::actions {

class Transaction : public db::Tx {
 public:
  explicit Transaction(const Context& within) : db::Tx(within.db), context(within) {}

  Time now() const { return context.clock.now(); }

  // The entry stands or falls with the act. `detail` must hold nothing of a post.
  void log(const Staff& staff, Act act, const staff::Subject& subject = {},
           const std::string& detail = "");

  // Moves or removes the files whose rows or posts have changed.
  void sync_files_after_commit() { syncs_files_ = true; }
  // Lets nginx serve the files of the boards that are public then, and of no others.
  void link_media_after_commit() { links_media_ = true; }
  // Something left the thread's page. Keeps its board's cached pages from being served if the
  // database stops before the refresher has seen that.
  void note_removal(const ThreadId& thread);
  // For an account whose row it has written: see row_order.h.
  void hide_row_after_commit(AccountId account) { written_accounts_.push_back(account); }

  // A failure of what follows is only logged: the act stands, and the refresher does what is left.
  void commit();

  const Context& context;
  // Both so far: see ask_before_losses.
  std::map<ThreadId, posts::PrunedThread> pruned;
  std::vector<Loss> losses;

 private:
  bool syncs_files_ = false;
  bool links_media_ = false;
  std::set<BoardId> removals_;
  std::vector<AccountId> written_accounts_;
};

}  // namespace breakroom::actions
