#include "fcgi/pages/thread.h"

#include <set>
#include <span>

#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"
#include "fcgi/view/refusals.h"
#include "lib/forum/posts/moves.h"
#include "lib/prose/markup/markup.h"
#include "lib/site/freshness/thread_changes.h"

namespace breakroom::web {
namespace {

Reply show_gone(const Call& call, const Board& board) {
  Page page(call, "message.html", call.say("title.gone"));
  fill_board(page, board);
  return page.reply();
}

void describe(const Page& page, const reading::Post& opener) {
  const bool has_picture = !opener.files.empty() && !opener.files[0].spoiler;
  page.describe(markup::excerpt(opener.html, 200),
                has_picture ? media_path(opener.address.board, opener.files[0].thumb_name()) : "");
}

// `render` gets the header of the path's thread, if that shows.
template <class Render>
Reply cached_with_header(Call& call, const Viewer& viewer, const Board& board,
                         const Render& render) {
  return cached_thread_page(call, viewer, board, [&](ReadTx& tx) -> RenderedPage {
    const ThreadNumber number = call.path.thread.value();
    if (const auto thread = reading::find_thread(tx, board, number, Include::kShown)) {
      RenderedPage page = render(tx, *thread);
      page.modified = freshness::thread_stamp(tx, board.id, number);
      return page;
    }
    if (!posts::was_last_address(tx, board.id, number)) throw not_found();
    call.refusal.emplace(Code::kThreadGone);
    return {refused(call, [&] { return show_gone(call, board); })};
  });
}

// Fills parts/closed.html. Returns true if the thread takes replies.
bool fill_closed(const Page& page, const Board& board, const reading::ThreadHeader& thread) {
  const bool is_full = thread.post_count >= board.settings.post_limit;
  page.show("READ_ONLY", board.restrictions.read_only)
      .show("SAYS_LOCKED", thread.locked && !thread.archived_on)
      .show("FULL", is_full && !thread.locked && !thread.archived_on);
  return !is_full && !thread.locked && !thread.archived_on && !board.restrictions.read_only;
}

Reply thread_page(const Call& call, ReadTx& tx, const Board& board, const reading::Thread& thread,
                  bool is_whole) {
  const std::string path = thread.address.path();
  Page page(call, "thread.html", thread_name(call, thread));
  fill_board(page, board);
  fill_thread(call, page, thread, Setting::kThread);
  link_reader_style(call, page, {thread.address});
  const PostRanges last = reading::end_of_thread(tx, thread.id, 1);
  page.set("ACTION", path)
      .set_if_any("OPEN_THREAD", url_encoded(path, "/"))
      .set("STAMP", freshness::last_stamp(tx, board.id, thread.id))
      .show("REPLY")
      .show("HAS_END")
      .show("IS_END", !is_whole)
      .show("IS_WHOLE", is_whole)
      .fill("seen", last.lasts.back().str());
  if (thread.archived_on) {
    const Date last_day = *thread.archived_on + Days(board.settings.archive_days);
    page.set("ARCHIVE_NOTE", thread.preserved
                                 ? call.say("archive.for_good")
                                 : call.say("archive.until", {{"day", to_string(last_day)}}));
  }
  page.show("OPEN", fill_closed(page, board, thread));
  if (board.audience.is_public) {
    page.set_if_any("FEED", path + "/feed.atom");
    describe(page, thread.posts.at(0));
  }
  return page.reply();
}

std::string posts_alone(const Call& call, const std::vector<reading::Post>& posts,
                        bool is_archived) {
  const Page part(call, "posts.part", "");
  part.show(is_archived ? "ARCHIVED" : "UNARCHIVED");
  for (const reading::Post& post : posts)
    fill_post(call, part.add("POSTS"), post, Setting::kThread);
  return part.reply().body;
}

Reply changes_page(const Call& call, ReadTx& tx, const Board& board, const reading::Thread& thread,
                   const freshness::ThreadChanges& changes) {
  // The tab's title. A thread without one of its own is named by its opening post.
  reading::Thread named{thread, {}};
  if (thread.title.empty()) {
    named.posts = reading::read_posts(tx, {{thread.id}}, Include::kShown);
  }
  const Page part(call, "changes.part", thread_name(call, named));
  fill_thread(call, part, {thread, {}, reading::read_pinned_reply(tx, thread, Include::kShown)},
              Setting::kThread);
  part.set("STAMP", changes.stamp);
  fill_closed(part, board, thread);
  std::set<PostId> gone(changes.posts.begin(), changes.posts.end());
  for (reading::Post post : thread.posts) {
    const bool is_whole = gone.erase(post.id) > 0;
    if (!is_whole) {
      post.html.clear();
      post.gists.clear();
      post.files.clear();
      post.poll.clear();
    }
    fill_post(call, part.add(is_whole ? "POSTS" : "QUOTED"), post, Setting::kThread);
  }
  for (const PostId& post : gone) part.add("GONE").set("NUMBER", post.number);
  return part.reply();
}

}  // namespace

Reply cached_thread_end(Call& call, const Viewer& viewer, const Board& board,
                        const RenderThread& render) {
  return cached_with_header(
      call, viewer, board, [&](ReadTx& tx, const reading::ThreadHeader& thread) {
        const PostRanges end = reading::end_of_thread(tx, thread.id, kLastReplies);
        return RenderedPage{render(tx, reading::read_thread(tx, thread, end, Include::kShown))};
      });
}

Reply cached_selection(Call& call, const Viewer& viewer, const Board& board,
                       const std::function<Reply(const reading::Selection&)>& render) {
  return cached_with_header(
      call, viewer, board, [&](ReadTx& tx, const reading::ThreadHeader& thread) {
        const auto poster = call.path.name.empty() ? std::nullopt : std::optional(call.path.name);
        Reply reply = render(reading::select_posts(tx, thread, poster, call.page_number()));
        reply.is_paged = true;
        return RenderedPage{reply};
      });
}

Reply cached_thread(Call& call, const Viewer& viewer, const Board& board,
                    const ThreadFormat& format) {
  return cached_with_header(
      call, viewer, board, [&](ReadTx& tx, const reading::ThreadHeader& thread) {
        const std::vector<PostRanges> parts = reading::split_thread(tx, thread.id);
        if (parts.size() > 1) require_pool(call, Pool::kBulk);
        RenderedPage page{format.first_part(
            tx,
            reading::read_thread(tx, thread, parts.at(0), Include::kShown, format.most_backlinks))};
        if (parts.size() == 1 || page.reply.status != 200) return page;
        std::string& body = page.reply.body;
        const std::string end = body.substr(body.rfind(format.end_of_posts));
        body.resize(body.size() - end.size());
        page.write_rest = [&tx, &format, thread, parts, end](const RenderedPage::Write& write) {
          for (const PostRanges& part : std::span(parts).subspan(1)) {
            write(format.later_part(
                reading::read_thread(tx, thread, part, Include::kShown, format.most_backlinks)
                    .posts));
          }
          write(end);
        };
        return page;
      });
}

Reply show_thread(Call& call, const Viewer& viewer, const Board& board) {
  bool is_archived = false;
  return cached_thread(
      call, viewer, board,
      {.first_part =
           [&](ReadTx& tx, const reading::Thread& thread) {
             is_archived = thread.archived_on.has_value();
             return thread_page(call, tx, board, thread, true);
           },
       .end_of_posts = "</section>",
       .later_part = [&](const auto& posts) { return posts_alone(call, posts, is_archived); }});
}

Reply show_thread_end(Call& call, const Viewer& viewer, const Board& board) {
  return cached_thread_end(call, viewer, board, [&](ReadTx& tx, const reading::Thread& thread) {
    return thread_page(call, tx, board, thread, false);
  });
}

Reply show_selection(Call& call, const Viewer& viewer, const Board& board) {
  return cached_selection(call, viewer, board, [&](const reading::Selection& selection) {
    const std::string title =
        call.path.name.empty()
            ? call.say("thread.top_first")
            : call.say("poster.only", {{"name", poster_name(call, call.path.name)}});
    Page page(call, "selection.html", title);
    fill_board(page, board);
    const std::vector<View> posts = fill_thread(call, page, selection.thread, Setting::kList);
    if (!selection.answers.empty())
      posts.at(posts.size() - selection.answers.size()).show("STARTS_ANSWERS");
    link_reader_style(call, page, {selection.thread.address});
    page.set("SELECTION", title);
    page.paginate(std::string(call.request.path()), call.page_number(), selection.pages);
    return page.reply();
  });
}

// Serves static/js/live.js. A line break alone means no news, and 410 that it must reload the page.
Reply show_thread_changes(Call& call, const Viewer& viewer, const Board& board) {
  const std::int64_t stamp = std::strtoll(call.path.name.c_str(), nullptr, 10);
  if (std::to_string(stamp) != call.path.name) throw not_found();
  return cached_with_header(
      call, viewer, board, [&](ReadTx& tx, const reading::ThreadHeader& header) -> RenderedPage {
        const auto changes = freshness::changes_since(tx, board.id, header.id, stamp);
        if (!changes || !changes->is_any) return {{"\n", kText, changes ? 200 : 410}};
        std::vector<PostId> ids = changes->posts;
        ids.insert(ids.end(), changes->quoted.begin(), changes->quoted.end());
        const reading::Thread thread =
            reading::read_thread(tx, header, PostRanges(ids), Include::kShown);
        return {{changes_page(call, tx, board, thread, *changes).body, kText}};
      });
}

}  // namespace breakroom::web
