// A look at a file before it is posted. Both steps run the media helper, and so are slow.
#pragma once

#include "lib/forum/media/upload.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::actions {

// Prepares the upload as a post would, and stores nothing.
void look_at_file(const Context& context, const Member& member, const PostRef& place,
                  media::Upload& upload, const convert::FileRetouch& retouch);

// Prepares the upload, saves it for a later post and returns a handle: see lib/forum/media/stash.h.
Secret stash_file(const Context& context, const Member& member, const PostRef& place,
                  media::Upload& upload);

}  // namespace breakroom::actions
