// How a poster id looks to readers: as a colour and a word.
#pragma once

#include <string>
#include <string_view>

#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

inline constexpr int kPosterColours = 8;
inline constexpr int kPosterWords = 100;

// Each counts from 0.
struct PosterLook {
  int colour;
  int word;

  friend auto operator<=>(const PosterLook&, const PosterLook&) = default;  // NOLINT(*-use-nullptr)
};

PosterLook look_of(std::string_view poster_id);

// A random id that looks like no other in the thread, while there are looks to spare. It is not a
// keyed hash, so that no id can link a post once its authorship is erased.
std::string new_poster_id(ReadTx& tx, ThreadId thread);

}  // namespace breakroom::posts
