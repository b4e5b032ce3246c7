#include "lib/prose/markup/url.h"

#include <charconv>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links.h"

namespace breakroom::markup {
namespace {

std::string_view take(std::string_view& rest, std::size_t size) {
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(taken.size());
  return taken;
}

bool is_within(std::string_view host, std::string_view domain) {
  return host == domain || (host.ends_with(domain) && host[host.size() - domain.size() - 1] == '.');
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
  while (!link.empty() && link.front() != '#') {
    link.remove_prefix(1);
    parameters.push_back(take(link, link.find_first_of("&#")));
  }
  fragment = link;
}

bool Url::is_on(std::string_view domain) const {
  if (!domain.ends_with(".*")) return is_within(host, domain);
  domain.remove_suffix(2);
  std::string_view name = std::string_view(host).substr(0, host.rfind('.'));
  if (name.ends_with(".co") || name.ends_with(".com")) name = name.substr(0, name.rfind('.'));
  return is_within(name, domain);
}

std::string parameter_name(std::string_view parameter) {
  // In a link copied from HTML, parameters are parted by `&amp;`.
  if (parameter.starts_with("amp;")) parameter.remove_prefix(4);
  return to_lower(percent_decode(parameter.substr(0, parameter.find('='))));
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
