#include "fcgi/pages/thread.h"

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/refusals.h"
#include "lib/markup/markup.h"

namespace breakroom::web {
namespace {

Reply show_gone(Visit& visit) {
  Page page(visit, "message.html", visit.say("title.gone"));
  fill_board(page, visit.board());
  return page.reply();
}

void describe(const Page& page, const boards::Post& opener) {
  const bool has_picture = !opener.files.empty() && !opener.files[0].spoiler;
  page.describe(markup::excerpt(opener.html, 200),
                has_picture ? media_path(opener.board, opener.files[0].thumb_name()) : "");
}

}  // namespace

Reply cached_thread(Visit& visit, const std::function<Reply(const boards::Thread&)>& draw) {
  const boards::Board& board = visit.board();
  const int id = visit.path.thread.value_or(0);
  return cached_thread_page(visit, [&](db::Tx& tx) {
    const auto thread = boards::find_thread(tx, board, id, boards::Sight::kReader);
    if (thread) return Drawn{draw(*thread), thread->modified};
    if (!boards::thread_existed(tx, board, id)) throw not_found();
    visit.refusal.emplace(Refusal::Kind::kNotFound, "thread_gone");
    return Drawn{refused(visit, show_gone)};
  });
}

Reply show_thread(Visit& visit) {
  const boards::Board& board = visit.board();
  return cached_thread(visit, [&](const boards::Thread& thread) {
    const std::string path = thread_path(board.name, thread.id);
    Page page(visit, "thread.html", thread_name(visit, thread));
    fill_board(page, board);
    fill_thread(visit, page, thread, Place::kThread);
    const bool is_full = thread.post_count >= board.settings.post_limit;
    page.set("ACTION", path).show("REPLY").show("FULL", is_full);
    page.show("OPEN", !is_full && !thread.locked && !board.settings.read_only);
    if (board.is_public) {
      page.offer("FEED", path + "/feed.atom");
      describe(page, thread.posts.at(0));
    }
    return page.reply();
  });
}

}  // namespace breakroom::web
