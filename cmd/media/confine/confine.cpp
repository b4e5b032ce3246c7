#include "cmd/media/confine/confine.h"

#include <linux/capability.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>

#include "cmd/media/confine/file_rules.h"
#include "cmd/media/confine/syscall_rules.h"
#include "lib/base/files/descriptor.h"
#include "lib/base/process/process.h"

namespace breakroom::media {
namespace {

using convert::Cause;
using files::checked;

void lower_limit(int resource, std::int64_t most) {
  rlimit limit{};
  checked(getrlimit(resource, &limit), "getrlimit");
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, static_cast<rlim_t>(most));
  checked(setrlimit(resource, &limit), "setrlimit");
}

// With no_new_privs set, not even root gets them back by running a program.
void drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  // A hardened systemd unit may forbid capset, and leaves nothing to drop.
  auto held = none;
  checked(syscall(SYS_capget, &header, held.data()), "capget");
  if (std::ranges::all_of(held, [](const auto& sets) { return sets.permitted == 0; })) return;
  checked(syscall(SYS_capset, &header, none.data()), "capset");
}

void confine(const convert::Request& request) {
  checked(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  // The helper yields to the workers, but not so far that a busy host starves it past its time.
  // A conversion also yields to uploads, whose posters wait.
  setpriority(PRIO_PROCESS, 0, request.finish ? 10 : 5);
  lower_limit(RLIMIT_AS, request.limits.helper_megabytes << 20);
  lower_limit(RLIMIT_FSIZE, request.limits.output_megabytes << 20);
  lower_limit(RLIMIT_NOFILE, 64);
  lower_limit(RLIMIT_CORE, 0);  // A core dump would hold the upload.
  std::signal(SIGXFSZ, SIG_IGN);
  restrict_files();
  drop_capabilities();
  restrict_syscalls();
}

int work_confined(const convert::Request& request,
                  const std::function<convert::Result(const convert::Request&)>& work) {
  convert::Reply reply;
  try {
    confine(request);
    reply = work(request);
  } catch (const Refused& refused) {
    reply = refused.cause;
  } catch (const std::bad_alloc&) {
    reply = Cause::kMemory;
  } catch (const std::system_error& error) {
    const int number = error.code().value();
    if (number == ENOSPC || number == EDQUOT) {
      reply = Cause::kDiskFull;
    } else if (number == EFBIG) {
      reply = Cause::kOutputBytes;
    } else if (number == ENOMEM) {
      reply = Cause::kMemory;
    } else {
      std::cerr << error.what() << '\n';
      return convert::kExitUnfitHost;
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    reply = Cause::kBroken;
  }
  std::cout << convert::write_reply(reply) << std::flush;
  return 0;
}

// This process never reads the upload and the child cannot signal it, so it is sure to be there
// when the worker dies, which shows as an error on the reply's pipe.
int watch(pid_t child) {
  const files::Descriptor handle(checked(syscall(SYS_pidfd_open, child, 0), "pidfd_open"));
  std::array<pollfd, 2> events{{{handle.fd(), POLLIN, 0}, {STDOUT_FILENO, 0, 0}}};
  TEMP_FAILURE_RETRY(poll(events.data(), events.size(), -1));
  if (events[1].revents != 0) kill(-getpid(), SIGKILL);
  return wait_for(child);
}

}  // namespace

int serve(const char* request,
          const std::function<convert::Result(const convert::Request&)>& work) {
  const convert::Request parsed = convert::read_request(request);
  const pid_t child = checked(fork(), "fork");
  // Skipping the libraries' destructors saves the poster some milliseconds.
  if (child == 0) _exit(work_confined(parsed, work));
  return watch(child);
}

}  // namespace breakroom::media
