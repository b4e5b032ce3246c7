#include "lib/prose/text/mail_header.h"

#include <algorithm>

#include "lib/prose/text/address.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

// In English, Russian, Ukrainian, German, French, Spanish, Portuguese, Dutch, Chinese and Japanese.
constexpr std::string_view kPartyLabels =
    "|from|to|cc|bcc|reply-to|sender|delivered-to|return-path|от|от кого|отправитель|кому|копия|"
    "скрытая копия|получатель|получатели|від|копія|von|an|kopie|de|à|pour|para|van|aan|"
    "发件人|收件人|抄送|差出人|宛先|";
constexpr std::string_view kOtherLabels =
    "|subject|sent|date|importance|attachments|тема|отправлено|дата|надіслано|betreff|gesendet|"
    "datum|objet|envoyé|asunto|enviado|enviado el|fecha|assunto|enviada em|"
    "onderwerp|verzonden|主题|发送时间|件名|送信日時|";

struct Line : Span {
  enum class Kind : std::uint8_t { kText, kBlank, kParty, kOther };

  Kind kind = Kind::kText;
  std::string_view value;
};

// Quoting, bold and tables put these around a label.
std::string_view undecorated(std::string_view text) {
  return strip(text, " \t\n>*_|");
}

// Two words or more, which are mostly addresses or start with a capital.
bool is_names(std::string_view value) {
  constexpr std::string_view kInLists = " and others me и еще ещё мне ";
  std::vector<std::string> words = split(std::string(value), " \t\n,;\"'<>+0123456789");
  std::erase_if(words, [&](const std::string& word) { return is_listed(word, kInLists); });
  const auto names = std::ranges::count_if(words, [](const std::string& word) {
    return has(character_at(word, 0), UCHAR_UPPERCASE) || word.find('@') != word.npos;
  });
  return names > 1 && names * 3 > std::ssize(words) * 2;
}

// On Monday, Ann Lee <ann@acme.example> wrote:
bool is_attribution(std::string_view text) {
  const std::size_t end = text.rfind('>');
  return text.ends_with(':') && end != text.npos && has_mail_address(text) &&
         split(std::string(text.substr(end)), " >:").size() <= 2;
}

// A mail that is pasted as one line goes on with its subject and its body.
Span before_subject(std::string_view all, Span line) {
  const std::size_t subject = std::min(line.of(all).find(" Subject:"), line.of(all).find(" Тема:"));
  return subject == all.npos ? line : Span{line.begin, line.begin + subject + 1};
}

Line read_line(std::string_view all, Span span) {
  using enum Line::Kind;
  constexpr std::size_t kLongestLabel = 32;
  const std::string_view text = undecorated(span.of(all));
  if (text.empty()) return {span, kBlank};
  std::size_t end = std::min(text.find(':'), text.find("："));
  // Mail on the web has no colons: "To Ann Lee <ann@acme.example>", and "to me, Ann, Bo".
  const bool has_address = has_mail_address(text);
  const std::size_t space = std::min(text.find_first_of(" \t"), text.size());
  if (end > kLongestLabel && (has_address || text.starts_with("to me, ")) &&
      is_names(text.substr(space)))
    end = space;
  if (end <= kLongestLabel) {
    const std::string label = "|" + fold(undecorated(text.substr(0, end))) + "|";
    next_character(text, end);
    const std::string_view value = undecorated(text.substr(end));
    const bool is_time = !has_address && value.find_first_of("0123456789") == 0;
    if (kPartyLabels.find(label) != label.npos && !is_time)
      return {before_subject(all, span), kParty, value};
    if (kOtherLabels.find(label) != label.npos) return {span, kOther, value};
  }
  const bool is_sender = has_address && text.find('<') != text.npos && is_names(text);
  return {span, is_sender || is_attribution(text) ? kParty : kText, text};
}

// A list of recipients runs on over lines, and so does a long attribution.
bool continues(const Line& last, const Line& next) {
  if (last.value.ends_with('<')) return next.kind == Line::Kind::kParty;
  if (last.kind != Line::Kind::kParty || next.kind != Line::Kind::kText) return false;
  if (next.value.find(' ') == next.value.npos && has_mail_address(next.value)) return true;
  const bool is_open = last.value.empty() || last.value.ends_with(',') || last.value.ends_with(';');
  return is_names(next.value) &&
         (is_open || has_mail_address(next.value) || next.value.find(';') != next.value.npos);
}

std::vector<Line> read_lines(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = std::min(text.find('\n', begin), text.size() - 1) + 1;
    const Line line = read_line(text, {begin, end});
    Line* last = lines.empty() ? nullptr : &lines.back();
    if (last != nullptr && continues(*last, line)) {
      last->kind = Line::Kind::kParty;
      last->end = end;
      last->value = {last->value.data(), line.value.data() + line.value.size()};
    } else if (line.kind != Line::Kind::kBlank) {
      lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace

std::vector<Span> find_mail_parties(std::string_view text) {
  const std::vector<Line> lines = read_lines(text);
  std::vector<Span> found;
  for (auto first = lines.begin(); first != lines.end();) {
    const auto last = std::ranges::find(first, lines.end(), Line::Kind::kText, &Line::kind);
    std::vector<Line> parties(first, last);
    const bool has_others = std::erase_if(parties, [](const Line& line) {
                              return line.kind == Line::Kind::kOther;
                            }) > 0;
    const auto names_people = [&](const Line& party) {
      const bool is_list = party.value.find_first_of(",;") != text.npos;
      return has_mail_address(party.value) ||
             (is_names(party.value) && (is_list || parties.size() > 1));
    };
    if (has_others || parties.size() > 2 || std::ranges::any_of(parties, names_people))
      found.insert(found.end(), parties.begin(), parties.end());
    first = last == lines.end() ? last : last + 1;
  }
  return found;
}

}  // namespace breakroom::text
