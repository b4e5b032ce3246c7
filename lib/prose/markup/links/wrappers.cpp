#include "lib/prose/markup/links/wrappers.h"

#include <algorithm>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/extent.h"
#include "lib/prose/markup/links/rules.h"

namespace breakroom::markup {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string value_of(const Url& url, std::string_view name) {
  for (const std::string_view parameter : url.parameters) {
    if (parameter_name(parameter) == name) return parameter_value(parameter);
  }
  return "";
}

// Reads `TARGET__;BASE64!RECIPIENT`. In TARGET, * stands for the next byte of BASE64, and ** with
// a base64 digit for two or more.
std::string proofpoint_v3_target(std::string_view wrapped) {
  const std::size_t end = wrapped.rfind("__;");
  if (end == kNowhere) return "";
  const std::string spare = base64_decode(wrapped.substr(end + 3));
  std::string target;
  std::size_t used = 0;
  for (std::size_t i = 0; i < end; ++i) {
    if (wrapped[i] != '*') {
      target += wrapped[i];
      continue;
    }
    std::size_t size = 1;
    if (wrapped[i + 1] == '*') {
      i += 2;
      if (!is_one_of(wrapped[i], kBase64)) return "";
      size = kBase64.find(wrapped[i]) + 2;
    }
    if (used + size > spare.size()) return "";
    target.append(spare, used, size);
    used += size;
  }
  return target;
}

std::string proofpoint_target(const Url& url, std::string_view link) {
  constexpr std::string_view kV3 = "/v3/__";
  if (url.path.starts_with(kV3)) {
    return proofpoint_v3_target(link.substr(url.origin.size() + kV3.size()));
  }
  std::string target = value_of(url, "u");
  if (!url.path.starts_with("/v2/")) return target;
  std::ranges::replace(target, '-', '%');
  std::ranges::replace(target, '_', '/');
  return percent_decode(target);
}

// Reads `___TARGET___.RECIPIENT`, where the target may have lost a slash of its scheme.
std::string checkpoint_target(std::string_view link) {
  const std::size_t begin = link.find("/___");
  const std::size_t end = link.rfind("___.");
  if (begin == kNowhere || end == kNowhere || end < begin + 4) return "";
  std::string target(link.substr(begin + 4, end - begin - 4));
  if (const auto at = target.find(":/"); at != kNowhere && target[at + 2] != '/')
    target.insert(at + 1, "/");
  return target;
}

// A target that is encoded ends with its segment of the path, and one that is not with the link.
std::string target_after_origin(std::string_view rest) {
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (!is_one_of(rest[at - 1], "/?=")) continue;
    if (scheme_length(rest.substr(at)) > 0) return std::string(rest.substr(at));
    if (scheme_length(percent_decode(rest.substr(at, 20))) > 0)
      return percent_decode(rest.substr(at, rest.find_first_of("/?", at) - at));
  }
  return "";
}

std::string target_of(const LinkRule& wrapper, const Url& url, std::string_view link) {
  switch (wrapper.encoding) {
    case LinkEncoding::kProofpoint:
      return proofpoint_target(url, link);
    case LinkEncoding::kCheckpoint:
      return checkpoint_target(link);
    case LinkEncoding::kBase64: {
      const std::string value = value_of(url, wrapper.target);
      return base64_decode(value.substr(std::min(value.find("aHR0c"), value.size())));  // "http"
    }
    case LinkEncoding::kPercent:
      break;
  }
  return wrapper.target.empty() ? target_after_origin(link.substr(url.origin.size()))
                                : value_of(url, wrapper.target);
}

// Decoding must not let line ends, invisible marks or broken UTF-8 into the source.
std::string in_link_characters(std::string_view bytes) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string link;
  for (const unsigned char byte : bytes) {
    if (byte < 0x7F && byte != '|' && !breaks_link(byte)) {
      link += static_cast<char>(byte);
    } else {
      link += {'%', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return link;
}

}  // namespace

std::optional<std::string> unwrap(std::string_view link) {
  const Url url(link);
  for (const LinkRule* wrapper : rules_for(url, LinkRuleKind::kWrapper)) {
    std::string target = in_link_characters(target_of(*wrapper, url, link));
    if (scheme_length(target) > 0) return target;
  }
  return std::nullopt;
}

}  // namespace breakroom::markup
