// What staff see of the boards that they moderate.
#pragma once

#include "lib/app/reading/posts.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/moderating.h"
#include "lib/moderation/reports.h"

namespace breakroom::reading {

struct ReportedPost {
  Post post;
  std::vector<Post> context;
  std::vector<reports::Report> reports;
};

struct HeldPost {
  posts::PendingPost pending;
  std::vector<media::File> files;
};

struct Queue {
  std::vector<ReportedPost> reported;  // The first hundred.
  std::int64_t reported_total = 0;
  std::vector<HeldPost> held;
  std::int64_t open_appeals = 0;
  std::vector<sanctions::Sanction> sanctions;  // In force, for the reported posts.
};

Queue read_queue(const Context& context, db::Tx& tx, const Staff& staff);

// Nothing if no work waits. Else a text that says nothing of it, and changes when more comes and
// with each day that it waits.
std::optional<std::string> mark_of_waiting_work(const Context& context, db::Tx& tx,
                                                const Staff& staff);

// Posts that are deleted or have a deleted file, and can still be restored. The newest 200.
std::vector<Post> read_deleted(db::Tx& tx, const Staff& staff);

// A ban from the site that was given on another's board comes without its board and post.
std::vector<sanctions::Sanction> read_bans(db::Tx& tx, const Staff& staff, Time now);

// The board of a file that they may see, hidden or not. Refuses with `not_found`.
Board board_of_file(const Context& context, db::Tx& tx, const Staff& staff,
                    const std::string& file_name);

}  // namespace breakroom::reading
