#include "lib/people/mail/address.h"

#include <Poco/String.h>
#include <idn2.h>

#include <algorithm>
#include <memory>

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"

namespace breakroom {
namespace {

using IdnText = std::unique_ptr<char, void (*)(void*)>;

bool is_dotted(std::string_view name, std::string_view alphabet) {
  return !name.empty() && name.find_first_not_of(alphabet) == std::string_view::npos &&
         !name.starts_with('.') && !name.ends_with('.') &&
         name.find("..") == std::string_view::npos;
}

bool is_host_name(std::string_view name) {
  const auto last_dot = name.rfind('.');
  return is_dotted(name, "abcdefghijklmnopqrstuvwxyz0123456789-.") &&
         last_dot != std::string_view::npos &&
         name.find_first_not_of("0123456789", last_dot + 1) != std::string_view::npos;
}

// Allows no % or !, which old relays read as a route to another domain.
bool is_local_part(std::string_view name) {
  return name.size() <= 64 &&
         is_dotted(name, "abcdefghijklmnopqrstuvwxyz0123456789.#$&'*/=?^_`{|}~-");
}

std::string without_mailto(const std::string& text) {
  if (!text::fold(text).starts_with("mailto:")) return text;
  const std::string link = text.substr(text.find(':') + 1);
  return text::trim(link.substr(0, link.find('?', link.find('@'))));
}

// From "Name <address>" or "address (Name)". Two addresses stay two, for the caller to refuse.
std::string without_name(const std::string& text, char open, char close) {
  const auto start = text.rfind(open);
  if (start == std::string::npos || !text.ends_with(close)) return text;
  const std::string before = text.substr(0, start);
  const std::string inside =
      without_mailto(text::trim(text.substr(start + 1, text.size() - start - 2)));
  if (inside.find('@') == std::string::npos) return open == '(' ? text::trim(before) : text;
  const auto others = std::ranges::count(before, '@');
  const bool repeats = text::fold(before).find(text::fold(inside)) != std::string::npos;
  return others == (repeats ? 1 : 0) ? inside : text;
}

// The address alone, out of what a phone's keyboard or a mail program's "copy" makes of it.
std::string bare_address(std::string text) {
  // The last is an acute accent, once it is normalized.
  for (const char* mark : {"’", "‘", "ʼ", "′", " \u0301"}) Poco::replaceInPlace(text, mark, "'");
  for (const char* mark : {"“", "”", "„", "«", "»"}) Poco::replaceInPlace(text, mark, "\"");
  for (const char* mark : {"‐", "–"}) Poco::replaceInPlace(text, mark, "-");
  for (const char* mark : {" @", "@ "}) Poco::replaceInPlace(text, mark, "@");
  text.erase(text.find_last_not_of(",;. ") + 1);
  text = without_name(without_name(without_name(text, '(', ')'), '<', '>'), '[', ']');
  if (text.size() > 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\''))
    text = text.substr(1, text.size() - 2);
  return without_mailto(text);
}

}  // namespace

Domain Domain::parse(std::string_view typed) {
  text::require_utf8(typed);
  std::string name = text::trim(typed);
  if (name.starts_with('@')) name.erase(0, 1);
  if (name.ends_with('.')) name.pop_back();
  char* converted = nullptr;
  const int status =
      idn2_to_ascii_8z(name.c_str(), &converted, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL);
  const IdnText ascii(converted, idn2_free);
  if (status != IDN2_OK || !is_host_name(ascii.get())) {
    throw Refusal(Code::kBadDomain, {{"domain", text::truncate(name, 100)}});
  }
  return Domain(ascii.get());
}

std::string Domain::display() const {
  char* converted = nullptr;
  const int status = idn2_to_unicode_8z8z(ascii_.c_str(), &converted, 0);
  const IdnText unicode(converted, idn2_free);
  return status == IDN2_OK ? unicode.get() : ascii_;
}

Email Email::parse(std::string_view typed) {
  text::require_utf8(typed);
  const std::string address = bare_address(text::trim(text::normalize(typed)));
  const auto at = address.find('@');
  if (at == std::string::npos || at != address.rfind('@') || address.size() > 254) {
    throw Refusal(Code::kBadEmail);
  }
  std::string local = text::fold(address.substr(0, std::min(at, address.find('+'))));
  if (!is_local_part(local)) throw Refusal(Code::kBadEmail);
  return {std::move(local), Domain::parse(address.substr(at + 1))};
}

}  // namespace breakroom
