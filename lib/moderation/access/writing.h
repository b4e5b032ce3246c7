// Who may post, vote, report and invite.
#pragma once

#include "lib/forum/posts/threads.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::access {

// Refuses a member who may not read the board, or is banned from it.
sanctions::Status require_participant(ReadTx& tx, const Member& member, const Board& board);

// Refuses unless the member may put the staff's mark on a post there.
void require_staff_of(ReadTx& tx, const Member& member, const Board& board);

// A post with the staff's mark passes a read-only board and a lock.
void require_writable(const Board& board, bool by_staff);
// Refuses a thread that is gone, archived or locked.
const posts::ThreadStatus& require_unlocked(const std::optional<posts::ThreadStatus>& thread,
                                            bool by_staff);
// Refuses a thread that is gone, archived, locked or full.
void require_room(const Board& board, const std::optional<posts::ThreadStatus>& thread,
                  bool by_staff);

// Refuses a member who has no company.
const std::string& company_of(const Member& member);
// Returns true if the member has a company, and that is large enough to hide in.
bool has_badge(ReadTx& tx, const Member& member);
// Refuses unless the badge names the member's company, and `has_badge`.
void require_badge(ReadTx& tx, const Member& member, const std::string& badge);

// One mailbox can recover any number of accounts, so those get nothing that is counted for each
// person until they prove a mailbox.
bool is_counted(const Member& member);
// Whoever holds five accounts can read a colleague's answer to a pay poll, and a member could
// invite themselves. A mailbox of its own makes such an account anyone's equal.
bool may_answer_with_number(const Member& member);

// No ban can follow a mailbox, since a thief could run the same test. So an account that may be
// escaping one has its posts held wherever anyone is banned. So has one of a flood of accounts on a
// mailbox, for as long as it lives on as a recovered one.
bool must_hold_posts(ReadTx& tx, const Member& member, const Board& board);

// Returns true if the account is at least that old, is the first on its mailbox, or the site has no
// waiting periods.
bool has_waited(const Context& context, const Member& member, Days days);

}  // namespace breakroom::access
