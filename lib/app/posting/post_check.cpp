#include "lib/app/posting/post_check.h"

#include "lib/app/posting/posting.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/blackout/address.h"
#include "lib/prose/markup/links/suspects.h"
#include "lib/prose/text/mail_header.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::actions {
namespace {

constexpr std::size_t kMostNamesFound = 20;
constexpr std::size_t kMostLinksFound = 20;

struct Finding {
  Code code;
  std::string words;    // What the finding is about, if that varies.
  std::string shorter;  // What a link would become.

  std::string id() const { return crypto::sha256(name_of(code) + words).substr(0, 16); }
};

bool is_first_from_company(ReadTx& tx, const Member& author, const std::string& ip_address) {
  return !ip_address.empty() && companies::is_company_network(tx, ip_address) &&
         posts::ids_of_posts(tx, author.key, 1).empty() &&
         posts::pending_of(tx, author.key).empty();
}

std::vector<std::string> own_names_in(ReadTx& tx, const Member& author, const std::string& text) {
  const auto& mailbox = author.account.mailbox;
  const auto address = mailbox ? accounts::open_address(tx, *mailbox) : std::nullopt;
  if (!address) return {};
  std::vector<std::string> names = blackout::find_owner(text, address->reveal());
  names.resize(std::min(names.size(), kMostNamesFound));
  return names;
}

void add_findings_in(const std::string& text, std::vector<Finding>& findings) {
  std::string header;
  for (const text::Span& line : text::find_mail_parties(text)) header += line.of(text);
  if (!header.empty()) findings.push_back({Code::kMailHeader, text::trim(header)});
  std::vector<markup::SuspectLink> links = markup::find_suspect_links(text);
  links.resize(std::min(links.size(), kMostLinksFound));
  for (const auto& [link, shorter] : links)
    findings.push_back({shorter.empty() ? Code::kPersonalLink : Code::kLinkCode, link, shorter});
}

// Enough to know it by.
std::string abridged(const std::string& words) {
  std::string start = text::truncate(words, 400);
  return start == words ? start : start + "…";
}

bool has_more_readers(const Board& board, const std::vector<std::string>& shown) {
  const auto was_shown = [&](const std::string& one) { return std::ranges::count(shown, one) > 0; };
  if (was_shown("anyone")) return false;
  if (board.audience.is_public) return true;
  if (was_shown("members")) return false;
  return board.audience.admits_all_members ||
         !std::ranges::all_of(board.settings.domains, was_shown);
}

}  // namespace

void check_before_posting(ReadTx& tx, const Member& author, const Board& board,
                          const posts::Content& content, const PostCheck& check, int agreements) {
  std::vector<Finding> findings;
  if (is_first_from_company(tx, author, check.ip_address))
    findings.push_back({Code::kCompanyNetwork, ""});
  if (!check.readers.empty()) {
    if (has_more_readers(board, check.readers)) {
      findings.push_back({Code::kMoreReaders, board.audience.is_public ? "anyone" : "members"});
    }
    if (board.settings.poster_ids && !check.expects_poster_id && !content.by_staff)
      findings.push_back({Code::kPosterIds, ""});
  }
  if (check.reads_text) {
    const std::string text = all_text(content);
    add_findings_in(text, findings);
    for (const std::string& name : own_names_in(tx, author, text))
      findings.push_back({Code::kOwnName, text::clean_line(name)});
    if (agreements > 0) findings.push_back({Code::kClearsAgreements, ""});
  }

  std::vector<Refusal> causes;
  std::string consent;
  bool is_accepted = true;
  for (const Finding& finding : findings) {
    causes.emplace_back(finding.code, PhraseArgs{{"words", abridged(finding.words)},
                                                 {"shorter", abridged(finding.shorter)},
                                                 {"count", agreements}});
    consent += finding.id();
    is_accepted &= check.consent.find(finding.id()) != std::string::npos;
  }
  if (!is_accepted) throw Refusal(std::move(causes), consent);
}

std::string without(Code finding, std::string_view typed) {
  const std::string source = checked_source(typed);
  if (finding == Code::kLinkCode) return markup::without_link_codes(source);
  std::string rest;
  std::size_t at = 0;
  for (const text::Span& line : text::find_mail_parties(source)) {
    rest += source.substr(at, line.begin - at);
    at = line.end;
  }
  return rest + source.substr(at);
}

}  // namespace breakroom::actions
