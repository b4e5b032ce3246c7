// Bringing a post before the moderators.
#pragma once

#include "lib/actions/transaction.h"
#include "lib/reports/reports.h"

namespace breakroom::actions {

// Enough reports from established members hide the post.
void report_post(const Context& context, const Member& member, const PostRef& post,
                 const reports::Report& report);

// For anyone. Refuses a missing post only on a public board: of any other, an outsider learns
// nothing.
void request_takedown(const Context& context, const PostRef& post, std::string_view note);

// A step of other actions. The post is locked.
void hide_if_reported(Transaction& tx, const PostKey& key);

}  // namespace breakroom::actions
