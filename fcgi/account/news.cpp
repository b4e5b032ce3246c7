// The page of what is new.
#include <nlohmann/json.hpp>

#include "fcgi/account/read_cookies.h"
#include "fcgi/account/watched.h"
#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/polls.h"
#include "fcgi/view/posts.h"
#include "lib/app/reading/news.h"

namespace breakroom::web {
namespace {

constexpr std::string_view kOpenedPurpose = "opened post";

class NewsPage {
 public:
  NewsPage(const Call& call, AccountId account)
      : call_(call), keys_(call.context().keys.derive(Secret(account.str()))) {}

  void fill(const Page& page, const reading::News& news) const;

 private:
  // Without the script, nothing tells what comes on screen. So a link to something unread passes
  // through `open_from_news`. A proxy may log it, and must not learn which post is a reply to whom.
  void link(const View& view, const std::string& thread, const std::string& anchor,
            std::optional<PostNumber> marks) const {
    view.set("THREAD_PATH", thread).set("ANCHOR", anchor);
    if (marks) view.set_if_any("SEALED_POST", keys_.seal(kOpenedPurpose, marks->str(), 11).hex);
  }

  void fill_thread(const View& view, const reading::ThreadNews& thread) const;

  const Call& call_;
  crypto::Keys keys_;
};

void NewsPage::fill_thread(const View& view, const reading::ThreadNews& thread) const {
  name_board(call_, view, thread.address.board);
  const std::string anchor = thread.count() > 0
                                 ? "p" + std::to_string(thread.unread.begin()->lower())
                             : thread.new_pin ? "pinned"
                                              : "p" + thread.last.str();
  link(view, thread.address.path(), anchor,
       thread.has_news() ? std::optional(PostNumber(0)) : std::nullopt);
  view.set("THREAD_NAME", or_number(call_, thread.title, thread.address.thread))
      .show("NEW_PIN", thread.new_pin.has_value())
      .set_time("TIME", thread.last_time)
      .show("WROTE", thread.has_own_post)
      .show("WATCHED", thread.is_watched);
  fill_response(call_, view, thread.response);
  if (thread.count() > 0)
    view.set_if_any("UNREAD", call_.say("news.posts", {{"count", thread.count()}}));
}

void NewsPage::fill(const Page& page, const reading::News& news) const {
  for (const reading::ReplyNews& reply : news.replies) {
    const auto& [board, thread, number] = reply.post;
    const View view = page.add("REPLIES");
    name_board(call_, view, board.str());
    link(view, thread_path(board.str(), thread), "p" + number.str(),
         reply.is_unread ? std::optional(number) : std::nullopt);
    view.set("THREAD_NAME", or_number(call_, reply.title, thread))
        .set("EXCERPT", reply.excerpt)
        .set_time("TIME", reply.time);
  }
  for (const reading::ThreadNews& thread : news.threads) fill_thread(page.add("THREADS"), thread);
  for (const reading::BoardNews& board : news.boards) {
    const View view = page.add("BOARDS").set("NAME", board.name).set("TITLE", board.title);
    if (board.unread > 0) {
      view.set_if_any("BUMPED", call_.say(board.unread < reading::kMostCountedThreads
                                              ? PhraseKey("news.threads")
                                              : PhraseKey("news.many_threads"),
                                          {{"count", static_cast<std::int64_t>(board.unread)}}));
    }
    for (const reading::ThreadNews& thread : board.threads) fill_thread(view.add("OTHERS"), thread);
    view.show("HAS_MORE", board.has_more);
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
         {"unread", thread.count()},
         {"first_unread",
          thread.count() > 0 ? api::Json(thread.unread.begin()->lower()) : api::Json()},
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
  const reading::Follower follower = presented_follower(call, member);
  const auto news = call.query(reading::read_news, follower);
  Page page(call, "account/news.html", call.say("title.news"));
  NewsPage(call, member.id()).fill(page, news);
  page.show("IS_FIRST", follower.read.marked.empty() && follower.read.threads.empty())
      .set("ALL_READ", seal_mark(call, member.id(), news.serials));
  Reply reply = page.reply();
  reply.padding = kPaddingOfNews;
  // The list lasts for as long as it is in use.
  if (news.watched.empty()) return reply;
  return with_watched(call, std::move(reply), news.watched);
}

// The form says what its page covered, so what came after that stays unread.
Reply mark_news_read(Call& call, const Member& member) {
  reading::Follower follower = presented_follower(call, member);
  call.look_up(reading::add_mark, follower, open_mark(call, member.id(), call.form.text("mark")));
  return with_read(call, redirect("/account/new"), follower);
}

// A reply counts as read alone, and a thread as a whole. The browser carries the link's #p2 on.
Reply open_from_news(Call& call, const Member& member) {
  const PostRef thread = PostRef::parse(call.form.text("thread"));
  Reply onward = redirect(thread_path(thread.board.str(), thread.thread));
  const auto opened = call.context().keys.open_under(Secret(member.id().str()), kOpenedPurpose,
                                                     call.form.text("post"));
  if (!opened) return onward;
  reading::Follower follower = presented_follower(call, member);
  call.look_up([&](ReadTx& tx) {
    if (*opened == "0") return reading::add_whole_thread(tx, follower, thread);
    reading::add_seen(tx, follower, {{thread, {from_runs(*opened)}}});
  });
  return with_read(call, with_fresh_cookie(call, onward), follower);
}

Reply api::show_news(Call& call, const Member& member) {
  const std::vector<std::string> watched = call.form.all("watch");
  if (watched.size() > kMostWatched) throw Refusal(Code::kBadRequest);
  reading::Follower follower = presented_follower(call, member);
  for (const std::string& thread : watched) follower.watched.push_back(PostRef::parse(thread));
  if (const std::string since = call.form.text("since"); !since.empty())
    call.look_up(reading::add_mark, follower, open_mark(call, member.id(), since));
  const auto news = call.query(reading::read_news, follower);
  Json json = json_of_news(news);
  json["mark"] = seal_mark(call, member.id(), news.serials);
  Reply reply = json_reply(json);
  reply.padding = kPaddingOfNews;
  return reply;
}

}  // namespace breakroom::web
