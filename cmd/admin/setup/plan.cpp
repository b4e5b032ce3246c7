#include "cmd/admin/setup/plan.h"

#include "cmd/admin/setup/endpoint.h"
#include "lib/base/config/edit.h"
#include "lib/base/config/places.h"
#include "lib/base/config/removed.h"
#include "lib/base/refusal/refusal.h"
#include "lib/people/mail/address.h"
#include "lib/prose/text/text.h"

namespace breakroom::admin {
namespace {

constexpr int kMetricsPort = 9412;

class Draft {
 public:
  explicit Draft(const files::Path& path) : path_(path), is_new_(!files::version(path)) {
    text_ = files::read(is_new_ ? installed_places().share / "example.toml" : path);
    try {
      config();  // Names a fault of the file itself, before any edit moves its line.
    } catch (const RemovedKey&) {
      text_ = without_removed_key(text_);
    }
  }

  void set(const std::string& key, const SettingValue& value) {
    text_ = with_setting(text_, key, value);
  }
  bool is_new() const { return is_new_; }
  const std::string& text() const { return text_; }
  Config config() const { return parse_config(text_, path_); }

 private:
  files::Path path_;
  bool is_new_;
  std::string text_;
};

std::string checked(const std::string& typed, const std::string& option) {
  if (text::repair(typed) != typed) throw std::runtime_error(option + " is not UTF-8 text");
  return typed;
}

// Always HTTPS, even for someone who typed http:// from habit.
void set_host(Draft& draft, const Call& call) {
  Endpoint site = Endpoint::parse(call.text("--host"), "--host");
  if (!site.scheme.empty() && site.scheme != "http" && site.scheme != "https") {
    throw std::runtime_error("--host takes the site's name, such as board.example.org");
  }
  if (site.port == 443 || site.port == 80) site.port = 0;
  draft.set("site.url", "https://" + site.authority());
  if (draft.is_new()) draft.set("mail.from", "no-reply@" + site.host);
}

void set_relay(Draft& draft, const Call& call) {
  Endpoint relay = Endpoint::parse(call.text("--relay"), "--relay");
  if (relay.scheme.empty()) relay.scheme = relay.port == 465 ? "smtps" : "smtp";
  if (relay.scheme != "smtp" && relay.scheme != "smtps") {
    throw std::runtime_error("--relay takes HOST, HOST:PORT, smtp://HOST or smtps://HOST");
  }
  const std::string url = relay.scheme + "://" + relay.authority();
  if (url == draft.config().mail.relay) return;
  draft.set("mail.relay", url);
  // A mail tells whoever reads it on the way who is signing up.
  draft.set("mail.require_tls", !relay.is_loopback());
}

void set_sender(Draft& draft, const Call& call) {
  const std::string typed = call.text("--from");
  try {
    // Email would drop a name that the operator meant the mail to carry.
    if (typed.find_first_of("<([") != std::string::npos) throw Refusal(Code::kBadEmail);
    draft.set("mail.from", Email::parse(typed).reveal());
  } catch (const Refusal&) {
    throw std::runtime_error("--from takes a bare address, such as no-reply@example.org");
  }
}

// An editor's byte order mark and line end are no part of it.
std::string password_in(const files::Path& file) {
  std::string password = checked(files::read(file), "--relay-password-file");
  if (password.starts_with("\xEF\xBB\xBF")) password.erase(0, 3);
  password.erase(password.find_last_not_of("\r\n") + 1);
  if (password.empty() || password.find('\n') != std::string::npos) {
    throw std::runtime_error("--relay-password-file must hold the password alone, on one line");
  }
  return password;
}

std::string nginx_site(const Call& call, const Endpoint& site, int metrics) {
  const auto include = [](const char* name) {
    return "include \"" + (installed_places().share / "nginx" / name).string() + "\";\n";
  };
  const auto listen = [](int port, const std::string& flags) {
    const std::string rest = std::to_string(port) + flags + ";\n";
    const bool has_ipv6 = std::filesystem::exists("/proc/net/if_inet6");
    return "    listen " + rest + (has_ipv6 ? "    listen [::]:" + rest : "");
  };
  const std::string name = "    server_name " + site.host + ";\n";

  std::string text =
      "# `breakroom setup` keeps your edits, unless it is given another host, --listen or\n"
      "# --metrics-port.\n" +
      include("http.conf") + "\nserver {\n";
  if (call.has("--listen")) {
    const Endpoint plain = Endpoint::parse(call.text("--listen"), "--listen");
    if (!plain.is_address() || plain.port == 0) {
      throw std::runtime_error("--listen takes an IP address and a port, such as 127.0.0.1:8080");
    }
    text += "    listen " + plain.authority() + ";\n" + name;
  } else {
    if (site.port == 0) {
      text += listen(80, "") + name + "    " + include("redirect.conf") + "}\n\nserver {\n";
    }
    text += listen(site.port == 0 ? 443 : site.port, " ssl http2") + name + "    ssl_certificate " +
            kCertificate + ";\n    ssl_certificate_key " + kCertificateKey + ";\n    " +
            include("tls.conf");
  }
  return text + "    " + include("site.conf") +
         "}\n\nserver {\n    listen 127.0.0.1:" + std::to_string(metrics) + ";\n    " +
         include("metrics.conf") + "}\n";
}

}  // namespace

Plan make_plan(const Call& call) {
  Draft draft(call.config_path());
  if (draft.is_new() && !(call.has("--host") && call.has("--relay"))) {
    throw std::runtime_error(
        "the first setup needs the site's name and a mail relay, as in: breakroom setup --host "
        "board.example.org --relay smtp.example.org:587");
  }
  if (call.has("--certificate") != call.has("--certificate-key")) {
    throw std::runtime_error("give --certificate and --certificate-key together");
  }
  const std::string old_url = draft.config().site.url;
  if (call.has("--host")) set_host(draft, call);
  if (call.has("--relay")) set_relay(draft, call);
  if (call.has("--from")) set_sender(draft, call);
  for (const auto& [option, key] : {std::pair{"--name", "site.name"},
                                    {"--relay-user", "mail.username"},
                                    {"--database", "database.connection"}}) {
    if (call.has(option)) draft.set(key, text::trim(checked(call.text(option), option)));
  }
  if (call.has("--relay-password-file")) {
    draft.set("mail.password", password_in(call.text("--relay-password-file")));
  }

  const Config config = draft.config();
  const Endpoint site = Endpoint::parse(config.site.url, "site.url");
  const int metrics = call.number("--metrics-port", 1, 65535).value_or(kMetricsPort);
  return {draft.text(),
          config,
          site.host,
          metrics,
          nginx_site(call, site, metrics),
          config.site.url != old_url || call.has("--listen") || call.has("--metrics-port")};
}

}  // namespace breakroom::admin
