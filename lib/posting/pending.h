// Posts that are delayed or held for review. Each takes its number and time when it is published.
#pragma once

#include <vector>

#include "lib/boards/publish.h"
#include "lib/media/file.h"
#include "lib/site/site.h"

namespace breakroom::posting {

struct Pending {
  int board_id = 0;
  std::optional<int> thread;
  boards::Content content;
  boards::Author author;
  std::optional<crypto::Sealed> client;
  bool held = false;

  // Filled in when it is read.
  std::int64_t id = 0;
  std::string board;
  std::string due;
  std::string failure;  // The code of the refusal that its publication met.
  std::vector<media::File> files;
};

// It is due at a random moment within `window` seconds. Refuses past 50 for an account.
std::int64_t add_pending(db::Tx& tx, const Pending& pending, std::int64_t window);

std::optional<Pending> lock_pending(db::Tx& tx, std::int64_t id);
std::vector<Pending> pending_of(db::Tx& tx, std::int64_t account_id);
// A delayed post is its author's alone until it is due, held or not.
std::vector<Pending> held_on(db::Tx& tx, const std::vector<int>& board_ids);
bool awaits_review(db::Tx& tx, std::int64_t id);

void release_pending(db::Tx& tx, std::int64_t id);
// Its author keeps the text for a month. Its files and its IP address go at once.
void fail_pending(db::Tx& tx, std::int64_t id, const std::string& code);
void withdraw_pending(db::Tx& tx, std::int64_t account_id, std::int64_t id);

// Publishes what is due and not held. Returns how many.
int publish_due(const Config& config, db::Connection& connection);

}  // namespace breakroom::posting
