// The actions that the table in acts.h names.
#pragma once

#include "lib/app/moderation/moderation.h"
#include "lib/app/moderation/removal.h"

namespace breakroom::actions {

// A post that is locked, on a board that `staff` moderates, and in a state that the act takes.
struct Target {
  Transaction& tx;
  const Staff& staff;
  const PostActRequest& request;
  const Board& board;
  const posts::LockedPost& post;
};

// Each returns false if there was nothing to do.
#define BREAKROOM_DECLARE_ACTION(act, action, ...) bool action(const Target& target);
BREAKROOM_POST_ACTS(BREAKROOM_DECLARE_ACTION)

}  // namespace breakroom::actions
