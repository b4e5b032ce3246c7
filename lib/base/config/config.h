// The one TOML config. docs/configuration.md explains each key.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "lib/base/config/media_limits.h"

namespace breakroom {

inline constexpr const char* kDefaultConfigPath = "/etc/breakroom/breakroom.toml";

struct Config {
  struct Site {
    std::string name = "breakroom";
    std::string url = "http://localhost";  // With no slash at its end.
    std::string language = "en";
    bool allow_search_engines = false;
  } site;

  struct Database {
    std::string connection = "dbname=breakroom";
  } database;

  struct Paths {
    std::filesystem::path keys = "/var/lib/breakroom/keys.toml";
    std::filesystem::path media = "/var/lib/breakroom/media";
    std::filesystem::path snapshot = "/run/breakroom/snapshot";
    std::filesystem::path site = "/etc/breakroom/site";
    std::filesystem::path share;  // These two default to where the release was installed.
    std::filesystem::path media_helper;
  } paths;

  struct Mail {
    std::string relay = "smtp://localhost";
    std::string from = "no-reply@localhost";
    std::string username;
    std::string password;
    bool require_tls = false;
    std::filesystem::path directory;  // If set, mail lands here and the relay is not used.
  } mail;

  struct Accounts {
    std::int64_t token_days = 30;
    std::int64_t proof_days = 365;
    std::int64_t recovery_days = 365;
    std::int64_t invite_quota = 3;
    std::int64_t invite_age_days = 14;
    std::int64_t badge_members = 30;
  } accounts;

  struct Limits {
    bool enabled = true;
    std::int64_t post_seconds = 3;
    std::int64_t thread_seconds = 60;
    std::int64_t threads_per_day = 10;
    std::int64_t files_per_hour = 120;
    std::int64_t wrong_passwords = 10;
    std::int64_t mails_per_mailbox = 5;
    std::int64_t mails_per_domain = 300;
    std::int64_t reports_per_hour = 30;
    std::int64_t free_megabytes = 200;
  } limits;

  struct Privacy {
    std::int64_t authorship_days = 90;  // With 0 the link never expires.
  } privacy;

  // What the law obliges the operator to retain. 0 retains nothing.
  struct Retention {
    std::int64_t client_days = 0;
    std::int64_t address_days = 0;
    std::int64_t authorship_days = 0;
  } retention;

  struct Moderation {
    std::int64_t reports_to_hide = 3;  // 0 never hides.
    std::int64_t established_days = 7;
    bool require_totp = false;
  } moderation;

  struct Backup {
    std::filesystem::path directory = "/var/backups/breakroom";
    std::int64_t keep_days = 7;
  } backup;

  MediaLimits media;
};

// Throws std::runtime_error with the file, the line and the cause. Relative paths start at the
// folder of `path`.
Config parse_config(std::string_view toml, const std::filesystem::path& path);
Config load_config(const std::filesystem::path& path);

}  // namespace breakroom
