#include "cmd/media/confine/syscall_rules.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>

#include <cerrno>
#include <memory>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

namespace breakroom::media {
namespace {

// A name that this architecture lacks is skipped.
constexpr const char* kHarmless = R"(
  read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe2 poll ppoll
  fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
  brk mmap munmap mremap mprotect madvise
  futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity
  rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
  clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
  getpid gettid getuid geteuid getgid getegid getrandom sysinfo
  execve wait4 exit exit_group
)";

void require(int result) {
  if (result < 0) throw std::system_error(-result, std::generic_category(), "seccomp");
}

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp bits_are(unsigned index, scmp_datum_t mask, scmp_datum_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

}  // namespace

void restrict_syscalls() {
  // ENOSYS also makes the C library fall back from clone3, whose flags a filter cannot see.
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                      seccomp_release);
  if (!filter) require(-EINVAL);
  const auto allow = [&](const std::string& name, const std::vector<scmp_arg_cmp>& when = {}) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    if (number < 0) return;
    require(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, number, when.size(), when.data()));
  };

  std::istringstream names(kHarmless);
  for (std::string name; names >> name;) allow(name);

  // Landlock's first versions miss a truncation by an open that does not ask to write.
  allow("openat", {bits_are(2, O_TRUNC, 0)});
  allow("openat", {bits_are(2, O_ACCMODE, O_WRONLY)});
  allow("openat", {bits_are(2, O_ACCMODE, O_RDWR)});
  // Not F_SETOWN, which is a way to signal another process.
  for (const int command : {F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC}) {
    allow("fcntl", {argument_is(1, command)});
  }
  allow("prlimit64", {argument_is(0, 0), argument_is(2, 0)});  // Reading its own limits.
  constexpr scmp_datum_t kEscapes = CLONE_PARENT | CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID |
                                    CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  allow("clone", {bits_are(0, kEscapes, 0)});
  require(seccomp_load(filter.get()));
}

}  // namespace breakroom::media
