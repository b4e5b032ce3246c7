// Holds an upload while its poster looks at it, since a page without the script cannot hold a file.
// It is sealed with a key that takes the owner's author key and a handle, which only their page
// has.
#pragma once

#include "lib/forum/media/upload.h"
#include "lib/store/crypto/author_key.h"

namespace breakroom::media {

inline constexpr Minutes kStashTime{30};

class Stash {
 public:
  Stash(const Context& context, const crypto::AuthorKey& owner, const Secret& handle);

  // Prepares the upload, and stores both the original and what shows it. Slow.
  void save(Upload& upload) const;

  // These give nothing once the stash has expired or is erased, or for another's handle.
  std::optional<Upload> original(const std::string& shown_name) const;
  std::optional<Picture> picture(int page) const;  // From 1.

  void erase() const;

 private:
  files::Path path_of_picture(int page) const;

  const Config& config_;
  crypto::Keys keys_;
  files::Path original_;
};

void expire_stashes(const Store& store);

}  // namespace breakroom::media
