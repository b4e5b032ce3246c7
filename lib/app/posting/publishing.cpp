#include "lib/app/posting/publishing.h"

#include "lib/app/reading/posts.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/filters/filters.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/posts/poster_ids.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/access/writing.h"
#include "lib/moderation/retention.h"

namespace breakroom::actions {

Review check_author(ReadTx& tx, const Member& author, const Board& board,
                    const posts::NewPost& post) {
  const posts::Content& content = post.content;
  const sanctions::Status status = access::require_participant(tx, author, board);
  if (content.by_staff) access::require_staff_of(tx, author, board);
  if (status.warned) throw Refusal(Code::kWarned);
  if (!content.badge.empty()) access::require_badge(tx, author, content.badge);
  if (content.by_opener && post.thread && !posts::is_written_by(tx, {*post.thread}, author.key)) {
    throw Refusal(Code::kNotTheOpener);
  }
  return access::must_hold_posts(tx, author, board) ? Review::kNeeded : Review::kNotNeeded;
}

Review check_text(ReadTx& tx, const Board& board, const posts::Content& content) {
  const auto verdict = filters::check(tx, board.id, all_text(content));
  if (verdict == filters::Verdict::kRefuse) throw Refusal(Code::kFiltered);
  return verdict ? Review::kNeeded : Review::kNotNeeded;
}

void check_place(ReadTx& tx, const Board& board, const posts::NewPost& post) {
  const bool by_staff = post.content.by_staff;
  access::require_writable(board, by_staff);
  if (!post.thread) return;
  const auto status = posts::find_status(tx, *post.thread);
  if (post.edited) {
    access::require_unlocked(status, by_staff);
  } else {
    access::require_room(board, status, by_staff);
  }
}

void check_file(ReadTx& tx, const std::vector<std::string>& hashes, const std::string& shown_name) {
  if (filters::is_any_blocked(tx, hashes))
    throw Refusal(Code::kFileBlocked, {{"file", shown_name}});
}

std::string all_text(const posts::Content& content) {
  std::string text = content.title + "\n" + content.source;
  for (const std::string& option : content.poll) text += "\n" + option;
  for (const auto& [file, description] : content.descriptions) text += "\n" + description;
  return text;
}

std::string requoted(ReadTx& tx, const std::string& source, const PostRef& typed_at,
                     const Place& place) {
  if (place.ref().str() == typed_at.str()) return source;
  const BoardId board = boards::id_named(tx, typed_at.board).value();
  return posts::requote(source, {board, typed_at.board.str(), typed_at.thread}, place.address());
}

Place publish(WriteTx& tx, const HeldPlace& place, const posts::NewPost& post,
              const std::optional<std::string>& client) {
  const posts::Content& content = post.content;
  const Board& board = place.board;
  access::require_writable(board, content.by_staff);
  const auto [thread, number] = post.thread ? std::pair(*post.thread, place.thread)
                                            : posts::open_thread(tx, board.id, content.title);
  if (!post.thread && !posts::prune(tx, board.id, thread).fits)
    throw Refusal(Code::kBoardFull, {{"limit", board.settings.max_threads}});
  const posts::Rendered rendered =
      reading::render_source(tx, {board.id, board.name, number}, thread, content.source);
  const auto slot =
      posts::take_slot(tx, thread, content.sage && post.thread, board.settings.bump_limit);
  access::require_room(board, slot ? std::optional(slot->before) : std::nullopt, content.by_staff);

  // A staff post has no poster id, which would mark its author's other posts as staff's.
  std::string poster_id;
  if (board.settings.poster_ids && post.poster_id && !content.by_staff)
    poster_id = post.poster_id->empty() ? posts::new_poster_id(tx, thread) : *post.poster_id;
  posts::insert(tx, slot.value(), content, rendered, poster_id);
  if (!content.poll.empty()) polls::add(tx, thread, content.poll, content.asks_number);
  retention::retain_client(tx, slot->post, client);
  return {board, number, slot->post};
}

void link_to_author(WriteTx& tx, const posts::AnyPostId& post, const Member& author, bool by_staff,
                    std::optional<std::int64_t> form) {
  const crypto::Tag tag = posts::add_authorship(tx, post, {author.id(), author.key}, form);
  posts::add_recent(tx, {tag, posts::poster_name(author.key, by_staff), tx.clock.today()});
}

void rewrite(WriteTx& tx, const LockedPost& post, const posts::Content& content) {
  posts::set_content(tx, post, content,
                     reading::render_source(tx, post.address, post.id.thread, content.source));
}

}  // namespace breakroom::actions
