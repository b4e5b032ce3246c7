// A file's way from a form into the store.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "lib/media/rows.h"
#include "lib/media/store.h"
#include "lib/site/site.h"

namespace breakroom::media {

inline constexpr int kMaxFiles = 4;

// Each step refuses with `disk_full` when there is no room.
class Upload {
 public:
  // Saves the bytes, or refuses if they are too many. `shown_name` is for refusals alone.
  Upload(const Config& config, std::string shown_name, std::istream& bytes);

  const std::string& shown_name() const { return shown_name_; }
  const std::string& input_hash() const { return input_hash_; }

  // Runs the helper. Slow: call it outside any transaction.
  void prepare(const Config& config, bool mute, bool spoiler);

  // After `prepare`: what `likeness` gives for this file once it is stored.
  std::string likeness() const;

  // After `prepare`: the file is durable when this returns, and safe from housekeeping while the
  // transaction lasts.
  void attach(db::Tx& tx, const std::string& board, const Owner& owner, int position);

 private:
  Store store_;
  std::string shown_name_;
  JobFolder job_;
  std::string input_hash_;
  File file_;
};

// The same for each upload of one original, and computed from what is stored of it.
std::string likeness(const File& file, const files::Path& thumb);

}  // namespace breakroom::media
