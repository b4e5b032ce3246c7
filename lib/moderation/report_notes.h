// The notes of reports, for a restore: a black out takes a name from them too.
#pragma once

#include <map>

#include "lib/forum/posts/lock.h"

namespace breakroom::reports {

using Notes = std::map<std::int64_t, std::string>;  // By the id of the report, open or closed.

// Leaves out the reports that have no note, and the posts that then have none.
std::map<PostId, Notes> read_notes(ReadTx& tx, const std::vector<PostId>& posts);

// A report of the post that is not in `notes` loses its note.
void replace_notes(WriteTx& tx, const LockedPost& post, const Notes& notes);

}  // namespace breakroom::reports
