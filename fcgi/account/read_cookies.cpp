#include "fcgi/account/read_cookies.h"

#include <iterator>
#include <sstream>

#include "fcgi/account/watched.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kMostSeenThreads = 20;
constexpr std::size_t kReadCookieStep = 256;
constexpr std::size_t kSealedMarkBytes = 256;

std::string read_purpose(AccountId account) {
  return "read " + account.str();
}

// A program may hold a mark for long, so this must not change.
std::string mark_purpose(AccountId account) {
  return "last visit " + account.str();
}

// It starts with the id of its key and a dot. `to_hex` reads the rest.
template <class ToHex>
std::optional<std::string> open_keyed(const Call& call, const std::string& purpose,
                                      std::string_view sealed, const ToHex& to_hex) {
  const std::size_t dot = sealed.find('.');
  const auto key_id = parse_id(sealed.substr(0, dot));
  if (!key_id || dot == std::string_view::npos) return std::nullopt;
  return call.context().keys.try_open(purpose, {*key_id, to_hex(sealed.substr(dot + 1))});
}

std::optional<std::string> presented_read(const Call& call, AccountId account) {
  const auto to_hex = [](std::string_view text) {
    return crypto::to_hex(crypto::from_base64(text));
  };
  return open_keyed(call, read_purpose(account), call.request.cookie(kReadCookie), to_hex);
}

// It starts with the name of its sign-in. Then each thread is its path, its runs of posts and its
// pin, as /b/7:1-46.50:12. A bar parts them.
std::vector<std::pair<PostRef, reading::Seen>> presented_seen(const Call& call) {
  std::vector<std::pair<PostRef, reading::Seen>> threads;
  const auto entries = text::split(std::string(call.request.cookie(kSeenCookie)), "|");
  if (entries.empty() || entries[0] != sign_in_name(call)) return threads;
  for (const std::string& entry : entries) {
    const std::vector<std::string> parts = text::split(entry, "/:");
    if (parts.size() != 4 || threads.size() == kMostSeenThreads) continue;
    const auto board = BoardName::match(parts[0]);
    const auto thread = parse_id(parts[1]);
    const auto pin = parse_id(parts[3]);
    if (!board || !thread) continue;
    threads.emplace_back(
        PostRef{*board, ThreadNumber(*thread), kOpeningPost},
        reading::Seen{from_runs(parts[2]), pin ? std::optional(PostNumber(*pin)) : std::nullopt});
  }
  return threads;
}

}  // namespace

PresentedFollower presented_follower(const Call& call, const Reader& reader,
                                     const crypto::AuthorKey& key,
                                     const std::vector<Board>& boards) {
  PresentedFollower follower{{reader, key, boards}};
  follower.watched = presented_watched(call);
  if (const auto packed = presented_read(call, reader.account))
    follower.read = reading::unpack(*packed);
  call.look_up([&](ReadTx& tx) {
    follower.has_changed = reading::drop_future_serials(tx, follower.read.marked);
    follower.has_changed |= reading::add_seen(tx, follower, presented_seen(call));
  });
  return follower;
}

PresentedFollower presented_follower(const Call& call, const Member& member) {
  return presented_follower(call, member.as_reader(), member.key,
                            call.look_up(access::list_boards));
}

Reply with_read(const Call& call, Reply reply, const reading::Follower& follower) {
  const crypto::Sealed sealed = call.context().keys.seal_alike(
      read_purpose(follower.reader.account), reading::pack(follower.read), kReadCookieStep);
  const std::string value =
      std::to_string(sealed.key_id) + "." + crypto::to_base64(crypto::from_hex(sealed.hex));
  return with_cookie(call, std::move(reply),
                     {kReadCookie, value, sign_in_lifetime(call), kReadCookiePath});
}

Reply with_read_if_changed(const Call& call, Reply reply, const PresentedFollower& follower) {
  if (!follower.has_changed) return reply;
  return with_read(call, std::move(reply), follower);
}

std::string seal_mark(const Call& call, AccountId account, const Numbers& serials) {
  std::string text;
  for (const std::int64_t step : to_steps(serials)) text += std::to_string(step) + " ";
  const crypto::Sealed sealed =
      call.context().keys.seal(mark_purpose(account), text, kSealedMarkBytes);
  return std::to_string(sealed.key_id) + "." + sealed.hex;
}

Numbers open_mark(const Call& call, AccountId account, std::string_view sealed) {
  const auto text = open_keyed(call, mark_purpose(account), sealed,
                               [](std::string_view hex) { return std::string(hex); });
  if (!text) throw Refusal(Code::kBadRequest);
  std::istringstream steps(*text);
  return from_steps({std::istream_iterator<std::int64_t>(steps), {}});
}

// The script asks for this as its page goes out of sight. Safari erases a script's own cookie after
// a week without a visit.
Reply keep_seen(Call& call) {
  const Viewer viewer = find_viewer(call);
  const auto token = presented_keyed_token(call);
  if (!viewer.reader || !token) return {.status = 204};
  return with_read_if_changed(
      call, {.status = 204},
      presented_follower(call, *viewer.reader, token->key, viewer.directory->boards));
}

}  // namespace breakroom::web
