#pragma once

namespace breakroom::media {

// Creates the job's output, thumbnail and policy files, empty. From then on this process and its
// children can write only those, create and remove nothing, and read only the working directory,
// the system's libraries and fonts, and FFmpeg. Throws std::system_error if the kernel has no
// Landlock.
void restrict_files();

}  // namespace breakroom::media
