#include "fcgi/pages/thread.h"

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/refusals.h"
#include "lib/markup/markup.h"

namespace breakroom::web {
namespace {

Reply show_gone(const Visit& visit, const Board& board) {
  Page page(visit, "message.html", visit.say("title.gone"));
  fill_board(page, board);
  return page.reply();
}

void describe(const Page& page, const reading::Post& opener) {
  const bool has_picture = !opener.files.empty() && !opener.files[0].spoiler;
  page.describe(markup::excerpt(opener.html, 200),
                has_picture ? media_path(opener.board, opener.files[0].thumb_name()) : "");
}

}  // namespace

Reply cached_thread(Visit& visit, const Viewer& viewer, const Board& board,
                    const std::function<Reply(const reading::Thread&)>& render) {
  const ThreadId id = visit.path.thread.value();
  return cached_thread_page(visit, viewer, board, [&](db::Tx& tx) {
    const auto thread = reading::find_thread(tx, board, id, Include::kShown);
    if (thread) return RenderedPage{render(*thread), freshness::thread_stamp(tx, {board.id, id})};
    if (!boards::has_given_out(tx, board.id, id)) throw not_found();
    visit.refusal.emplace(Code::kThreadGone);
    return RenderedPage{refused(visit, [&] { return show_gone(visit, board); })};
  });
}

Reply show_thread(Visit& visit, const Viewer& viewer, const Board& board) {
  return cached_thread(visit, viewer, board, [&](const reading::Thread& thread) {
    const std::string path = thread_path(board.name, thread.key.thread);
    Page page(visit, "thread.html", thread_name(visit, thread));
    fill_board(page, board);
    fill_thread(visit, page, thread, Place::kThread);
    const bool is_full = thread.post_count >= board.settings.post_limit;
    page.set("ACTION", path)
        .show("REPLY")
        .show("FULL", is_full)
        .fill("seen", thread.posts.back().key.post.str());
    page.show("OPEN", !is_full && !thread.locked && !board.restrictions.read_only);
    if (board.audience.is_public) {
      page.set_if_any("FEED", path + "/feed.atom");
      describe(page, thread.posts.at(0));
    }
    return page.reply();
  });
}

}  // namespace breakroom::web
