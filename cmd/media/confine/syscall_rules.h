#pragma once

namespace breakroom::media {

// Leaves this process and its children the system calls that a converter needs. Any other fails
// with ENOSYS: so there are no sockets, signals, tracing, changes to a file's mode or owner, or
// ways out of the process group. Throws std::system_error if the kernel has no seccomp.
void restrict_syscalls();

}  // namespace breakroom::media
