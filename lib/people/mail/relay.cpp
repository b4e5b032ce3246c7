#include "lib/people/mail/relay.h"

#include <curl/curl.h>

#include <regex>

namespace breakroom::mail {

// libcurl tells only the last reply's number, and not whether it logged in.
struct Relay::Dialogue {
  bool is_logged_in = false;
  bool has_named_recipient = false;
  std::string refusal;  // The number of the first reply that said no.
  std::string status;
  bool blames_site = false;
};

namespace {

using Kind = RelayError::Kind;

int overhear(CURL* /*curl*/, curl_infotype type, char* bytes, std::size_t size, void* target) {
  auto& dialogue = *static_cast<Relay::Dialogue*>(target);
  const std::string_view line(bytes, size);
  if (!dialogue.refusal.empty()) return 0;
  if (type == CURLINFO_HEADER_OUT && line.starts_with("RCPT")) dialogue.has_named_recipient = true;
  // A relay that knows no EHLO gets HELO next.
  if (type != CURLINFO_HEADER_IN || line.starts_with("502")) return 0;
  if (line.starts_with("235")) dialogue.is_logged_in = true;
  static const std::regex no(R"(([45]\d\d)\b[ -]?([45]\.\d{1,3}\.\d{1,3}\b)?)");
  if (std::cmatch found; std::regex_search(line.begin(), line.end(), found, no,
                                           std::regex_constants::match_continuous)) {
    dialogue.refusal = found[1];
    dialogue.status = found[2];
    // Postfix and Exchange tell of a bad host or sender only after the recipient is named.
    static const std::regex of_site(
        R"(>: ((Helo command|Sender address|Client host) rejected|Relay access denied)|)"
        R"(^\d+[ -]5\.(1\.[78]|2\.252|7\.60)\b)");
    dialogue.blames_site = std::regex_search(line.begin(), line.end(), of_site);
  }
  return 0;
}

Kind kind_of(CURLcode code, const Relay::Dialogue& dialogue) {
  if (code == CURLE_USE_SSL_FAILED) return Kind::kNoTls;
  if (code == CURLE_PEER_FAILED_VERIFICATION) return Kind::kCertificate;
  if (dialogue.refusal.starts_with('4')) return Kind::kPassing;
  if (code == CURLE_LOGIN_DENIED || dialogue.refusal == "530" || dialogue.status == "5.7.30")
    return Kind::kLogin;
  if (dialogue.refusal.empty()) return Kind::kPassing;
  return dialogue.has_named_recipient && !dialogue.blames_site ? Kind::kMail : Kind::kSite;
}

// libcurl greets with the URL's path, or else with this host's name, which may tell what it runs.
std::string url_of(const Config::Mail& config) {
  std::string url = config.relay;
  if (url.ends_with('/')) url.pop_back();
  const auto scheme = url.find("://");
  if (url.find('/', scheme == std::string::npos ? 0 : scheme + 3) != std::string::npos) return url;
  return url + "/" + config.from.substr(config.from.rfind('@') + 1);
}

std::size_t read_some(char* buffer, std::size_t size, std::size_t count, void* source) {
  auto& rest = *static_cast<std::string_view*>(source);
  const std::size_t copied = rest.copy(buffer, size * count);
  rest.remove_prefix(copied);
  return copied;
}

}  // namespace

Relay::Relay(const Config::Mail& config)
    : config_(config),
      dialogue_(std::make_unique<Dialogue>()),
      curl_(curl_easy_init(), curl_easy_cleanup) {
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_URL, url_of(config).c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
  curl_easy_setopt(curl, CURLOPT_DEFAULT_PROTOCOL, "smtp");
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_DEBUGFUNCTION, overhear);
  curl_easy_setopt(curl, CURLOPT_DEBUGDATA, dialogue_.get());
  curl_easy_setopt(curl, CURLOPT_VERBOSE, 1L);
  // A password never travels in clear.
  if (config.require_tls || !config.username.empty())
    curl_easy_setopt(curl, CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  if (!config.username.empty()) {
    curl_easy_setopt(curl, CURLOPT_USERNAME, config.username.c_str());
    curl_easy_setopt(curl, CURLOPT_PASSWORD, config.password.c_str());
    // Left to itself, libcurl picks the GSSAPI that Exchange offers, and tries nothing after it.
    curl_easy_setopt(curl, CURLOPT_LOGIN_OPTIONS, "AUTH=PLAIN;AUTH=LOGIN;AUTH=CRAM-MD5");
  }
}

Relay::~Relay() = default;

void Relay::perform(long timeout_seconds) {
  *dialogue_ = {};
  curl_easy_setopt(curl_.get(), CURLOPT_TIMEOUT, timeout_seconds);
  const CURLcode code = curl_easy_perform(curl_.get());
  if (code == CURLE_OK) return;
  std::string what = curl_easy_strerror(code);
  if (!dialogue_->refusal.empty()) what += ", SMTP reply " + dialogue_->refusal;
  if (!dialogue_->status.empty()) what += " " + dialogue_->status;
  throw RelayError(kind_of(code, *dialogue_), what, dialogue_->status);
}

void Relay::send(const std::string& to, std::string_view bytes) {
  CURL* curl = curl_.get();
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
      curl_slist_append(nullptr, to.c_str()), curl_slist_free_all);
  curl_easy_setopt(curl, CURLOPT_MAIL_FROM, config_.from.c_str());
  curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients.get());
  curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
  curl_easy_setopt(curl, CURLOPT_READFUNCTION, read_some);
  curl_easy_setopt(curl, CURLOPT_READDATA, &bytes);
  perform(30);
}

bool Relay::greet() {
  curl_easy_setopt(curl_.get(), CURLOPT_CUSTOMREQUEST, "NOOP");
  curl_easy_setopt(curl_.get(), CURLOPT_NOBODY, 1L);
  perform(10);
  return dialogue_->is_logged_in;
}

}  // namespace breakroom::mail
