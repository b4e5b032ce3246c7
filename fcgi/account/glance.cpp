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
constexpr std::size_t kBytesOfOwn = 3400;
constexpr std::size_t kMostUnreadRuns = 45;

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

}  // namespace

// The boards that a cached page's header cannot name, for static/js/header.js.
Reply show_reach(Call& call) {
  const Viewer viewer = find_viewer(call);
  auto boards = nlohmann::ordered_json::array();
  for (const Board* board : readers_boards(call, viewer.reader, *viewer.directory))
    boards.push_back({{"name", board->name}, {"title", board->settings.title}});
  return {boards.dump(), kJson};
}

// With `own`, a member's reply has one size, gzipped or not, whatever it says.
Reply show_session(Call& call) {
  const Viewer viewer = find_viewer(call);
  nlohmann::ordered_json session{{"signed_in", viewer.reader.has_value()}};
  if (!viewer.reader) return {session.dump(), kJson};
  if (!call.form.flag("own")) return with_sign_in_name(call, {session.dump(), kJson});
  Reply reply{.type = kJson, .padding = Padding{kGlanceBytes, kGlanceBytes}};
  // A site that is behind with its pages has no time for this, and the script asks again later.
  const auto token = presented_keyed_token(call);
  if (token && call.request.wait() < std::chrono::milliseconds(250)) {
    const reading::Follower follower =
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
