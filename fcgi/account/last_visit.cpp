#include "fcgi/account/last_visit.h"

#include <sstream>

#include "fcgi/session.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kVisitCookie = "last_visit";
constexpr const char* kVisitCookiePath = "/account";
constexpr std::string_view kWatchedCookie = "watched";
constexpr std::size_t kSealedVisitBytes = 64;

std::string visit_purpose(AccountId account) {
  return "last visit " + account.str();
}

}  // namespace

std::string seal_visit(const Call& call, AccountId account, const LastVisit& last) {
  const std::string text = std::to_string(last.since) + " " + std::to_string(last.shown) + " " +
                           std::to_string(unix_seconds(last.time));
  const crypto::Sealed sealed =
      call.context().keys.seal(visit_purpose(account), text, kSealedVisitBytes);
  return std::to_string(sealed.key_id) + "." + sealed.hex;
}

std::optional<LastVisit> open_visit(const Call& call, AccountId account, std::string_view sealed) {
  const std::size_t dot = sealed.find('.');
  const auto key_id = parse_id(sealed.substr(0, dot));
  if (!key_id || dot == std::string_view::npos) return std::nullopt;
  try {
    std::istringstream text(call.context().keys.open(
        visit_purpose(account), {*key_id, std::string(sealed.substr(dot + 1))}));
    LastVisit last;
    std::int64_t seconds = 0;
    text >> last.since >> last.shown >> seconds;
    last.time = Time(Seconds(seconds));
    return last;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<LastVisit> presented_visit(const Call& call, AccountId account) {
  return open_visit(call, account, call.request.cookie(kVisitCookie));
}

Reply with_visit(const Call& call, Reply reply, const std::string& sealed) {
  return with_cookie(call, std::move(reply),
                     {kVisitCookie, sealed, sign_in_lifetime(call), kVisitCookiePath});
}

// The cookie is a dash and then their paths: -/b/7/job/5.
std::vector<PostRef> presented_watched(const Call& call) {
  std::istringstream parts{std::string(call.request.cookie(kWatchedCookie))};
  std::vector<PostRef> threads;
  std::string name;
  std::string number;
  std::getline(parts, name, '/');
  while (threads.size() < kMostWatched && std::getline(parts, name, '/') &&
         std::getline(parts, number, '/')) {
    const auto board = BoardName::match(name);
    const auto thread = parse_id(number);
    if (board && thread) threads.push_back({*board, ThreadNumber(*thread), kOpeningPost});
  }
  return threads;
}

Reply with_watched(const Call& call, Reply reply, const std::vector<PostRef>& threads) {
  std::string value = "-";
  for (const PostRef& thread : threads) value += thread_path(thread.board.str(), thread.thread);
  return with_cookie(call, std::move(reply),
                     {.name = kWatchedCookie,
                      .value = value,
                      .lifetime = sign_in_lifetime(call),
                      .is_for_script = true});
}

Reply without_visit(const Call& call, Reply reply) {
  return with_cookie(call, std::move(reply), {kVisitCookie, "", Seconds(0), kVisitCookiePath});
}

Reply without_watched(const Call& call, Reply reply) {
  if (call.request.cookie(kWatchedCookie).empty()) return reply;
  return with_cookie(call, std::move(reply), {kWatchedCookie, "", Seconds(0)});
}

}  // namespace breakroom::web
