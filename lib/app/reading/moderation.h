// What staff see of the boards that they moderate.
#pragma once

#include "lib/app/reading/forms.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/posts/pending.h"
#include "lib/forum/posts/pinned_replies.h"
#include "lib/moderation/access/moderating.h"
#include "lib/moderation/reports.h"

namespace breakroom::reading {

// A post with all that staff decide by. Here and below, `seen` is for the forms: see acts::seen.
struct Case {
  Post post;
  std::vector<Post> context;  // Only the queue has it.
  std::vector<reports::Report> reports;
  std::vector<sanctions::Sanction> sanctions;  // Only sanctions in force are listed.
  std::vector<std::string> blocked_files;
  std::string seen;
  posts::Pin pin;  // Its thread's. Only `read_cases` gives it.
};

// Refuses with `not_found` unless one of the posts exists.
std::vector<Case> read_cases(ReadTx& tx, const Staff& staff, const std::vector<PostRef>& refs);

struct HeldPost {
  posts::PendingPost pending;
  std::vector<media::File> files;
};

struct Queue {
  std::vector<Case> reported;  // At most a hundred are listed.
  std::int64_t reported_total = 0;
  std::vector<HeldPost> held;
  std::int64_t open_appeals = 0;
};

Queue read_queue(ReadTx& tx, const Staff& staff);

// A board whose reports nobody reads.
struct UnattendedBoard {
  Board board;
  std::int64_t waiting = 0;  // Counts its reported and its held posts.
};

// Only an admin can give it a moderator, so no other staff learn of it.
std::vector<UnattendedBoard> read_unattended(ReadTx& tx, const Staff& staff);

// Returns nothing if no work waits, for them or for nobody. Else the text says nothing of the work,
// and changes when more comes and with each day that it waits.
std::optional<std::string> mark_of_waiting_work(ReadTx& tx, const Staff& staff);

// Posts that are deleted or have a deleted file, and can still be restored. The newest 200.
std::vector<Case> read_deleted(ReadTx& tx, const Staff& staff);

// A ban from the site that was given on another's board comes without its board and post.
struct ListedBan : sanctions::Sanction {
  std::string seen;
};
std::vector<ListedBan> read_bans(ReadTx& tx, const Staff& staff);

// Returns the blocks that `staff` may lift. Admins get all, but with no post of another's board.
std::vector<filters::Block> read_blocks(ReadTx& tx, const Staff& staff);

struct StaffThread {
  Board board;
  ThreadPart part;
  std::string seen;
};
// Reads the part of a thread with that number or else with the post, hidden posts included.
StaffThread read_staff_thread(ReadTx& tx, const Staff& staff, const PostRef& ref,
                              std::optional<int> part);

struct MoveChoice {
  Thread thread;  // It has only its opening post.
  std::vector<std::pair<Board, std::optional<Code>>>
      boards;  // Each with why it cannot take the thread.
};
MoveChoice read_move_choice(ReadTx& tx, const Staff& staff, const PostRef& ref);

// The board of a file that they may see, hidden or not. Refuses with `not_found`.
Board board_of_file(ReadTx& tx, const Staff& staff, const std::string& file_name);

}  // namespace breakroom::reading
