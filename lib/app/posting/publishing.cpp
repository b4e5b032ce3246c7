#include "lib/app/posting/publishing.h"

#include "lib/app/moderation/removal.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/filters/filters.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/search/terms.h"
#include "lib/moderation/access/writing.h"
#include "lib/moderation/retention.h"

namespace breakroom::actions {
namespace {

ThreadNumber open_thread(Transaction& tx, const Board& board, const std::string& title) {
  const ThreadNumber thread = posts::open_thread(tx, board.id, title);
  if (!prune(tx, board.id, thread))
    throw Refusal(Code::kBoardFull, {{"limit", board.settings.max_threads}});
  return thread;
}

}  // namespace

Review check_author(Transaction& tx, const Member& author, const Board& board,
                    const posts::NewPost& post, bool is_approved) {
  const Context& context = tx.context;
  const posts::Content& content = post.content;
  const sanctions::Status status = access::require_participant(context, tx, author, board);
  if (content.by_staff) access::require_staff_of(context, tx, author, board);
  if (status.warned && !is_approved) throw Refusal(Code::kWarned);
  if (!content.badge.empty()) access::require_badge(context, tx, author, content.badge);
  if (content.by_opener && post.thread &&
      posts::author_of(tx.context, tx, {board.id, *post.thread, kOpeningPost}) != author.id()) {
    throw Refusal(Code::kNotTheOpener);
  }
  return status.mailbox_banned || status.posts_held ? Review::kNeeded : Review::kNotNeeded;
}

Review check_text(Transaction& tx, const Board& board, const posts::Content& content) {
  const auto verdict = filters::check(tx, board.id, all_text(content));
  if (verdict == filters::Verdict::kRefuse) throw Refusal(Code::kFiltered);
  return verdict ? Review::kNeeded : Review::kNotNeeded;
}

void check_place(Transaction& tx, const Board& board, const posts::NewPost& post) {
  const bool by_staff = post.content.by_staff;
  access::require_writable(board, by_staff);
  if (!post.thread) return;
  const auto status = posts::find_status(tx, {board.id, *post.thread});
  if (post.edited) {
    access::require_unlocked(status, by_staff);
  } else {
    access::require_room(board, status, by_staff);
  }
}

void check_file(db::Tx& tx, const std::vector<std::string>& hashes, const std::string& shown_name) {
  if (filters::is_any_blocked(tx, hashes))
    throw Refusal(Code::kFileBlocked, {{"file", shown_name}});
}

std::string all_text(const posts::Content& content) {
  std::string text = content.title + "\n" + content.source;
  for (const std::string& option : content.poll) text += "\n" + option;
  return text;
}

PostId publish(Transaction& tx, const Board& board, const posts::NewPost& post,
               const std::optional<crypto::Sealed>& client) {
  const posts::Content& content = post.content;
  access::require_writable(board, content.by_staff);
  const ThreadId thread{board.id,
                        post.thread ? *post.thread : open_thread(tx, board, content.title)};
  const posts::Rendered rendered = reading::render_source(tx, board, thread.thread, content.source);

  const auto slot =
      posts::take_slot(tx, thread, content.sage && post.thread, board.settings.bump_limit);
  access::require_room(board, slot ? std::optional(slot->before) : std::nullopt, content.by_staff);
  // A staff post has no poster id, which would mark its author's other posts as staff's.
  const bool has_id = board.settings.poster_ids && post.allows_poster_id && !content.by_staff;
  posts::insert(tx, slot.value(), post, rendered, search::words_of(content),
                has_id ? posts::poster_id_in(tx.context, tx, thread, post.author) : "",
                tx.context.clock.minute());
  posts::link_to_author(tx.context, tx, slot->key, post);
  if (!content.poll.empty()) polls::add(tx, thread, content.poll, content.asks_number);
  retention::retain_client(tx.context, tx, slot->key, client);
  return slot->key;
}

}  // namespace breakroom::actions
