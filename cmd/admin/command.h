// One run of the admin command.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/app/acts/acts.h"
#include "lib/forum/media/store.h"
#include "lib/moderation/access/moderating.h"
#include "lib/store/context.h"

namespace breakroom::admin {

// What was typed, by the names in the table of commands.
using Arguments = std::map<std::string, std::vector<std::string>>;

class Call {
 public:
  Call(files::Path config_path, Arguments arguments);

  bool has(const std::string& name) const { return arguments_.contains(name); }
  std::string text(const std::string& name) const;
  std::vector<std::string> texts(const std::string& name) const;
  std::optional<int> number(const std::string& name, int least, int most) const;

  // These look up the argument `name`, or LOGIN, and refuse an unknown post, board or login.
  std::string post(const std::string& name = "POST");
  Board board(const std::string& name);
  AccountId account();

  const files::Path& config_path() const { return config_path_; }
  const Config& config();
  // Call this before `config` to get a warning for the removed key, in place of an error.
  void overlook_removed_key();
  media::Store store() { return media::Store(config().paths.media); }
  db::Connection& db();
  Context context();
  Context context_without_keys();  // Works while the key file is away.

  // Performs an act of staff as the operator.
  acts::Outcome perform(const acts::Act& act, std::vector<Fields::Entry> fields);
  void print(const acts::Outcome& outcome);  // Prints its receipt.

  // Root becomes the owner of the key file's folder, so that the site can read what we write.
  void become_site_user();

 private:
  files::Path config_path_;
  Arguments arguments_;
  std::optional<Config> config_;
  std::optional<db::Connection> connection_;
  std::optional<crypto::KeyFile> key_file_;
  crypto::Keys no_keys_;
  Clock clock_;
};

struct Option {
  enum class Kind { kRequired, kOptional, kFlag, kRepeated, kFile };  // A file gives its bytes.

  const char* name;  // With dashes, or in capitals for a positional one.
  const char* help;
  Kind kind = Kind::kOptional;
};

struct Command {
  std::string words;
  const char* help;
  void (*run)(Call&);
  std::vector<Option> options;
  bool stays_root = false;
};

const std::vector<Command>& commands();

// Shows how far long work has come, on standard error.
void show_progress(const char* what, std::int64_t done, std::int64_t total);

inline Staff host_operator() {
  return Staff::host_operator();
}

}  // namespace breakroom::admin
