// A file's way from a form into the store.
#pragma once

#include <iosfwd>
#include <string>

#include "lib/base/convert/retouch.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/store.h"
#include "lib/store/transaction.h"

namespace breakroom::media {

inline constexpr int kMaxFiles = 4;
inline constexpr int kMaxDescription = 1000;

struct Picture {
  std::string type;  // A MIME type, such as image/png.
  std::string bytes;
};

// What its poster has chosen for a file.
struct FileOptions {
  convert::FileRetouch retouch;
  std::string description;
  bool mute = false;
  bool spoiler = false;
};

// Each step refuses with `disk_full` when there is no room.
class Upload {
 public:
  // Saves the bytes, or refuses if they are too many. `shown_name` is for refusals alone.
  Upload(const Config& config, std::string shown_name, std::istream& bytes);

  const std::string& shown_name() const { return shown_name_; }
  const std::string& input_hash() const { return input_hash_; }
  files::Path input_path() const;  // `prepare` removes it.

  // Runs the helper. Slow: call it outside any transaction.
  void prepare(const Config& config, const FileOptions& options = {});

  // After `prepare`. The pictures are a document's pages or the file that would be served, or else
  // the thumbnail of a video or of a picture of over 30 MB.
  const File& file() const { return file_; }
  std::vector<Picture> pictures() const;

  // After `prepare`: returns the upload's hash, then its likeness as `fingerprints_of` gives it.
  std::vector<std::string> fingerprints() const;

  // After `prepare`: the file is durable when this returns, and safe from housekeeping while the
  // transaction lasts.
  void attach(WriteTx& tx, const std::string& board, const Owner& owner, int position);

 private:
  std::vector<files::Path> outputs() const;  // In the order of `file_names`.

  Store store_;
  std::string shown_name_;
  JobFolder job_;
  std::string input_hash_;
  File file_;
};

// Two documents may share a page, such as a blank one, so no page tells which document it is.
enum class Pages { kAsWhole, kEachToo };

// What a block knows a stored file by: its likeness, which is the same for each upload of one
// original, and the hash of each copy that the site serves. Empty if the store has lost the file.
std::vector<std::string> fingerprints_of(WriteTx& tx, const Store& store, const std::string& board,
                                         const File& file, Pages which = Pages::kAsWhole);

}  // namespace breakroom::media
