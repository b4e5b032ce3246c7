// The steps that several acts share.
#pragma once

#include "lib/app/acts/acting.h"
#include "lib/moderation/sanctions.h"

namespace breakroom::acts {

std::string checked_reason(const Fields& fields, Need need);
void delete_post(Acting& acting, const LockedPost& post, const std::string& reason);
void undo_by_deleting(Acting& acting, const PostId& post);

// Reads the fields `reason`, `days` and `everywhere`.
sanctions::Terms ban_terms(const Fields& fields);

// Does nothing if a ban for the same post covers these terms, and replaces one that they cover.
// Any other stays beside the new one.
void ban(Acting& acting, const crypto::Tag& author, const sanctions::Offence& offence,
         const sanctions::Terms& terms);

}  // namespace breakroom::acts
