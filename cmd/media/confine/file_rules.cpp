#include "cmd/media/confine/file_rules.h"

#include <linux/landlock.h>
#include <sys/syscall.h>

#include <cstdint>

#include "cmd/media/confine/confine.h"
#include "lib/base/files/descriptor.h"

namespace breakroom::media {
namespace {

using files::checked;
using files::Descriptor;

constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t kWrite = kRead | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr std::uint64_t kRun = kRead | LANDLOCK_ACCESS_FS_EXECUTE;

// All rights of Landlock's first version. What later ones add, the system call filter covers.
constexpr std::uint64_t kEveryRight = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;

void allow(const Descriptor& rules, const Descriptor& target, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{rights, target.fd()};
  checked(syscall(SYS_landlock_add_rule, rules.fd(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          "landlock_add_rule");
}

void allow_if_present(const Descriptor& rules, const char* path, std::uint64_t rights) {
  const Descriptor target(open(path, O_PATH | O_CLOEXEC));
  if (target.fd() >= 0) allow(rules, target, rights);
}

}  // namespace

void restrict_files() {
  const landlock_ruleset_attr handled{kEveryRight};
  const Descriptor rules(
      checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock"));
  for (const char* folder : {"/usr/lib", "/usr/lib64", "/lib", "/lib64"}) {
    allow_if_present(rules, folder, kRun | LANDLOCK_ACCESS_FS_READ_DIR);
  }
  // A PDF may name a font or an encoding that it does not bring along.
  for (const char* folder : {"/etc/fonts", "/usr/share/fontconfig", "/usr/share/fonts",
                             "/usr/share/poppler", "/var/cache/fontconfig"}) {
    allow_if_present(rules, folder, kRead | LANDLOCK_ACCESS_FS_READ_DIR);
  }
  allow_if_present(rules, kFfmpeg, kRun);
  allow_if_present(rules, kFfprobe, kRun);
  allow_if_present(rules, "/etc/ld.so.cache", kRead);
  allow_if_present(rules, "/dev/null", kWrite);
  allow_if_present(rules, ".", kRead);
  // A fixed set of files makes the limit on each one a limit on the whole.
  for (const char* name : {convert::kOutput, convert::kThumb, convert::kPolicy}) {
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    allow(rules, Descriptor(checked(open(name, flags, 0666), name)), kWrite);
  }
  checked(syscall(SYS_landlock_restrict_self, rules.fd(), 0), "landlock_restrict_self");
}

}  // namespace breakroom::media
