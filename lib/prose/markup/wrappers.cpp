#include "lib/prose/markup/wrappers.h"

#include <Poco/Base64Decoder.h>
#include <Poco/Base64Encoder.h>
#include <Poco/StreamCopier.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links.h"
#include "lib/prose/markup/url.h"

namespace breakroom::markup {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

struct Wrapper {
  std::string_view domain;
  std::string_view path;  // How it starts.
  std::string_view parameter;
};

constexpr auto kWrappers = std::to_array<Wrapper>({
    {"safelinks.protection.outlook.com", "", "url"},
    {"safelinks.protection.office365.us", "", "url"},
    {"statics.teams.cdn.office.net", "/evergreen-assets/safelinks/", "url"},
    {"linkprotect.cudasvc.com", "/url", "a"},
    {"google.*", "/url", "q"},
    {"google.*", "/url", "url"},
});

// Still encoded, and empty if it is absent.
std::string value_of(const Url& url, std::string_view name) {
  for (const std::string_view parameter : url.parameters) {
    if (parameter_name(parameter) == name) {
      return std::string(parameter.substr(parameter.find('=') + 1));
    }
  }
  return "";
}

std::string base64_decode(std::string_view text) {
  std::istringstream digits(std::string(text.substr(0, text.find_first_not_of(kBase64))));
  Poco::Base64Decoder decoder(digits, Poco::BASE64_URL_ENCODING | Poco::BASE64_NO_PADDING);
  std::string bytes;
  Poco::StreamCopier::copyToString(decoder, bytes, 1);
  return bytes;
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
  if (url.path.starts_with("/v2/")) {
    std::ranges::replace(target, '-', '%');
    std::ranges::replace(target, '_', '/');
  }
  return percent_decode(target);
}

std::string target_of(std::string_view link) {
  const Url url(link);
  if (url.is_on("urldefense.com") || url.is_on("urldefense.us") ||
      url.is_on("urldefense.proofpoint.com")) {
    return proofpoint_target(url, link);
  }
  for (const Wrapper& wrapper : kWrappers) {
    if (!url.is_on(wrapper.domain) || !url.path.starts_with(wrapper.path)) continue;
    const std::string value = value_of(url, wrapper.parameter);
    if (!value.empty()) return percent_decode(value);
  }
  return "";
}

}  // namespace

std::optional<std::string> unwrap(std::string_view link) {
  // Decoding must not let line ends, invisible marks or broken UTF-8 into the source.
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string target;
  for (const char c : target_of(link)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x7F && !breaks_link(byte)) {
      target += c;
    } else {
      target += {'%', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  if (scheme_length(target) == 0) return std::nullopt;
  return target;
}

}  // namespace breakroom::markup
