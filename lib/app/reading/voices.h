// What a cached page cannot tell one member about a thread: what they have done there, and what
// they can do.
#pragma once

#include <map>

#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::reading {

enum class Extent {
  kPreview,  // The posts that a board's page has of a thread.
  kWhole,
};

inline constexpr int kPreviewPosts = 5;

struct Voice {
  ThreadAddress thread;
  PostNumber last_post;
  bool has_voted = false;
  bool is_opener = false;
  bool may_pin = false;
  std::optional<PostNumber> pinned_reply;
  std::optional<PostNumber> starts_after;  // The last post on which they have no voice.
  std::map<PostNumber, int> agreed;        // With each post's version.
};

// Leaves out a thread that does not show. The caller has checked that the member may read them.
std::vector<Voice> read_voices(ReadTx& tx, const Member& member,
                               const std::vector<ThreadAddress>& threads, Extent extent);

}  // namespace breakroom::reading
