#include <nlohmann/json.hpp>

#include "fcgi/account/last_visit.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"

namespace breakroom::web::api {
namespace {

Json json_of_threads(const std::vector<reading::ThreadNews>& threads) {
  Json list = Json::array();
  for (const reading::ThreadNews& thread : threads) {
    list.push_back(
        {{"board", thread.address.board},
         {"thread", thread.address.thread.value()},
         {"title", thread.title},
         {"last_time", thread.last_time},
         {"unread", thread.unread},
         {"first_unread", thread.unread > 0 ? Json(thread.first_unread.value()) : Json()},
         {"wrote", thread.has_own_post},
         {"watched", thread.is_watched}});
  }
  return list;
}

Json json_of_news(const reading::News& news) {
  Json json = {{"replies", Json::array()},
               {"threads", json_of_threads(news.threads)},
               {"boards", Json::array()}};
  for (const reading::ReplyNews& reply : news.replies) {
    json["replies"].push_back({{"board", reply.post.board.str()},
                               {"thread", reply.post.thread.value()},
                               {"post", reply.post.post.value()},
                               {"title", reply.title},
                               {"excerpt", reply.excerpt},
                               {"time", reply.time},
                               {"unread", reply.is_unread}});
  }
  for (const reading::BoardNews& board : news.boards) {
    json["boards"].push_back({{"name", board.name},
                              {"title", board.title},
                              {"unread", board.unread},
                              {"threads", json_of_threads(board.threads)}});
  }
  return json;
}

}  // namespace

Reply show_news(Call& call, const Member& member) {
  const std::string since = call.form.text("since");
  const auto last = since.empty() ? LastVisit() : open_visit(call, member.id(), since);
  const std::vector<std::string> watched = call.form.all("watch");
  if (!last || watched.size() > kMostWatched) throw Refusal(Code::kBadRequest);
  std::vector<PostRef> threads = presented_watched(call);
  for (const std::string& thread : watched) threads.push_back(PostRef::parse(thread));
  const auto news =
      call.query(reading::read_news, reading::Follower{member.as_reader(), threads, last->shown});
  Json json = json_of_news(news);
  json["mark"] = seal_visit(call, member.id(), {.shown = news.newest});
  Reply reply = json_reply(json);
  reply.padding = kPaddingOfNews;
  return reply;
}

}  // namespace breakroom::web::api
