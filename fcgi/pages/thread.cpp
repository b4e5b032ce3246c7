#include "fcgi/pages/thread.h"

#include <set>
#include <span>

#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/view/posts.h"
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
                has_picture ? media_path(opener.board, opener.files[0].thumb_name()) : "");
}

ThreadId key_in_path(const Call& call, const Board& board) {
  return {board.id, call.path.thread.value()};
}

RenderedPage render_missing(Call& call, db::Tx& tx, const Board& board) {
  const ThreadId key = key_in_path(call, board);
  if (!boards::has_given_out(tx, board.id, key.thread) || posts::has_moved(tx, key))
    throw not_found();
  call.refusal.emplace(Code::kThreadGone);
  return {refused(call, [&] { return show_gone(call, board); })};
}

// `render` gets the thread with the posts in `ranges`, if it shows.
RenderedPage render_thread(Call& call, db::Tx& tx, const Board& board, const PostRanges& ranges,
                           const RenderThread& render,
                           int most_backlinks = reading::kBacklinksOnPages) {
  const ThreadId key = key_in_path(call, board);
  const auto thread =
      reading::find_thread(tx, board, key.thread, Include::kShown, ranges, most_backlinks);
  if (thread) return {render(tx, *thread), freshness::thread_stamp(tx, key)};
  return render_missing(call, tx, board);
}

Reply thread_page(const Call& call, db::Tx& tx, const Board& board, const reading::Thread& thread,
                  bool is_whole) {
  const std::string path = thread_path(board.name, thread.key.thread);
  Page page(call, "thread.html", thread_name(call, thread));
  fill_board(page, board);
  fill_thread(call, page, thread, Place::kThread);
  const bool is_full = thread.post_count >= board.settings.post_limit;
  const PostRanges last = reading::end_of_thread(tx, thread.key, 1);
  page.set("ACTION", path)
      .set("STAMP", freshness::last_stamp(tx, thread.key))
      .show("REPLY")
      .show("FULL", is_full && !thread.archived_on)
      .show("IS_END", !is_whole)
      .show("IS_WHOLE", is_whole)
      .show("HAS_POLL", !thread.posts.at(0).poll.empty())
      .fill("seen", last.lasts.back().str());
  if (thread.archived_on) {
    const Date last_day = *thread.archived_on + Days(board.settings.archive_days);
    page.set("ARCHIVE_NOTE", thread.preserved
                                 ? call.say("archive.for_good")
                                 : call.say("archive.until", {{"day", to_string(last_day)}}));
  }
  page.show("OPEN",
            !is_full && !thread.locked && !thread.archived_on && !board.restrictions.read_only);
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
  for (const reading::Post& post : posts) fill_post(call, part.add("POSTS"), post, Place::kThread);
  return part.reply().body;
}

Reply changes_page(const Call& call, db::Tx& tx, const reading::Thread& thread,
                   const freshness::ThreadChanges& changes) {
  // The tab's title. A thread without one of its own is named by its opening post.
  reading::Thread named{thread, {}};
  if (thread.title.empty()) {
    named.posts = reading::read_posts(tx, {{thread.key.board, thread.key.thread, kOpeningPost}},
                                      Include::kShown);
  }
  const Page part(call, "changes.part", thread_name(call, named));
  fill_thread(call, part, {thread, {}}, Place::kThread);
  part.set("STAMP", changes.stamp);
  std::set<PostId> gone(changes.posts.begin(), changes.posts.end());
  for (reading::Post post : thread.posts) {
    const bool is_whole = gone.erase(post.key) > 0;
    if (!is_whole) {
      post.html.clear();
      post.files.clear();
      post.poll.clear();
    }
    fill_post(call, part.add(is_whole ? "POSTS" : "QUOTED"), post, Place::kThread);
  }
  for (const PostId& key : gone) part.add("GONE").set("NUMBER", key.post);
  return part.reply();
}

}  // namespace

Reply cached_thread_end(Call& call, const Viewer& viewer, const Board& board,
                        const RenderThread& render) {
  return cached_thread_page(call, viewer, board, [&](db::Tx& tx) {
    const PostRanges end = reading::end_of_thread(tx, key_in_path(call, board), kLastReplies);
    return render_thread(call, tx, board, end, render);
  });
}

Reply cached_selection(Call& call, const Viewer& viewer, const Board& board,
                       const std::function<Reply(const reading::Selection&)>& render) {
  return cached_thread_page(call, viewer, board, [&](db::Tx& tx) {
    const ThreadId key = key_in_path(call, board);
    const auto poster = call.path.name.empty() ? std::nullopt : std::optional(call.path.name);
    const auto selection = reading::select_posts(tx, board, key.thread, poster, call.page_number());
    if (!selection) return render_missing(call, tx, board);
    Reply reply = render(*selection);
    reply.is_paged = true;
    return RenderedPage{reply, freshness::thread_stamp(tx, key)};
  });
}

Reply cached_thread(Call& call, const Viewer& viewer, const Board& board,
                    const ThreadFormat& format) {
  return cached_thread_page(call, viewer, board, [&](db::Tx& tx) {
    const std::vector<PostRanges> parts = reading::split_thread(tx, key_in_path(call, board));
    if (parts.size() > 1) require_pool(call, Pool::kBulk);
    RenderedPage page =
        render_thread(call, tx, board, parts.at(0), format.first_part, format.most_backlinks);
    if (parts.size() == 1 || page.reply.status != 200) return page;
    std::string& body = page.reply.body;
    const std::string end = body.substr(body.rfind(format.end_of_posts));
    body.resize(body.size() - end.size());
    page.write_rest = [&tx, &board, &format, parts, end](const RenderedPage::Write& write) {
      for (const PostRanges& part : std::span(parts).subspan(1)) {
        write(format.later_part(reading::read_ranges(
            tx, part, Include::kShown, [&](BoardId) { return board.name; },
            format.most_backlinks)));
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
           [&](db::Tx& tx, const reading::Thread& thread) {
             is_archived = thread.archived_on.has_value();
             return thread_page(call, tx, board, thread, true);
           },
       .end_of_posts = "</section>",
       .later_part = [&](const auto& posts) { return posts_alone(call, posts, is_archived); }});
}

Reply show_thread_end(Call& call, const Viewer& viewer, const Board& board) {
  return cached_thread_end(call, viewer, board, [&](db::Tx& tx, const reading::Thread& thread) {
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
    fill_thread(call, page, selection.thread, Place::kList);
    page.set("SELECTION", title);
    page.paginate(std::string(call.request.path()), call.page_number(), selection.pages);
    return page.reply();
  });
}

// For static/js/live.js. A line break alone means no news, and 410 that it must load the page
// again.
Reply show_thread_changes(Call& call, const Viewer& viewer, const Board& board) {
  const std::int64_t stamp = std::strtoll(call.path.name.c_str(), nullptr, 10);
  if (std::to_string(stamp) != call.path.name) throw not_found();
  return cached_thread_page(call, viewer, board, [&](db::Tx& tx) {
    const auto changes = freshness::changes_since(tx, key_in_path(call, board), stamp);
    std::vector<PostId> keys = changes ? changes->posts : std::vector<PostId>();
    if (changes) keys.insert(keys.end(), changes->quoted.begin(), changes->quoted.end());
    return render_thread(
        call, tx, board, PostRanges(keys), [&](db::Tx&, const reading::Thread& thread) {
          if (!changes) return Reply{"\n", kText, 410};
          return Reply{changes->is_any ? changes_page(call, tx, thread, *changes).body : "\n",
                       kText};
        });
  });
}

}  // namespace breakroom::web
