// The order of the staff's recent decisions. A value alone cannot tell an Undo whether its own act
// set it, or a later one wanted it too. The caller has locked the subject.
#pragma once

#include <set>

#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::acts::history {

using Members = std::set<std::string>;

// Returns the decision's number. It does not stand in the way of an Undo by `exempt`.
std::int64_t add(WriteTx& tx, const std::string& subject, const Members& members,
                 std::optional<AccountId> exempt = {});

// Forgets a decision that is being undone, and returns the members that no later one is about.
Members take_back(WriteTx& tx, const std::string& subject, std::int64_t number,
                  std::optional<AccountId> sender);

void expire(WriteTx& tx, Time now);

}  // namespace breakroom::acts::history
