// The address of a thread or a post, as people paste it.
#pragma once

#include <optional>

#include "lib/forum/posts/reference.h"

namespace breakroom {

struct PastedAddress {
  PostRef ref;  // It is the opening post, unless the address names another.
  bool names_post = false;

  // Takes what PostRef::parse does, any page of the thread, an address without its scheme, one
  // among other words, and one inside another link. Refuses with `bad_post_name`.
  static PastedAddress parse(std::string_view pasted);
};

// The address of a post's file or thumbnail.
struct PastedFile {
  BoardName board;
  std::string name;  // Its random part.
};

std::optional<PastedFile> file_in_address(std::string_view pasted);

}  // namespace breakroom
