// One request, on its way through the guard to its handler.
#pragma once

#include "fcgi/http/form.h"
#include "fcgi/http/reply.h"
#include "fcgi/worker.h"
#include "lib/accounts/account.h"
#include "lib/media/upload.h"
#include "lib/moderation/staff.h"

namespace breakroom::web {

// What a route's path names.
struct PathArgs {
  std::string board;
  std::optional<int> thread;
  std::string name;
};

// The functions that load something do so once, in a transaction of their own: call them before
// you open one. The guard has already called those that its route's callers must pass.
class Visit {
 public:
  Visit(Worker& owner, const Request& incoming);

  Site site() { return {config, worker.key_file.keys(), worker.db}; }
  std::string say(const std::string& key, const PhraseArgs& values = {}) const;

  // From the snapshot while it is fresh, unless `ask_database` came first.
  const boards::Directory& directory();
  const std::optional<accounts::Token>& token();
  boards::Reader reader();
  void ask_database() { trusts_snapshot_ = false; }

  // Each refuses if there is none. To someone who may not read it, a board does not exist.
  const accounts::Account& account();
  const moderation::Staff& staff();
  const boards::Board& board();
  boards::Board readable_board(const BoardName& name);

  // From the `page` argument as nginx read it, since it is part of the cache's key.
  int page_number() const;

  // Runs `work(tx)` and commits.
  template <class Work>
  void write(Work work) {
    db::Tx tx(worker.db);
    work(tx);
    tx.commit();
  }

  Worker& worker;
  const Config& config;
  const Request& request;
  const Preferences preferences;
  PathArgs path;
  Form form;
  std::vector<media::Upload> uploads;
  std::string attachment;          // The bytes of a list's file.
  std::optional<Refusal> refusal;  // While its form is shown again.

 private:
  bool uses_snapshot();

  std::optional<bool> trusts_snapshot_;
  std::optional<boards::Directory> directory_;
  std::optional<std::optional<accounts::Token>> token_;
  std::optional<accounts::Account> account_;
  std::optional<moderation::Staff> staff_;
  const boards::Board* board_ = nullptr;
  std::optional<boards::Board> fresh_board_;
};

}  // namespace breakroom::web
