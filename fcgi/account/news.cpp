// The page of what is new, and watching a thread without the script.
#include <nlohmann/json.hpp>

#include "fcgi/account/last_visit.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/polls.h"
#include "fcgi/view/posts.h"
#include "lib/app/reading/forms.h"

namespace breakroom::web {
namespace {

void fill_news_thread(const Call& call, const View& view, const reading::ThreadNews& thread) {
  name_board(call, view, thread.address.board);
  view.set("THREAD_PATH", thread.address.path())
      .set("THREAD_NAME", or_number(call, thread.title, thread.address.thread))
      .set("ANCHOR",
           thread.new_pin && thread.unread == 0 ? "pinned" : "p" + thread.first_unread.str())
      .show("IS_NEWS", thread.has_news())
      .set_if_any("NEW_PIN", thread.new_pin ? thread.new_pin->str() : "")
      .set("LAST", thread.last_unread)
      .set_time("TIME", thread.last_time)
      .show("WROTE", thread.has_own_post)
      .show("WATCHED", thread.is_watched);
  fill_response(call, view, thread.response);
  if (thread.unread > 0)
    view.set_if_any("UNREAD", call.say("news.posts", {{"count", thread.unread}}));
}

void fill_news(const Call& call, const Page& page, const reading::News& news) {
  for (const reading::ReplyNews& reply : news.replies) {
    const View view = page.add("REPLIES");
    name_board(call, view, reply.post.board.str());
    view.set("THREAD_PATH", thread_path(reply.post.board.str(), reply.post.thread))
        .set("THREAD_NAME", or_number(call, reply.title, reply.post.thread))
        .set("NUMBER", reply.post.post)
        .set("EXCERPT", reply.excerpt)
        .set_time("TIME", reply.time)
        .show("UNREAD", reply.is_unread);
  }
  for (const reading::ThreadNews& thread : news.threads)
    fill_news_thread(call, page.add("THREADS"), thread);
  for (const reading::BoardNews& board : news.boards) {
    const View view = page.add("BOARDS").set("NAME", board.name).set("TITLE", board.title);
    if (board.unread > 0) {
      view.set_if_any("BUMPED", call.say(board.unread < reading::kMostCountedThreads
                                             ? PhraseKey("news.threads")
                                             : PhraseKey("news.many_threads"),
                                         {{"count", board.unread}}));
    }
    for (const reading::ThreadNews& thread : board.threads)
      fill_news_thread(call, view.add("OTHERS"), thread);
  }
  const bool has_news = (!news.replies.empty() && news.replies.front().is_unread) ||
                        (!news.threads.empty() && news.threads.front().has_news()) ||
                        (!news.boards.empty() && news.boards.front().unread > 0);
  page.show(has_news ? "HAS_NEWS" : "NO_NEWS");
  page.show(news.replies.empty() ? "NO_REPLIES" : "HAS_REPLIES")
      .show("NO_THREADS", news.threads.empty());
}

api::Json json_of_threads(const std::vector<reading::ThreadNews>& threads) {
  api::Json list = api::Json::array();
  for (const reading::ThreadNews& thread : threads) {
    list.push_back(api::with_response(
        {{"board", thread.address.board},
         {"thread", thread.address.thread.value()},
         {"title", thread.title},
         {"last_time", thread.last_time},
         {"unread", thread.unread},
         {"first_unread", thread.unread > 0 ? api::Json(thread.first_unread.value()) : api::Json()},
         {"wrote", thread.has_own_post},
         {"watched", thread.is_watched},
         {"new_pin", thread.new_pin ? api::Json(thread.new_pin->value()) : api::Json()}},
        thread.response));
  }
  return list;
}

api::Json json_of_news(const reading::News& news) {
  api::Json json = {{"replies", api::Json::array()},
                    {"threads", json_of_threads(news.threads)},
                    {"boards", api::Json::array()}};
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
  const auto last = presented_visit(call, member.id());
  const LastVisit now =
      last.value_or(LastVisit())
          .after_look(call.look_up(reading::newest_serial), call.worker.clock.now());
  const auto news = call.query(
      reading::read_news,
      reading::Follower{member.as_reader(), member.key, presented_watched(call), now.since});
  Page page(call, "account/news.html", call.say("title.news"));
  fill_news(call, page, news);
  page.show("IS_FIRST", now.since == 0)
      .set("ALL_READ", seal_visit(call, member.id(), {now.shown, now.shown, now.time}));
  Reply reply = with_visit(call, page.reply(), seal_visit(call, member.id(), now));
  reply.padding = kPaddingOfNews;
  // The list lasts for as long as it is in use.
  if (news.watched.empty()) return reply;
  return with_watched(call, std::move(reply), news.watched);
}

// The form says how far its page went, so what came after that stays unread.
Reply mark_news_read(Call& call, const Member& member) {
  const std::string mark = call.form.text("mark");
  if (!open_visit(call, member.id(), mark)) throw Refusal(Code::kBadRequest);
  return with_visit(call, redirect("/account/new"), mark);
}

Reply watch_thread(Call& call, const Member& member) {
  std::vector<PostRef> watched = presented_watched(call);
  watched.push_back(PostRef::parse(call.form.text("thread")));
  watched = call.look_up(reading::follow_watched, member.as_reader(), watched);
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

Reply api::show_news(Call& call, const Member& member) {
  const std::string since = call.form.text("since");
  const auto last = since.empty() ? LastVisit() : open_visit(call, member.id(), since);
  const std::vector<std::string> watched = call.form.all("watch");
  if (!last || watched.size() > kMostWatched) throw Refusal(Code::kBadRequest);
  std::vector<PostRef> threads = presented_watched(call);
  for (const std::string& thread : watched) threads.push_back(PostRef::parse(thread));
  const auto news = call.query(
      reading::read_news, reading::Follower{member.as_reader(), member.key, threads, last->shown});
  Json json = json_of_news(news);
  json["mark"] = seal_visit(call, member.id(), {.shown = news.newest});
  Reply reply = json_reply(json);
  reply.padding = kPaddingOfNews;
  return reply;
}

}  // namespace breakroom::web
