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
  std::vector<Post> context;             // Only the queue has it.
  std::vector<reports::Report> reports;  // Those that a decision closes: see reports::reports_of.
  reports::Tally tally;
  std::vector<sanctions::Sanction> sanctions;  // Only sanctions in force are listed.
  std::vector<std::string> blocked_files;
  std::string seen;
  posts::Pin pin;  // Its thread's. Only `read_cases` gives it.
};

// Refuses with `not_found` unless one of the posts exists.
std::vector<Case> read_cases(ReadTx& tx, const Staff& staff, const std::vector<PostRef>& refs);

Paged<std::string> read_report_notes(ReadTx& tx, const Staff& staff, const PostRef& ref, int page);

struct HeldPost {
  posts::PendingPost pending;
  std::vector<media::File> files;
};

struct Queue {
  Paged<Case> reported;
  Paged<HeldPost> held;
  std::int64_t open_appeals = 0;
};

enum class QueueList { kReported, kHeld };

// Reads a page of one list, and counts both. The first held posts also come with the first page of
// reported ones.
Queue read_queue(ReadTx& tx, const Staff& staff, QueueList list, const PageRequest& wanted);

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

// Posts that are deleted or have a deleted file, and can still be restored, the newest first.
Paged<Case> read_deleted(ReadTx& tx, const Staff& staff, int page);

// A ban from the site that was given on another's board comes without its board and post.
struct ListedBan : sanctions::Sanction {
  std::string seen;
};
Paged<ListedBan> read_bans(ReadTx& tx, const Staff& staff, const PageRequest& wanted);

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
