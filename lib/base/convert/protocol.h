// What the worker and the helper say to each other. The request is the helper's one argument, the
// job's folder is its working directory, and the reply is its standard output.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lib/base/convert/cause.h"
#include "lib/base/convert/convert.h"

namespace breakroom::convert {

// The helper's exit code when the host is at fault: it has no Landlock, seccomp or FFmpeg.
inline constexpr int kExitUnfitHost = 78;

// ImageMagick's policy, which the helper writes into the job's folder.
inline constexpr const char* kPolicy = "policy.xml";

inline constexpr int kThumbSide = 200;  // In CSS pixels.

struct Request {
  MediaLimits limits;
  bool mute = false;
  bool finish = false;  // The input is a pending video.
  FileRetouch retouch;
};

using Reply = std::variant<Result, Cause>;

std::string write_request(const Request& request);
Request read_request(const std::string& text);

std::string write_reply(const Reply& reply);

// The helper has read a stranger's file, so nothing that it says is trusted. Whatever is not a
// cause or a plausible result reads as Cause::kHelperFailed. A finished video's result is empty.
Reply read_reply(const std::string& text, const Request& request);

// The whole environment of the helper, and of each program that it runs.
std::vector<std::string> helper_environment();

}  // namespace breakroom::convert
