// The order of the staff's recent changes. A value alone cannot tell an Undo whether its own act
// set it, or a later one did. The caller has locked the subject.
#pragma once

#include <set>

#include "lib/store/transaction.h"

namespace breakroom::acts::history {

using Members = std::set<std::string>;

// Returns the change's number.
std::int64_t add(WriteTx& tx, const std::string& subject, const Members& members);

// Forgets a change that is being undone, and returns the members that no later change has touched.
Members take_back(WriteTx& tx, const std::string& subject, std::int64_t number);

void expire(WriteTx& tx, Time now);

}  // namespace breakroom::acts::history
