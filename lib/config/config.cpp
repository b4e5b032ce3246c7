#include "lib/config/config.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <variant>

#include "lib/config/places.h"
#include "lib/files/files.h"

namespace breakroom {
namespace {

struct Number {
  std::int64_t* value;
  std::int64_t least = 1;
  std::int64_t most = 1'000'000;
};

using Option = std::variant<Number, bool*, std::string*, files::Path*>;

std::map<std::string, Option> options_of(Config& c) {
  constexpr int kCentury = 36'500;
  return {
      {"site.name", &c.site.name},
      {"site.url", &c.site.url},
      {"site.language", &c.site.language},
      {"site.allow_search_engines", &c.site.allow_search_engines},
      {"database.connection", &c.database.connection},
      {"paths.keys", &c.paths.keys},
      {"paths.media", &c.paths.media},
      {"paths.snapshot", &c.paths.snapshot},
      {"paths.site", &c.paths.site},
      {"paths.share", &c.paths.share},
      {"paths.media_helper", &c.paths.media_helper},
      {"mail.relay", &c.mail.relay},
      {"mail.from", &c.mail.from},
      {"mail.username", &c.mail.username},
      {"mail.password", &c.mail.password},
      {"mail.require_tls", &c.mail.require_tls},
      {"mail.directory", &c.mail.directory},
      {"accounts.token_days", Number{&c.accounts.token_days, 1, 400}},
      {"accounts.proof_days", Number{&c.accounts.proof_days, 1, kCentury}},
      {"accounts.recovery_days", Number{&c.accounts.recovery_days, 1, kCentury}},
      {"accounts.invite_quota", Number{&c.accounts.invite_quota, 0, 1000}},
      {"accounts.invite_age_days", Number{&c.accounts.invite_age_days, 0, kCentury}},
      {"accounts.badge_members", Number{&c.accounts.badge_members}},
      {"limits.enabled", &c.limits.enabled},
      {"limits.post_seconds", Number{&c.limits.post_seconds, 0}},
      {"limits.thread_seconds", Number{&c.limits.thread_seconds, 0}},
      {"limits.threads_per_day", Number{&c.limits.threads_per_day}},
      {"limits.files_per_hour", Number{&c.limits.files_per_hour, 4}},
      {"limits.wrong_passwords", Number{&c.limits.wrong_passwords}},
      {"limits.mails_per_mailbox", Number{&c.limits.mails_per_mailbox}},
      {"limits.mails_per_domain", Number{&c.limits.mails_per_domain}},
      {"limits.reports_per_hour", Number{&c.limits.reports_per_hour}},
      {"limits.free_megabytes", Number{&c.limits.free_megabytes, 0, 1'000'000'000}},
      {"privacy.authorship_days", Number{&c.privacy.authorship_days, 0, kCentury}},
      {"retention.client_days", Number{&c.retention.client_days, 0, kCentury}},
      {"retention.address_days", Number{&c.retention.address_days, 0, kCentury}},
      {"retention.authorship_days", Number{&c.retention.authorship_days, 0, kCentury}},
      {"moderation.reports_to_hide", Number{&c.moderation.reports_to_hide, 0}},
      {"moderation.established_days", Number{&c.moderation.established_days, 0, kCentury}},
      {"moderation.require_totp", &c.moderation.require_totp},
      {"backup.directory", &c.backup.directory},
      {"backup.keep_days", Number{&c.backup.keep_days, 1, kCentury}},
      {"media.picture_megabytes", Number{&c.media.picture_megabytes}},
      {"media.picture_megapixels", Number{&c.media.picture_megapixels}},
      {"media.picture_side", Number{&c.media.picture_side}},
      {"media.animation_megapixels", Number{&c.media.animation_megapixels}},
      {"media.animation_frames", Number{&c.media.animation_frames}},
      {"media.video_megapixels", Number{&c.media.video_megapixels}},
      {"media.video_frames", Number{&c.media.video_frames}},
      {"media.video_megabytes", Number{&c.media.video_megabytes}},
      {"media.video_seconds", Number{&c.media.video_seconds}},
      {"media.helper_megabytes", Number{&c.media.helper_megabytes}},
      {"media.helper_seconds", Number{&c.media.helper_seconds}},
      {"media.conversion_seconds", Number{&c.media.conversion_seconds}},
      {"media.output_megabytes", Number{&c.media.output_megabytes}},
  };
}

[[noreturn]] void fail(const toml::source_region& where, const std::string& cause) {
  throw std::runtime_error(*where.path + ", line " + std::to_string(where.begin.line) + ": " +
                           cause);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

std::string trimmed(const std::string& text) {
  const auto first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

// For a key that is misspelt, or under the wrong table.
std::string hint_for(const std::string& typed, const std::map<std::string, Option>& options) {
  const std::string key = lower_case(typed);
  std::string hint;
  std::size_t least = 4;
  for (const auto& [known, option] : options) {
    const bool has_its_name = ("." + key).ends_with(known.substr(known.find('.')));
    const auto distance = std::min<std::size_t>(edit_distance(key, known), has_its_name ? 3 : 4);
    if (distance >= least) continue;
    least = distance;
    hint = ". Did you mean " + known + "?";
  }
  return hint;
}

// Stores one value in its option.
struct Assign {
  const std::string& key;
  const toml::node& node;
  const files::Path& folder;

  void operator()(const Number& number) const {
    const auto* value = node.as_integer();
    if (value == nullptr || value->get() < number.least || value->get() > number.most) {
      fail(node.source(), key + " must be a whole number from " + std::to_string(number.least) +
                              " to " + std::to_string(number.most) + ", without quotes");
    }
    *number.value = value->get();
  }

  void operator()(bool* flag) const {
    if (!node.is_boolean()) fail(node.source(), key + " must be true or false, without quotes");
    *flag = node.as_boolean()->get();
  }

  void operator()(std::string* text) const {
    if (!node.is_string()) fail(node.source(), key + " must be text in quotes");
    *text = node.as_string()->get();
    if (key != "mail.password") *text = trimmed(*text);
    // These go into mail headers and C strings.
    if (text->find_first_of(std::string_view("\0\r\n", 3)) != std::string::npos) {
      fail(node.source(), key + " must be one line of text");
    }
  }

  void operator()(files::Path* path) const {
    std::string text;
    (*this)(&text);
    if (text.empty() && key != "mail.directory") fail(node.source(), key + " must not be empty");
    if (text.starts_with('~')) fail(node.source(), key + " must be spelt out, without ~");
    while (text.size() > 1 && text.ends_with('/')) text.pop_back();
    *path = text.empty() ? files::Path() : folder / text;
  }
};

// Each default passes, so a key that fails has a line.
void check_forms(Config& config, const toml::table& root) {
  const auto require = [&](bool holds, const std::string& key, const char* rule) {
    if (!holds) fail(root.at_path(key).node()->source(), key + " must " + rule);
  };
  require(!config.site.name.empty(), "site.name", "not be empty");
  // As a browser writes it in Origin.
  std::string& url = config.site.url = lower_case(config.site.url);
  while (url.ends_with('/')) url.pop_back();
  require(url.starts_with("https://") || url.starts_with("http://"), "site.url",
          "start with https:// or http://");
  const std::string_view host = std::string_view(url).substr(url.find("//") + 2);
  require(host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:[]") == std::string::npos,
          "site.url", "end with the host's name, in its ASCII spelling");
  config.site.language = lower_case(config.site.language);

  const std::string relay = lower_case(config.mail.relay);
  require(!relay.empty() && (relay.find("://") == std::string::npos ||
                             relay.starts_with("smtp://") || relay.starts_with("smtps://")),
          "mail.relay", "be like smtp://HOST:PORT or smtps://HOST");
  require(relay.find('@') == std::string::npos, "mail.relay",
          "not hold the login: that goes in mail.username and mail.password");
  const std::string& from = config.mail.from;
  require(std::ranges::count(from, '@') == 1 && from.find_first_of("<> ,") == std::string::npos,
          "mail.from", "be a bare address, such as no-reply@example.org");
}

}  // namespace

Config parse_config(std::string_view toml, const files::Path& path) {
  if (toml.substr(0, 4).find('\0') != std::string_view::npos) {
    throw std::runtime_error(path.string() + " is not UTF-8: save it in that encoding");
  }
  toml::table root;
  try {
    root = toml::parse(toml, path.string());
  } catch (const toml::parse_error& error) {
    fail(error.source(), std::string(error.description()));
  }

  Config config;
  const Places places = installed_places();
  config.paths.share = places.share;
  config.paths.media_helper = places.libexec / "breakroom-media";
  const auto options = options_of(config);
  const files::Path folder = std::filesystem::absolute(path).parent_path();
  for (const auto& [table_name, table] : root) {
    if (!table.is_table()) {
      const std::string key(table_name);
      fail(table.source(), key + " is outside a [table]" + hint_for(key, options));
    }
    for (const auto& [name, node] : *table.as_table()) {
      const std::string key = std::string(table_name) + "." + std::string(name);
      const auto option = options.find(key);
      if (option == options.end())
        fail(node.source(), "unknown key " + key + hint_for(key, options));
      std::visit(Assign{key, node, folder}, option->second);
    }
  }
  check_forms(config, root);
  return config;
}

Config load_config(const files::Path& path) {
  if (std::error_code unreadable; std::filesystem::is_directory(path, unreadable)) {
    throw std::runtime_error(path.string() + " is a folder, not the config file");
  }
  return parse_config(files::read(path), path);
}

}  // namespace breakroom
