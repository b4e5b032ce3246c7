// What the script asks before it shows anything that is personal.
#include <nlohmann/json.hpp>

#include "fcgi/account/last_visit.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/header.h"

namespace breakroom::web {
namespace {

constexpr std::size_t kGlanceBytes = 4096;
constexpr std::size_t kBytesOfWaiting = 500;
constexpr std::size_t kBytesOfOwn = 3500;

nlohmann::ordered_json those_that_fit(const std::vector<std::string>& posts, std::size_t room) {
  auto list = nlohmann::ordered_json::array();
  std::size_t size = 0;
  for (const std::string& post : posts) {
    size += post.size() + 3;
    if (size <= room) list.push_back(post);
  }
  return list;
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
  // A site that is behind with its pages has no time for this, and the script asks again later.
  const auto token = presented_keyed_token(call);
  if (token && call.request.wait() < std::chrono::milliseconds(250)) {
    const LastVisit last = presented_visit(call, viewer.reader->account).value_or(LastVisit());
    const reading::Glance glance = call.look_up(
        reading::read_glance,
        reading::Follower{*viewer.reader, token->key, presented_watched(call), last.shown},
        viewer.directory->boards);
    std::vector<std::string> own;
    std::vector<std::string> waiting;
    std::ranges::transform(glance.own, std::back_inserter(own), &PostRef::str);
    std::ranges::transform(glance.waiting, std::back_inserter(waiting), &PostRef::str);
    for (const PostRef& reply : glance.pinned) waiting.push_back(reply.str() + "/pin");
    session["own"] = those_that_fit(own, kBytesOfOwn);
    session["waiting"] = those_that_fit(waiting, kBytesOfWaiting);
  }
  return with_sign_in_name(
      call,
      {.body = session.dump(), .type = kJson, .padding = Padding{kGlanceBytes, kGlanceBytes}});
}

}  // namespace breakroom::web
