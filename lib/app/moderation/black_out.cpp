#include "lib/app/moderation/black_out.h"

#include <set>

#include "lib/app/moderation/post_action.h"
#include "lib/app/reading/contents.h"
#include "lib/app/reading/threads.h"
#include "lib/forum/posts/pending.h"
#include "lib/forum/search/terms.h"
#include "lib/prose/blackout/blackout.h"
#include "lib/prose/fields.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"

namespace breakroom::actions {
namespace {

constexpr int kMaxNameLength = 200;
constexpr std::size_t kMaxThreadsSearched = 10;

std::string checked_name(const std::string& typed) {
  return checked_line(typed, Field::kName, kMaxNameLength, Need::kRequired);
}

PostRef ref_of(const Board& board, const PostId& key) {
  return {BoardName::parse(board.name), key.thread, key.post};
}

bool is_same(const PostRef& one, const PostRef& other) {
  return one.post == other.post && one.thread == other.thread &&
         one.board.str() == other.board.str();
}

// The typed name, if the post is one of those that were chosen.
std::vector<std::string> typed_name_in(const PostActRequest& request, const PostRef& post) {
  const auto is_post = [&](const PostRef& chosen) { return is_same(chosen, post); };
  if (std::ranges::none_of(request.posts, is_post)) return {};
  return {request.name};
}

blackout::Names names_in(const PostActRequest& request, const PostRef& post) {
  std::vector<std::string> names = typed_name_in(request, post);
  for (const NameInPost& near : request.near_matches) {
    if (is_same(near.post, post)) names.push_back(near.name);
  }
  return blackout::Names(names);
}

blackout::Names all_names(const PostActRequest& request) {
  std::set<std::string> names{request.name};
  for (const NameInPost& near : request.near_matches) names.insert(near.name);
  return blackout::Names({names.begin(), names.end()});
}

posts::Content blacked_out(posts::Content content, const blackout::Names& names) {
  content.title = names.hide_in_plain(content.title);
  content.source = names.hide_in_source(content.source);
  for (std::string& option : content.poll) option = names.hide_in_plain(option);
  return content;
}

bool differs(const posts::Content& one, const posts::Content& other) {
  return one.title != other.title || one.source != other.source || one.poll != other.poll;
}

std::string plain_text_of(const posts::Content& content) {
  // The slash keeps a near match from running on into the next field.
  std::string plain = content.title.empty() ? "" : content.title + " / ";
  plain += markup::plain_text(content.source);
  for (const std::string& option : content.poll) plain += " / " + option;
  return plain;
}

// Among what the typed name leaves of the post.
void add_near_matches(BlackOutPreview& preview, const PostActRequest& request, const PostRef& post,
                      const posts::Content& content) {
  const std::vector<std::string> typed = typed_name_in(request, post);
  const std::string plain =
      plain_text_of(typed.empty() ? content : blacked_out(content, blackout::Names(typed)));
  for (const blackout::NearMatch& match : blackout::find_near(plain, request.name)) {
    if (text::length(match.spelling) > kMaxNameLength) continue;
    preview.has_more_near_matches = std::ssize(preview.near_matches) == kMaxNearMatches;
    if (preview.has_more_near_matches) return;
    const bool is_ticked = std::ranges::any_of(request.near_matches, [&](const NameInPost& near) {
      return is_same(near.post, post) && near.name == match.spelling;
    });
    preview.near_matches.push_back({match, post, is_ticked});
  }
}

}  // namespace

PostActRequest with_checked_names(PostActRequest request) {
  if (std::ssize(request.near_matches) > kMaxNearMatches)
    throw Refusal(Code::kChoosePosts, {{"limit", kMaxNearMatches}});
  request.name = checked_name(request.name);
  for (NameInPost& near : request.near_matches) near.name = checked_name(near.name);
  return request;
}

// For good, in the post and in each copy of it, and in the notes of its reports. The post's state
// and its reports stay.
bool black_out_name(const Target& target) {
  const auto& [tx, staff, request, board, post] = target;
  const blackout::Names names = names_in(request, ref_of(board, post.key));
  const posts::Content before =
      reading::read_contents(tx, PostRanges(std::vector{post.key})).at(post.key);
  const posts::Content after = blacked_out(before, names);
  const blackout::Names everywhere = all_names(request);
  reports::rewrite_notes(tx, post.key,
                         [&](const std::string& note) { return everywhere.hide_in_plain(note); });
  reports::forget_closed(tx, post.key);
  if (!differs(before, after)) return false;
  if (post.key.opens_thread()) posts::set_title(tx, post.key.thread_key(), after.title);
  if (!after.poll.empty()) polls::set_options(tx, post.key.thread_key(), after.poll);
  posts::set_text(tx, post.key, after.source,
                  reading::render_source(tx, board, post.key.thread, after.source),
                  search::words_of(after));
  posts::remove_edits_of(tx, post.key);  // They may have the name too.
  sanctions::replace_copies(tx, post.key, after.source);
  return true;
}

BlackOutPreview preview_black_out(const Context& context, const Staff& staff,
                                  const PostActRequest& typed) {
  const PostActRequest request = with_checked_names(typed);
  db::Tx tx(context.db, db::Tx::Mode::kSnapshot);
  std::map<BoardId, Board> boards;
  const auto key_of = [&](const PostRef& ref) {
    const Board board = access::moderated_board(tx, staff, ref.board);
    boards.emplace(board.id, board);
    return PostId{board.id, ref.thread, ref.post};
  };
  std::vector<PostId> keys;
  keys.reserve(request.posts.size());
  for (const PostRef& ref : request.posts) keys.push_back(key_of(ref));
  const std::set<PostId> chosen(keys.begin(), keys.end());
  for (const NameInPost& near : request.near_matches) keys.push_back(key_of(near.post));

  BlackOutPreview preview;
  std::set<ThreadId> threads;
  const auto contents = reading::read_contents(tx, PostRanges(keys));
  for (const reading::Post& post : reading::read_posts(tx, keys, Include::kHiddenToo)) {
    const Board& board = boards.at(post.key.board);
    const PostRef ref = ref_of(board, post.key);
    const posts::Content& before = contents.at(post.key);
    const posts::Content after = blacked_out(before, names_in(request, ref));
    preview.posts.push_back(
        {ref,
         names_in(request, ref_of(board, post.key.opening_post())).hide_in_plain(post.thread_title),
         reading::render_source(tx, board, post.key.thread, after.source).html, after.poll,
         reports::reports_of(tx, post.key), differs(before, after)});
    if (!chosen.contains(post.key)) continue;
    add_near_matches(preview, request, ref, before);
    if (threads.size() < kMaxThreadsSearched) threads.insert(post.key.thread_key());
  }
  if (preview.posts.empty()) throw Refusal(Code::kNoSuchPost);
  for (const ThreadId& thread : threads) {
    for (const PostRanges& part : reading::split_thread(tx, thread)) {
      for (const auto& [key, content] : reading::read_contents(tx, part)) {
        if (preview.has_more_near_matches) return preview;
        if (!chosen.contains(key))
          add_near_matches(preview, request, ref_of(boards.at(key.board), key), content);
      }
    }
  }
  return preview;
}

}  // namespace breakroom::actions
