// Sealing the stored secrets again under a new key.
#pragma once

#include <functional>

#include "lib/store/transaction.h"

namespace breakroom::actions {

// How many rows a key older than the newest still seals.
std::int64_t count_under_old_keys(const Context& context);

// Each batch commits by itself, so the work can stop anywhere. `progress` gets the rows done.
void reseal_all(const Context& context, const std::function<void(std::int64_t)>& progress);

class WrongKeys : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Opens one sealed text for each table and key, or throws WrongKeys. Returns false if none exists.
bool require_fitting_keys(const crypto::Keys& keys, ReadTx& tx);

}  // namespace breakroom::actions
