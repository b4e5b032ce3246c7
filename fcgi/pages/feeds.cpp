// Atom feeds. Only public boards have them: a feed reader stores copies, and often on others'
// servers.
#include "fcgi/handlers.h"
#include "fcgi/pages/thread.h"
#include "fcgi/view/posts.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::web {
namespace {

constexpr int kEntries = 50;

struct Entry {
  std::string title;
  std::string feed_id;  // The feed id of the entry's thread.
  const reading::Post* post;
};

void require_public(const Board& board) {
  if (!access::may_read(std::nullopt, board)) throw not_found();
}

std::string with_seconds(const std::string& minute) {
  return minute.substr(0, 16) + ":00Z";
}

std::string media_type(const media::File& file) {
  return (file.is_video() ? "video/" : "image/") +
         (file.extension == "jpg" ? "jpeg" : file.extension);
}

// A feed reader would show a spoiler uncovered, be it text or a file.
std::string content_of(const Call& call, const reading::Post& post) {
  std::string html = markup::cover_spoilers(post.html);
  if (post.files.empty() && post.poll.empty()) return html;
  const Page part(call, "feed_entry.part", "");
  part.set("HTML", html).show("HAS_POLL", !post.poll.empty());
  for (const media::File& file : post.files) {
    if (file.spoiler) continue;
    part.add("PICTURES")
        .set("PATH",
             media_path(post.address.board, file.is_video() ? file.thumb_name() : file.file_name()))
        .set("ALT", file.description);
  }
  const bool asks_number = polls::asks_number(post.poll);
  if (asks_number) part.set_if_any("QUESTION", post.poll[0].text);
  for (std::size_t at = asks_number ? 1 : 0; at < post.poll.size(); ++at)
    part.add("OPTIONS").set("TEXT", post.poll[at].text);
  return part.reply().body;
}

// Newest first.
Reply feed(const Call& call, const std::string& title, const std::string& path,
           const std::string& id, const std::vector<Entry>& entries) {
  Page page(call, "feed.xml", title);
  page.set("PAGE_PATH", path)
      .set("ID", id)
      .set("UPDATED", with_seconds(entries.empty() ? "2020-01-01T00:00Z" : entries[0].post->time));
  for (const auto& [name, feed_id, post] : entries) {
    const View entry = page.add("ENTRIES");
    entry.set("TITLE", name)
        .set("LINK", post->ref().path())
        .set("ID", feed_id + "#p" + post->id.number.str());
    entry.set("UPDATED", with_seconds(post->time));
    entry.set("HTML", content_of(call, *post));
    for (const media::File& file : post->files) {
      if (file.state == media::FileState::kReady && !file.spoiler && !file.has_several_pages())
        entry.add("FILES")
            .set("FILE_PATH", media_path(post->address.board, file.file_name()))
            .set("TYPE", media_type(file))
            .set("BYTES", file.bytes);
    }
  }
  Reply reply = page.reply();
  reply.type = kAtom;
  return reply;
}

}  // namespace

Reply show_board_feed(Call& call, const Viewer& viewer, const Board& board) {
  require_public(board);
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto threads = reading::read_newest_threads(tx, board, kEntries);
    std::vector<Entry> entries;
    entries.reserve(threads.size());
    for (const reading::Thread& thread : threads)
      entries.push_back({thread_name(call, thread), thread.feed_id, &thread.posts.at(0)});
    const std::string path = "/" + board.name + "/";
    return RenderedPage{feed(call, board.settings.title, path, path, entries)};
  });
}

Reply show_thread_feed(Call& call, const Viewer& viewer, const Board& board) {
  require_public(board);
  return cached_thread_end(call, viewer, board, [&](ReadTx&, const reading::Thread& thread) {
    const std::string name = thread_name(call, thread);
    std::vector<Entry> entries;
    for (auto post = thread.posts.rbegin();
         post != thread.posts.rend() && entries.size() < kEntries; ++post) {
      entries.push_back({name + " #" + post->id.number.str(), thread.feed_id, &*post});
    }
    return feed(call, name, thread.address.path(), thread.feed_id, entries);
  });
}

}  // namespace breakroom::web
