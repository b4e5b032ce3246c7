#include "lib/base/config/options.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace breakroom::options {
namespace {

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

}  // namespace

Table table_of(Config& c) {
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

std::string hint_for(const std::string& typed, const Table& table) {
  const std::string key = boost::to_lower_copy(typed);
  std::string hint;
  std::size_t least = 4;
  for (const auto& [known, option] : table) {
    const bool has_its_name = ("." + key).ends_with(known.substr(known.find('.')));
    const auto distance = std::min<std::size_t>(edit_distance(key, known), has_its_name ? 3 : 4);
    if (distance >= least) continue;
    least = distance;
    hint = ". Did you mean " + known + "?";
  }
  return hint;
}

}  // namespace breakroom::options
