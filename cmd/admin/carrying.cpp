#include "cmd/admin/carrying.h"

#include <iostream>

#include "lib/site/backup/directory.h"
#include "lib/site/backup/erasures_file.h"

namespace breakroom::admin {
namespace {

std::optional<carry_over::State> state_in(const files::Path& folder, const crypto::Keys& keys) {
  const auto text = backup::read_erasures(folder, keys);
  return text ? std::optional(carry_over::from_text(*text)) : std::nullopt;
}

// The newest comes first. For a backup that was renamed, they are all that lie beside it.
std::vector<files::Path> backups_after(const files::Path& folder) {
  std::vector<files::Path> later;
  try {
    auto entries = backup::list(folder.parent_path());
    for (; !entries.empty() && entries.back().folder != folder; entries.pop_back())
      later.push_back(entries.back().folder);
  } catch (const std::system_error& error) {
    std::cout << "Cannot look for later backups in " << folder.parent_path().string() << ": "
              << error.code().message() << ".\n";
  }
  return later;
}

void say_counts(const std::string& source, const carry_over::Counts& counts) {
  std::string lines;
  for (const auto& [what, count] :
       {std::pair{"accounts erased", counts.accounts},
        {"posts unlinked from their authors", counts.unlinked_posts},
        {"posts erased", counts.erased_posts},
        {"posts deleted, which staff can restore", counts.deleted_posts},
        {"posts given their later text", counts.rewritten_posts},
        {"files erased", counts.erased_files},
        {"files deleted, which staff can restore", counts.deleted_files},
        {"waiting posts dropped or changed", counts.waiting_posts}}) {
    if (count > 0) lines += std::string("  ") + what + ": " + std::to_string(count) + '\n';
  }
  std::cout << "Carried over from " << source << (lines.empty() ? ": nothing to erase.\n" : ":\n")
            << lines;
}

}  // namespace

Carrying::Carrying(Call& call, files::Path backup, const crypto::Keys& keys)
    : backup_(std::move(backup)), is_as_it_was_(call.has("--as-it-was")) {
  if (!call.has("--erasures-from")) return;
  db::Connection live(call.text("--erasures-from"), db::Connection::Use::kBatch);
  try {
    live_ = {"the last database", carry_over::read_live({call.config(), keys, live, Clock()})};
  } catch (const std::exception& error) {
    throw std::runtime_error(
        std::string("nothing was restored, since --erasures-from cannot be read: ")
            .append(error.what()));
  }
}

std::optional<Carrying::Source> Carrying::find_later_backup(const Context& context) const {
  // Without the slash or the dots that it may have been typed with. A link's name is the backup's.
  files::Path own = backup_.lexically_normal();
  if (!own.has_filename()) own = own.parent_path();
  const std::vector<files::Path> later = backups_after(own);
  if (later.empty()) return std::nullopt;
  const auto own_state = state_in(own, context.keys);
  for (const files::Path& folder : later) {
    const std::string name = folder.filename();
    std::optional<carry_over::State> state;
    std::string fault = "it is from before the upgrade, and has no list of erasures";
    try {
      state = state_in(folder, context.keys);
    } catch (const std::exception& error) {
      fault = error.what();
    }
    // An earlier text must never replace a later one, whatever the folders are called.
    if (state && own_state && state->as_of <= own_state->as_of) continue;
    if (state && query(context, carry_over::can_follow, *state))
      return Source{"the backup " + name, std::move(*state)};
    if (state) fault = "it is not of a later state of this site, since that has had fewer posts";
    std::cout << "Passed over the backup " << name << ": " << fault << ".\n";
  }
  return std::nullopt;
}

void Carrying::finish(const Context& context) const {
  const std::optional<Source> found = live_ ? std::nullopt : find_later_backup(context);
  const std::optional<Source>& source = live_ ? live_ : found;
  if (!source) {
    std::cout << "Nothing was carried over, since no later backup of this site could be read "
                 "beside this one. Whatever was erased since it was made is back.\n";
  } else if (is_as_it_was_) {
    carry_over::skip_used_ids(context, source->state);
    std::cout << "Whatever was erased since the backup is back. New posts take numbers after those "
              << "in " << source->name << ".\n";
  } else {
    say_counts(source->name, carry_over::apply(context, source->state));
  }
}

}  // namespace breakroom::admin
