#include "lib/prose/markup/links/marks.h"

#include <algorithm>
#include <span>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/rules.h"
#include "lib/prose/text/address.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

// Of two words with one start, the longer comes first.
constexpr std::string_view kShareWords[] = {
    "sharer",   "shared",  "sharing",   "share",     "referrer",   "referer", "referral",
    "referred", "inviter", "invitedby", "recipient", "subscriber", "sender"};
constexpr std::string_view kIdWords[] = {
    "id",    "uid",  "uuid", "guid", "sid", "user", "by",  "from", "source",  "src",
    "token", "code", "key",  "hash", "ref", "link", "url", "name", "session", "track"};

bool take_any(std::string_view& rest, std::span<const std::string_view> words) {
  const auto word = std::ranges::find_if(words, [&](auto each) { return rest.starts_with(each); });
  if (word != words.end()) rest.remove_prefix(word->size());
  return word != words.end();
}

// share_id, sharedBy and fb_share_token, but not shares, share_price or timeshare_id.
bool names_a_share(const std::string& name) {
  const std::vector<std::string> words = text::split(name, "_-.");
  std::string flat;
  for (auto word = words.rbegin(); word != words.rend() && flat.size() < 40; ++word) {
    std::string_view rest = flat.insert(0, *word);
    bool is_of_share = false;
    do {
      is_of_share |= take_any(rest, kShareWords);
    } while (take_any(rest, kIdWords));
    if (is_of_share && rest.empty()) return true;
  }
  return false;
}

// A link within a link is encoded once more.
bool holds_address(std::string_view parameter) {
  const std::string decoded = percent_decode(percent_decode(percent_decode(parameter)));
  return text::has_mail_address(decoded) ||
         text::has_mail_address(base64_decode(parameter_value(parameter)));
}

// Words and dates seldom pass between letters and digits, or from a small letter to a capital.
bool is_code(std::string_view piece) {
  constexpr std::size_t kShortest = 16;
  constexpr std::size_t kLongestWord = 25;
  if (piece.size() < kShortest) return false;
  if (std::ranges::all_of(piece, is_digit)) return true;
  std::size_t changes = 0;
  std::size_t run = 1;
  for (std::size_t at = 1; at < piece.size(); ++at) {
    const char before = piece[at - 1];
    const char c = piece[at];
    run = is_alphanumeric(before) && is_alphanumeric(c) ? run + 1 : 1;
    if (run > kLongestWord) return true;
    if (run > 1 && (is_digit(before) != is_digit(c) || (before >= 'a' && c < 'a'))) ++changes;
  }
  return changes * 6 >= piece.size();
}

}  // namespace

std::string without_marks(Url url) {
  const std::vector<const LinkRule*> marks = rules_for(url, LinkRuleKind::kMarks);
  const std::vector<const LinkRule*> needed = rules_for(url, LinkRuleKind::kNeeded);
  for (const LinkRule* rule : marks) {
    for (const std::string& pattern : rule->last_segment_of) {
      if (path_matches(url.path, pattern)) url.path = url.path.substr(0, url.path.rfind('/'));
    }
  }
  return url.without([&](std::string_view parameter) {
    if (holds_address(parameter)) return true;
    const std::string name = parameter_name(parameter);
    const bool has_value = parameter.find('=') != kNowhere;  // Unlike a heading, as in #sharing.
    return has_value && (lists_parameter(marks, name) ||
                         (names_a_share(name) && !lists_parameter(needed, name)));
  });
}

std::string without_codes(const Url& url) {
  const std::vector<const LinkRule*> needed = rules_for(url, LinkRuleKind::kNeeded);
  return url.without([&](std::string_view parameter) {
    // A query may be a code alone, where a fragment like that names a heading.
    const bool is_bare = parameter.find('=') == kNowhere && parameter.data() < url.fragment.data();
    const std::string value = is_bare ? std::string(parameter) : parameter_value(parameter);
    return std::ranges::any_of(text::split(value, " :,;|&?"), is_code) &&
           !lists_parameter(needed, parameter_name(parameter));
  });
}

}  // namespace breakroom::markup
