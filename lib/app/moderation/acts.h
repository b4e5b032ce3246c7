// All that staff can do. The log stores an act by its name, and the phrase `act.NAME` words it.
#pragma once

#include "lib/base/enums.h"

// The acts on a published post, which the form at /mod/post takes by name. Each row gives the act,
// its action (see post_action.h), the state that the post must be in, and what the log names.
// clang-format off
#define BREAKROOM_POST_ACTS(ROW)                                       \
  ROW(kDelete,       delete_post,      kAnyState,         kPost)       \
  ROW(kRestore,      restore_post,     kOpensOrInShown,   kPost)       \
  ROW(kPurge,        purge_post,       kAnyState,         kPost)       \
  ROW(kKeep,         keep_post,        kNotDeleted,       kPost)       \
  ROW(kKeepAndMute,  keep_and_mute,    kNotDeleted,       kPost)       \
  ROW(kReopen,       reopen_case,      kNotDeleted,       kPost)       \
  ROW(kBlackOut,     black_out_name,   kAnyState,         kPost)       \
  ROW(kRetitle,      retitle_thread,   kThreadNotDeleted, kThread)     \
  ROW(kPin,          pin_thread,       kThreadNotDeleted, kThread)     \
  ROW(kUnpin,        unpin_thread,     kThreadNotDeleted, kThread)     \
  ROW(kKeepForGood,  keep_for_good,    kThreadNotDeleted, kThread)     \
  ROW(kStopKeeping,  stop_keeping,     kThreadNotDeleted, kThread)     \
  ROW(kLock,         lock_thread,      kThreadNotDeleted, kThread)     \
  ROW(kLockDuplicate, lock_duplicate,   kThreadNotDeleted, kThread)    \
  ROW(kUnlock,       unlock_thread,    kThreadNotDeleted, kThread)     \
  ROW(kSpoiler,      cover_files,      kNotDeleted,       kPost)       \
  ROW(kUnspoiler,    uncover_files,    kNotDeleted,       kPost)       \
  ROW(kDeleteFile,   delete_files,     kAnyState,         kPost)       \
  ROW(kRestoreFile,  restore_files,    kNotDeleted,       kPost)       \
  ROW(kPurgeFile,    purge_files,      kAnyState,         kPost)       \
  ROW(kBlockFile,    block_files,      kAnyState,         kPost)       \
  ROW(kUnblockFile,  unblock_files,    kAnyState,         kPost)       \
  ROW(kWarn,         warn_author,      kAuthor,           kPost)       \
  ROW(kUnwarn,       unwarn_author,    kAnyState,         kPost)       \
  ROW(kBan,          ban_author,       kAuthor,           kItsOwnActs) \
  ROW(kUnban,        unban_author,     kAnyState,         kItsOwnActs) \
  ROW(kDeleteAndBan, delete_and_ban,   kAuthor,           kItsOwnActs) \
  ROW(kRestoreAndUnban, restore_and_unban, kOpensOrInShown, kItsOwnActs) \
  ROW(kClearAuthor,  clear_author,     kAuthor,           kPost)

namespace breakroom {

BREAKROOM_NAMED_ENUM(Act, BREAKROOM_POST_ACTS(BREAKROOM_ENUMERATOR)
  kMissAuthor, kHide, kApprove, kReject, kBanEverywhere, kLiftBan, kDenyAppeal, kLiftBlock,
  kAddBoard, kChangeBoard, kSlowBoard, kStopBoard, kFreeBoard, kCloseSite, kOpenSite,
  kRenameBoard, kRemoveBoard, kMoveAway, kMoveHere,
  kAddDomain, kMoveDomain, kRemoveDomain, kDismissDomain, kImportDomains, kChangeCompany,
  kSetNotice, kClearNotice, kMakeInvites, kRevokeInvites, kAddFilter, kRemoveFilter,
  kOpenSeat, kTakeSeat, kRemoveSeat, kMakeAdmin, kMakeModerator, kMakeMember, kResetTotp)
// clang-format on

}  // namespace breakroom
