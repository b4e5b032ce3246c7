// All that staff can do. The log stores an act by its name, and the phrase `act.NAME` words it.
#pragma once

#include "lib/enums/enums.h"

// The acts on a published post, which the form at /mod/post takes by name. Each row gives the act,
// its action (see post_action.h), the state that the post must be in, and what the log names.
// clang-format off
#define BREAKROOM_POST_ACTS(ROW)                                       \
  ROW(kDelete,       delete_post,      kAnyState,         kPost)       \
  ROW(kRestore,      restore_post,     kOpensOrInShown,   kPost)       \
  ROW(kPurge,        purge_post,       kAnyState,         kPost)       \
  ROW(kKeep,         keep_post,        kNotDeleted,       kPost)       \
  ROW(kKeepAndMute,  keep_and_mute,    kNotDeleted,       kPost)       \
  ROW(kBlackOut,     black_out_name,   kAnyState,         kPost)       \
  ROW(kPin,          pin_thread,       kThreadNotDeleted, kThread)     \
  ROW(kUnpin,        unpin_thread,     kThreadNotDeleted, kThread)     \
  ROW(kKeepForGood,  keep_for_good,    kThreadNotDeleted, kThread)     \
  ROW(kStopKeeping,  stop_keeping,     kThreadNotDeleted, kThread)     \
  ROW(kLock,         lock_thread,      kThreadNotDeleted, kThread)     \
  ROW(kUnlock,       unlock_thread,    kThreadNotDeleted, kThread)     \
  ROW(kSpoiler,      cover_files,      kNotDeleted,       kPost)       \
  ROW(kUnspoiler,    uncover_files,    kNotDeleted,       kPost)       \
  ROW(kDeleteFile,   delete_files,     kAnyState,         kPost)       \
  ROW(kRestoreFile,  restore_files,    kNotDeleted,       kPost)       \
  ROW(kPurgeFile,    purge_files,      kAnyState,         kPost)       \
  ROW(kBlockFile,    block_files,      kAnyState,         kPost)       \
  ROW(kWarn,         warn_author,      kAuthor,           kPost)       \
  ROW(kBan,          ban_author,       kAuthor,           kItsOwnActs) \
  ROW(kDeleteAndBan, delete_and_ban,   kAuthor,           kItsOwnActs) \
  ROW(kClearAuthor,  clear_author,     kAuthor,           kPost)

namespace breakroom {

BREAKROOM_NAMED_ENUM(Act, BREAKROOM_POST_ACTS(BREAKROOM_ENUMERATOR)
  kMissAuthor, kHide, kApprove, kReject, kBanEverywhere, kLiftBan, kDenyAppeal,
  kAddBoard, kChangeBoard, kSlowBoard, kStopBoard, kFreeBoard, kCloseSite, kOpenSite,
  kRenameBoard, kRemoveBoard, kMoveAway, kMoveHere,
  kAddDomain, kRemoveDomain, kDismissDomain, kImportDomains, kChangeCompany,
  kMakeInvites, kRevokeInvites, kAddFilter, kRemoveFilter,
  kOpenSeat, kTakeSeat, kRemoveSeat, kMakeAdmin, kMakeModerator, kMakeMember, kResetTotp)
// clang-format on

}  // namespace breakroom
