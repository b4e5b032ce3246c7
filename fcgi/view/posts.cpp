#include "fcgi/view/posts.h"

#include "fcgi/view/polls.h"
#include "lib/forum/posts/poster_ids.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::web {
namespace {

using State = media::FileState;

constexpr int kMostOpenBacklinks = 3;

std::string path_for(Setting place, const std::string& board, const std::string& file_name) {
  if (place == Setting::kOwn) return "/account/file/" + file_name;
  return place == Setting::kStaff ? "/mod/file/" + file_name : media_path(board, file_name);
}

std::string facts_of(const Call& call, const media::File& file) {
  const std::int64_t seconds = (file.duration_ms + 999) / 1000;
  const std::string length = std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
                             std::to_string(seconds % 60);
  return call.say(file.is_video()      ? PhraseKey("post.video")
                  : file.pages.empty() ? PhraseKey("post.picture")
                                       : PhraseKey("post.document"),
                  {{"pages", std::ssize(file.pages)},
                   {"size", std::to_string(file.width) + "×" + std::to_string(file.height)},
                   {"length", length},
                   {"kilobytes", (file.bytes + 1023) / 1024}});
}

bool shows_thumb(const Call& call, const media::File& file) {
  return !file.spoiler && !call.preferences.is_office;
}

void fill_thumb(const View& view, const std::string& path, const media::File& file) {
  view.set_if_any("THUMB", path)
      .set("THUMB_WIDTH", file.thumb_width)
      .set("THUMB_HEIGHT", file.thumb_height);
}

void fill_pages(const Call& call, const View& view, const std::string& folder,
                const media::File& file) {
  const std::vector<std::string> names = file.file_names();
  for (std::int64_t at = 0; at < std::ssize(names); ++at) {
    view.add("PAGES")
        .set("PATH", folder + names[at])
        .set("WIDTH", file.pages[at].width)
        .set("HEIGHT", file.pages[at].height)
        .set("LABEL", call.say("post.page", {{"page", at + 1}, {"pages", std::ssize(names)}}));
  }
}

// Picks a word from a list that is parted by spaces. A shorter list starts again.
std::string_view nth_word(std::string_view list, int number) {
  std::size_t start = 0;
  for (; number > 0; --number) start = list.find(' ', start) + 1;
  return list.substr(start, list.find(' ', start) - start);
}

// Spells a backlink as it would be typed in the post that it is shown on.
std::string quote_of(const reading::Post& post, const reading::Backlink& link) {
  const std::string number = link.post.str();
  if (link.address.board != post.address.board) return link.address.path() + "#" + number;
  return link.address.thread == post.address.thread ? number
                                                    : link.address.thread.str() + "#" + number;
}

void fill_marks(const View& view, const reading::ThreadHeader& thread) {
  view.show("PINNED", thread.pinned).show("LOCKED", thread.locked);
  view.show("PRESERVED", thread.preserved).show(thread.archived_on ? "ARCHIVED" : "UNARCHIVED");
}

void fill_state(const View& view, PostState state) {
  switch (state) {
    case PostState::kShown:
      break;
    case PostState::kReported:
      view.show("REPORTED");
      break;
    case PostState::kDeleted:
      view.show("DELETED");
  }
}

}  // namespace

std::string media_path(const std::string& board, const std::string& file_name) {
  return "/_media/" + board + "/" + file_name;
}

std::string or_number(const Call& call, const std::string& name, ThreadNumber thread) {
  return name.empty() ? call.say("thread.unnamed", {{"number", thread.str()}}) : name;
}

std::string thread_name(const Call& call, const reading::Thread& thread) {
  return or_number(
      call, thread.title.empty() ? markup::excerpt(thread.posts.at(0).html, 60) : thread.title,
      thread.address.thread);
}

std::string poster_name(const Call& call, std::string_view poster_id) {
  const posts::PosterLook look = posts::look_of(poster_id);
  return std::string(nth_word(call.say("poster.colours"), look.colour))
      .append(" ")
      .append(nth_word(call.say("poster.words"), look.word));
}

void fill_files(const Call& call, const View& view, const std::string& board,
                const std::vector<media::File>& files, Setting place) {
  view.show("HAS_FILES", !files.empty());
  for (const media::File& file : files) {
    const View item = view.add("FILES");
    const std::string facts = facts_of(call, file);
    item.set("FILE", file.name)
        .set("FACTS", facts)
        .set("ALT", file.description.empty() ? facts : file.description)
        .show(file.has_several_pages() ? "PAGED" : "SINGLE")
        .set("WIDTH", file.width)
        .set("HEIGHT", file.height);
    if (file.state == State::kReady)
      item.set_if_any("FILE_PATH", path_for(place, board, file.file_name()));
    if (shows_thumb(call, file)) fill_thumb(item, path_for(place, board, file.thumb_name()), file);
    item.show("COVERED", !shows_thumb(call, file))
        .show(file.spoiler ? "SPOILER" : "NO_SPOILER")
        .show("VIDEO", file.is_video())
        .show("WEBM", file.extension == "webm");
    item.show("CONVERTING", file.state == State::kConverting)
        .show("FAILED", file.state == State::kFailed);
    item.show(file.deleted ? "FILE_DELETED" : "FILE_SHOWS");
    if (place == Setting::kStaff || place == Setting::kOwn)
      item.set_if_any("DESCRIPTION", file.description);
    if (file.has_several_pages()) fill_pages(call, item, path_for(place, board, ""), file);
  }
}

void fill_post(const Call& call, const View& view, const reading::Post& post, Setting place) {
  view.set("THREAD_PATH", post.address.path())
      .set("NUMBER", post.id.number)
      .set("REF", post.ref().str());
  view.set("HTML", markup::with_gists(post.html, post.gists))
      .set_time("TIME", post.time)
      .show("ANCHORED", place == Setting::kThread);
  view.show(place == Setting::kStaff ? "FOR_STAFF" : "FOR_READERS");
  view.show("FOR_STAFF", call.role == Role::kStaff);
  view.show("TELLS_VOICE",
            post.id.opens_thread() && (place == Setting::kThread || !post.poll.empty()));
  view.set_if_any("BADGE", post.badge)
      .set_if_any("POSTER_ID", post.poster_id)
      .show("BY_OPENER", post.by_opener)
      .show("BY_STAFF", post.by_staff);
  if (!post.poster_id.empty()) {
    view.set("POSTER", poster_name(call, post.poster_id))
        .set("COLOUR", posts::look_of(post.poster_id).colour);
  }
  view.set("VERSION", post.version)
      .show("PINS", place == Setting::kThread && !post.id.opens_thread());
  if (post.agreed > 0) view.set_if_any("AGREED", std::to_string(post.agreed));
  view.show("WITHDRAWN", post.html.empty() && post.files.empty() && post.poll.empty());
  fill_state(view.show("EDITED", post.edited), post.state);
  fill_files(call, view, post.address.board, post.files, place);
  fill_poll(call, view, post.poll);
  if (post.reply_count > kMostOpenBacklinks)
    view.set_if_any("FOLDS", call.say("thread.replies", {{"count", post.reply_count}}));
  for (const reading::Backlink& link : post.replies) {
    view.add("BACKLINKS")
        .set("LINK", post_path(link.address.board, link.address.thread, link.post))
        .set("QUOTE", quote_of(post, link));
  }
  if (const std::int64_t more = post.reply_count - std::ssize(post.replies); more > 0)
    view.set_if_any("MORE_BACKLINKS", call.say("post.more_backlinks", {{"count", more}}));
}

std::vector<View> fill_thread(const Call& call, const View& view, const reading::Thread& thread,
                              Setting place) {
  view.set("THREAD_PATH", thread.address.path());
  view.set("THREAD_NAME", or_number(call, thread.title, thread.address.thread));
  fill_marks(view, thread);
  if (const auto& original = thread.original) view.set_if_any("ORIGINAL", original->path());
  view.show("IS_LONG", thread.post_count > kLastReplies + 1);
  std::int64_t omitted = thread.post_count - std::ssize(thread.posts);
  const auto& pinned = thread.pinned_reply;
  const auto is_pinned = [&](const reading::Post& post) { return pinned && pinned->id == post.id; };
  if (pinned) {
    const View copy = view.show("HAS_PINNED_REPLY").add("PINNED_REPLY");
    fill_post(call, copy, *pinned, Setting::kList);
    copy.show("UNPINS", place == Setting::kThread);
    if (place == Setting::kPreview && std::ranges::none_of(thread.posts, is_pinned)) --omitted;
  }
  if (omitted > 0) view.set("MORE_REPLIES", call.say("thread.omitted", {{"count", omitted}}));
  std::vector<View> items;
  for (const reading::Post& post : thread.posts) {
    if (place == Setting::kPreview && is_pinned(post)) continue;
    const View& item = items.emplace_back(view.add("POSTS"));
    fill_post(call, item, post, place);
    if (post.id.opens_thread()) item.show("OPENS").show("OMITTED", omitted > 0);
  }
  return items;
}

void fill_summary(const Call& call, const View& view, const reading::Summary& thread) {
  view.set("THREAD_PATH", thread.address.path());
  view.set("THREAD_NAME", or_number(call, thread.title, thread.address.thread));
  view.set("EXCERPT", thread.excerpt)
      .set("REPLIES", call.say("thread.replies", {{"count", thread.post_count - 1}}));
  fill_marks(view, thread);
  fill_response(call, view, thread.response);
  view.set_time("OPENED", thread.time)
      .set_time("LATEST", thread.last_time.empty() ? thread.time : thread.last_time);
  if (!thread.last_time.empty()) view.set_time("LAST_REPLY", thread.last_time).show("LAST_REPLY");
  if (thread.file && shows_thumb(call, *thread.file)) {
    fill_thumb(view, media_path(thread.address.board, thread.file->thumb_name()), *thread.file);
  }
}

void fill_feed_and_preview(const Page& page, const Board& board) {
  if (!board.audience.is_public) return;
  page.set_if_any("FEED", "/" + board.name + "/feed.atom");
  page.describe(board.settings.title);
}

void fill_board(const View& view, const Board& board) {
  const boards::Settings& settings = board.settings;
  view.set_if_any("BOARD", board.name)
      .set("BOARD_TITLE", settings.title)
      .set_if_any("RULES", settings.rules);
  view.show("FOR_MEMBERS", settings.access == boards::Access::kMembers);
  view.show(board.audience.is_public            ? "READ_BY_ANYONE"
            : board.audience.admits_all_members ? "READ_BY_MEMBERS"
                                                : "READ_BY_COMPANY");
  view.show("READ_ONLY", board.restrictions.read_only).show("POSTER_IDS", settings.poster_ids);
  for (const std::string& domain : settings.domains) view.add("DOMAINS").set("DOMAIN", domain);
  if (board.restrictions.slow_seconds > 0)
    view.set_if_any("SLOW", std::to_string(board.restrictions.slow_seconds));
}

}  // namespace breakroom::web
