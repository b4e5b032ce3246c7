#include "lib/people/accounts/standing.h"

#include <sstream>

namespace breakroom::accounts {
namespace {

constexpr const char* kStandingPurpose = "standing";
constexpr std::string_view kGuestMark = " guest";
constexpr std::size_t kStandingSize = 96;
constexpr std::int64_t kMostDoublings = 10;

}  // namespace

std::int64_t last_serial(ReadTx& tx) {
  return tx.one("SELECT coalesce(pg_sequence_last_value('bumps'), 0) AS serial").bigint("serial");
}

std::optional<Date> Standing::probation_end(const Context& context) const {
  if (takers < 2) return std::nullopt;
  const Date end = taken_on + Days(context.config.moderation.established_days
                                   << std::min(takers - 2, kMostDoublings));
  return context.clock.today() < end ? std::optional(end) : std::nullopt;
}

void Standing::start_probation(Date today) {
  takers = std::max<std::int64_t>(takers, 2);
  taken_on = today;
}

void Standing::restart_voice(ReadTx& tx) {
  voice_after = std::max(voice_after, last_serial(tx));
}

void Standing::take_members_invite(ReadTx& tx) {
  restart_voice(tx);
  is_members_guest = true;
}

void Standing::take_mailbox(ReadTx& tx, std::int64_t takers_now) {
  if (takers_now > 1) restart_voice(tx);
  // A spare mailbox must not end a probation.
  if (takers_now < takers && probation_end(tx)) return;
  takers = takers_now;
  taken_on = tx.clock.today();
}

Standing first_standing(ReadTx& tx) {
  return {.joined_after = last_serial(tx)};
}

std::string seal_standing(const Context& context, const crypto::AuthorKey& key,
                          const Standing& standing) {
  std::ostringstream text;
  text << standing.joined_after << ' ' << standing.voice_after << ' ' << standing.takers << ' '
       << standing.taken_on.time_since_epoch().count();
  if (standing.held_until) text << ' ' << standing.held_until->time_since_epoch().count();
  if (standing.is_members_guest) text << kGuestMark;
  return context.keys.seal_under(key.bytes(), kStandingPurpose, text.str(), kStandingSize);
}

std::optional<Standing> open_standing(const Context& context, const crypto::AuthorKey& key,
                                      const std::string& sealed) {
  const auto opened = context.keys.open_under(key.bytes(), kStandingPurpose, sealed);
  if (!opened) return std::nullopt;
  std::istringstream text(*opened);
  Standing standing;
  std::int64_t day = 0;
  text >> standing.joined_after >> standing.voice_after >> standing.takers >> day;
  standing.taken_on = Date(Days(day));
  if (text >> day) standing.held_until = Date(Days(day));
  standing.is_members_guest = opened->ends_with(kGuestMark);
  return standing;
}

}  // namespace breakroom::accounts
