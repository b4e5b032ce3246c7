// The media directory, which all hosts share. docs/architecture.md draws it.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "lib/base/files/files.h"

namespace breakroom::media {

class Store {
 public:
  explicit Store(files::Path root) : root_(std::move(root)) {}

  void create() const;

  // What the board's readers may fetch.
  files::Path served(const std::string& board) const { return root_ / "boards" / board; }
  // Files of posts that are pending, hidden or deleted but can be restored.
  files::Path withheld() const { return root_ / "withheld"; }
  // Videos that wait for conversion.
  files::Path sources() const { return root_ / "sources"; }
  // Uploads that their posters are looking at.
  files::Path stash() const { return root_ / "stash"; }
  files::Path jobs() const { return root_ / "jobs"; }
  const files::Path& root() const { return root_; }

  // nginx serves a board's files by itself while public/ has a link to them. Without the link it
  // asks a worker, so a missing link is slower but never wrong.
  void link_public_boards(const std::set<std::string>& boards) const;

  // A renamed board stays in its folder, and its new name is a link to that. So no file moves, and
  // both names work while the renaming commits.
  void add_name(const std::string& board, const std::string& new_name) const;
  // Drops the link that a removed board, or a failed renaming, left in a new board's way.
  void free_name(const std::string& name) const;

 private:
  files::Path root_;
};

// Runs the action, and turns a full disk into the refusal `disk_full`.
void refusing_when_full(const std::function<void()>& action);

// Makes a finished file fit to serve, and its bytes durable.
void seal_file(const files::Path& path);

// Moves sealed files into one folder of the store, durably. Each comes with its name there.
void place_files(const std::vector<std::pair<files::Path, std::string>>& files,
                 const files::Path& folder);
void place_file(const files::Path& from, const files::Path& to);

// A folder for one file's way through the helper, removed with this object. It stays locked
// meanwhile, which tells housekeeping that it is in flight.
class JobFolder {
 public:
  explicit JobFolder(const Store& store);
  JobFolder(JobFolder&& other) noexcept;
  JobFolder& operator=(JobFolder&&) = delete;
  ~JobFolder();

  const files::Path& path() const { return path_; }

 private:
  files::Path path_;
  files::Descriptor lock_;
};

}  // namespace breakroom::media
