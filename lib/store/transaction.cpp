#include "lib/store/transaction.h"

#include "lib/base/log.h"

namespace breakroom {

void WriteTx::after_commit(const char* failure, const std::string& key, Step step) {
  steps_[{failure, key}] = std::move(step);
}

void WriteTx::commit() {
  db.count_write();  // First, since a commit that fails may have taken effect.
  Tx::commit();
  for (const auto& [name, step] : steps_) {
    try {
      step(*this);
    } catch (const std::exception&) {  // Its message could name a file.
      log_event(name.first);
    }
  }
}

}  // namespace breakroom
