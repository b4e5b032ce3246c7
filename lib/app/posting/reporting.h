// Bringing a post before the moderators.
#pragma once

#include "lib/forum/posts/lock.h"
#include "lib/forum/posts/pasted.h"
#include "lib/moderation/access/reading.h"
#include "lib/moderation/reports.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

struct Reported {
  PostRef post;  // Where it is now.
  bool is_hidden = false;
  bool is_unattended = false;  // Its board has no moderator.
};

// Enough reports from established members hide the post.
Reported report_post(const Context& context, const Member& member, const PostRef& post,
                     const reports::Report& report);

// Anyone may ask, even about a post that reports have hidden. Refuses a missing post only on a
// public board: of any other, an outsider learns nothing.
void request_takedown(const Context& context, const PostRef& post, std::string_view note);

// Only a takedown may use this, since it asks for no right. An unknown file gives a post that
// cannot exist on the file's board, so that it is treated as any missing post is.
PostRef post_of_file(const Context& context, const PastedFile& file);

// A step of other actions. Returns true if it hid the post.
bool hide_if_reported(WriteTx& tx, const LockedPost& post);
}  // namespace breakroom::actions
