// Bringing a post before the moderators.
#pragma once

#include "lib/app/transaction.h"
#include "lib/forum/posts/address.h"
#include "lib/moderation/reports.h"

namespace breakroom::actions {

// Enough reports from established members hide the post.
void report_post(const Context& context, const Member& member, const PostRef& post,
                 const reports::Report& report);

// For anyone. Refuses a missing post only on a public board: of any other, an outsider learns
// nothing.
void request_takedown(const Context& context, const PostRef& post, std::string_view note);

// For a takedown alone, since it asks for no right. An unknown file gives a post that cannot exist
// on the file's board, so that it is answered as any missing post is.
PostRef post_of_file(const Context& context, const PastedFile& file);

// A step of other actions. The post is locked.
void hide_if_reported(Transaction& tx, const PostId& key);

}  // namespace breakroom::actions
