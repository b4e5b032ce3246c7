#include "lib/prose/markup/links/url.h"

#include <Poco/Base64Decoder.h>
#include <Poco/Base64Encoder.h>
#include <Poco/StreamCopier.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/extent.h"

namespace breakroom::markup {
namespace {

std::string_view take(std::string_view& rest, std::size_t size) {
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(taken.size());
  return taken;
}

// `rest` starts with the sign before the first parameter.
std::vector<std::string_view> parameters_in(std::string_view rest) {
  std::vector<std::string_view> parameters;
  while (!rest.empty()) {
    rest.remove_prefix(1);
    parameters.push_back(take(rest, rest.find('&')));
  }
  return parameters;
}

}  // namespace

Url::Url(std::string_view link) {
  const std::size_t scheme = scheme_length(link);
  origin = take(link, link.find_first_of("/?#", scheme));
  std::string_view name = origin.substr(scheme);
  if (const std::size_t at = name.rfind('@'); at != kNowhere) name.remove_prefix(at + 1);
  host = to_lower(name.substr(0, name.find(':')));
  if (host.ends_with('.')) host.pop_back();

  path = take(link, link.find_first_of("?#"));
  parameters = parameters_in(take(link, link.find('#')));
  fragment = link;
}

std::string Url::without(const std::function<bool(std::string_view parameter)>& goes) const {
  std::string link = std::string(origin).append(path);
  const auto append = [&](char sign, const std::vector<std::string_view>& all) {
    bool has_dropped = false;
    for (std::string_view parameter : all) {
      if (goes(parameter)) {
        has_dropped = true;
        continue;
      }
      if (sign != '&' && has_dropped && parameter.starts_with("amp;")) parameter.remove_prefix(4);
      link.append(1, std::exchange(sign, '&')).append(parameter);
    }
  };
  append('?', parameters);
  // An application's fragment has a path and a query of its own, as in #/inbox?to=ann.
  std::string_view query = fragment;
  append('#', parameters_in(take(query, query.find('?'))));
  append(link.find('#') == kNowhere ? '#' : '?', parameters_in(query));
  return link;
}

std::string parameter_name(std::string_view parameter) {
  // In a link copied from HTML, parameters are parted by `&amp;`.
  if (parameter.starts_with("amp;")) parameter.remove_prefix(4);
  return to_lower(percent_decode(parameter.substr(0, parameter.find('='))));
}

std::string parameter_value(std::string_view parameter) {
  const std::size_t sign = parameter.find('=');
  return sign == kNowhere ? "" : percent_decode(parameter.substr(sign + 1));
}

std::string base64_decode(std::string_view text) {
  const auto is_in_alphabet = [](char c) { return is_alphanumeric(c) || is_one_of(c, "+/-_"); };
  std::string digits(text.begin(), std::ranges::find_if_not(text, is_in_alphabet));
  std::ranges::replace(digits, '+', '-');
  std::ranges::replace(digits, '/', '_');
  std::istringstream stream(digits);
  Poco::Base64Decoder decoder(stream, Poco::BASE64_URL_ENCODING | Poco::BASE64_NO_PADDING);
  std::string bytes;
  Poco::StreamCopier::copyToString(decoder, bytes, 1);
  return bytes;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%' && i + 2 < text.size()) {
      const char* digits = text.data() + i + 1;
      unsigned char value = 0;
      if (std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2) {
        byte = value;
        i += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace breakroom::markup
