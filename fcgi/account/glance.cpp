// What the script asks before it shows anything that is personal.
#include <nlohmann/json.hpp>

#include "fcgi/account/read_cookies.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"
#include "lib/app/reading/news.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kGlanceBytes = 4096;
constexpr std::size_t kBytesOfOwn = 3200;
constexpr std::size_t kMostUnreadRuns = 45;
constexpr std::size_t kBytesOfBoards = 320;  // More of them take room of their own.

nlohmann::ordered_json those_that_fit(const std::vector<PostRef>& posts) {
  auto list = nlohmann::ordered_json::array();
  std::size_t size = 0;
  for (const PostRef& post : posts) {
    size += post.str().size() + 3;
    if (size <= kBytesOfOwn) list.push_back(post.str());
  }
  return list;
}

nlohmann::ordered_json json_of_open(reading::ThreadNews thread) {
  limit_runs(thread.unread, kMostUnreadRuns);
  return {{"last", thread.last.value()},
          {"unread", to_runs(thread.unread)},
          {"pin", thread.new_pin.value_or(PostNumber(0)).value()},
          {"wrote", thread.has_own_post}};
}

// The boards that a cached page's header cannot name, for static/js/header.js.
nlohmann::ordered_json private_boards(const Call& call, const Viewer& viewer) {
  auto boards = nlohmann::ordered_json::array();
  for (const Board* board : readers_boards(call, viewer.reader, *viewer.directory)) {
    if (!board->audience.is_public)
      boards.push_back({{"name", board->name}, {"title", board->settings.title}});
  }
  return boards;
}

}  // namespace

Reply show_sign_in(Call& call) {
  if (!find_viewer(call).reader) return {R"({"signed_in":false})", kJson};
  return with_sign_in_name(call, {R"({"signed_in":true})", kJson});
}

// With `own`, a member's reply has one size, gzipped or not, whatever it says of their posts.
Reply show_session(Call& call) {
  const Viewer viewer = find_viewer(call);
  if (!viewer.reader || !call.form.flag("own")) return show_sign_in(call);
  nlohmann::ordered_json session{{"signed_in", true}, {"boards", private_boards(call, viewer)}};
  const std::size_t size = kGlanceBytes + session.dump().size() / kBytesOfBoards * kBytesOfBoards;
  Reply reply{.type = kJson, .padding = Padding{size, size}};
  // A site that is behind with its pages has no time for this, and the script asks again later.
  const auto token = presented_keyed_token(call);
  if (token && call.request.wait() < std::chrono::milliseconds(250)) {
    const PresentedFollower follower =
        presented_follower(call, *viewer.reader, token->key, viewer.directory->boards);
    const std::string open = call.form.text("thread");
    const reading::Glance glance =
        call.look_up(reading::read_glance, follower,
                     open.empty() ? std::nullopt : std::optional(PostRef::parse(open)));
    session["own"] = those_that_fit(glance.own);
    session["waiting"] = glance.waiting;
    if (glance.open) session["open"] = json_of_open(*glance.open);
    reply = with_read_if_changed(call, std::move(reply), follower);
  }
  reply.body = session.dump();
  return with_sign_in_name(call, std::move(reply));
}

}  // namespace breakroom::web
