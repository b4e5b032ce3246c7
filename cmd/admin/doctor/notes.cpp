// What doctor says of the backups without failing the site: these are the operator's choices.
#include "cmd/admin/doctor/checks.h"
#include "lib/site/backup/directory.h"
#include "lib/site/backup/manifest.h"
#include "lib/site/contacts.h"
#include "lib/site/site_state.h"

namespace breakroom::admin {
namespace {

// From this schema on, the key file does not open who wrote what.
constexpr int kFirstSchemaWithAuthorKeys = 23;

bool opens_authorships(const files::Path& folder) {
  try {
    return backup::Manifest::read(folder).schema < kFirstSchemaWithAuthorKeys;
  } catch (const std::exception&) {
    // A damaged backup may still have its dump. Only later ones have a file of erasures.
    const auto has = [&](const char* name) { return std::filesystem::exists(folder / name); };
    return (has(backup::kDump) || has(backup::kEncryptedDump)) && !has(backup::kErasures);
  }
}

}  // namespace

std::string note_old_backups(Call& call) {
  std::string names;
  for (const backup::Entry& entry : backup::list(call.config().backup.directory)) {
    if (opens_authorships(entry.folder))
      names += (names.empty() ? "" : ", ") + entry.folder.filename().string();
  }
  if (names.empty()) return "none on this host opens who wrote what";
  return "with the key file, these backups from before the upgrade open who wrote what for good, "
         "in later posts too: " +
         names + ". They expire as usual. Delete every other copy of them, and of earlier ones";
}

std::string note_offsite(Call& call) {
  const auto copied = backup::last_offsite_copy(call.config().backup.directory);
  if (!copied) {
    return "no copy of the backups off this host is recorded. The manual's backup.md shows how to "
           "send one each night";
  }
  const std::int64_t hours = Seconds(std::time(nullptr) - *copied) / Hours(1);
  return "the backups were last copied off this host " + std::to_string(hours) + " hours ago" +
         (hours < kStaleBackupHours ? "" : ". Find out why the nightly copy has stopped");
}

std::string note_contacts(Call& call) {
  const auto lacking = contacts::files_without_contact(call.config());
  if (lacking.empty() || !look_up(call.context_without_keys(), site_state::contact).empty())
    return "the contacts page names a contact";
  std::string paths;
  for (const files::Path& file : lacking) paths += (paths.empty() ? "" : " and ") + file.string();
  return "the contacts page names no contact, so nobody can reach you. Give one at " +
         call.config().site.url +
         "/admin/setup, or put a mail address, a link or a phone number in " + paths;
}

}  // namespace breakroom::admin
