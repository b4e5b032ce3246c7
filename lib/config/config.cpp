#include "lib/config/config.h"

#include <toml++/toml.h>

#include <map>
#include <stdexcept>
#include <variant>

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
  }

  void operator()(files::Path* path) const {
    std::string text;
    (*this)(&text);
    *path = text.empty() ? files::Path() : folder / text;
  }
};

}  // namespace

Config parse_config(std::string_view toml, const files::Path& path) {
  toml::table root;
  try {
    root = toml::parse(toml, path.string());
  } catch (const toml::parse_error& error) {
    fail(error.source(), std::string(error.description()));
  }

  Config config;
  config.paths.share = SHARE_DIR;
  config.paths.media_helper = LIBEXEC_DIR "/breakroom-media";
  const auto options = options_of(config);
  const files::Path folder = std::filesystem::absolute(path).parent_path();
  for (const auto& [table_name, table] : root) {
    if (!table.is_table()) fail(table.source(), std::string(table_name) + " is outside a [table]");
    for (const auto& [name, node] : *table.as_table()) {
      const std::string key = std::string(table_name) + "." + std::string(name);
      const auto option = options.find(key);
      if (option == options.end()) fail(node.source(), "unknown key " + key);
      std::visit(Assign{key, node, folder}, option->second);
    }
  }
  while (config.site.url.ends_with('/')) config.site.url.pop_back();
  if (!config.site.url.starts_with("https://") && !config.site.url.starts_with("http://")) {
    fail(root["site"]["url"].node()->source(), "site.url must start with https:// or http://");
  }
  return config;
}

Config load_config(const files::Path& path) {
  return parse_config(files::read(path), path);
}

}  // namespace breakroom
