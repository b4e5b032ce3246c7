#include "fcgi/account/watched.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "fcgi/account/read_cookies.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/view/page.h"
#include "lib/app/reading/forms.h"
#include "lib/app/reading/unread.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kWatchedCookie = "watched";

}  // namespace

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

Reply without_watched(const Call& call, Reply reply) {
  if (call.request.cookie(kWatchedCookie).empty()) return reply;
  return with_cookie(call, std::move(reply), {kWatchedCookie, "", Seconds(0)});
}

Reply watch_thread(Call& call, const Member& member) {
  std::vector<PostRef> watched = presented_watched(call);
  watched.push_back(PostRef::parse(call.form.text("thread")));
  const reading::Follower follower(member.as_reader(), member.key,
                                   call.look_up(access::list_boards));
  call.look_up(reading::locate_threads, follower, watched);
  const PostRef thread = watched.back();
  std::erase_if(watched, [&](const PostRef& other) {
    return other.board.str() == thread.board.str() && other.thread == thread.thread;
  });
  if (call.form.flag("stop"))
    return with_watched(call, redirect_done("/account/new", "done.unwatched"), watched);
  call.query(reading::read_post, member.as_reader(), thread);  // Refuses one that does not show.
  if (watched.size() == kMostWatched) watched.erase(watched.begin());
  watched.push_back(thread);
  return with_watched(call, redirect_done("/account/new", "done.watched"), watched);
}

// For the script's list: the unread posts of each. With `keep`, it sets the cookie that the script
// has just written, since Safari lets only a server's cookie last for over a week.
Reply show_watched(Call& call, const Member& member) {
  if (call.form.flag("keep")) return with_watched(call, {.status = 204}, presented_watched(call));
  const reading::Follower follower = presented_follower(call, member);
  auto counts = nlohmann::json::object();
  for (const reading::ThreadNews& thread :
       call.query(reading::read_unread_among, follower, follower.watched))
    counts[thread.address.path()] = thread.count();
  return {.body = counts.dump(), .type = kJson, .padding = Padding{4096, 2048}};
}

}  // namespace breakroom::web
