#include "lib/app/reading/forms.h"

#include "lib/base/refusal/refusal.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/posts/moves.h"
#include "lib/moderation/access/writing.h"

namespace breakroom::reading {
namespace {

PostOnBoard shown_at(ReadTx& tx, const Place& place) {
  const std::vector<Post> found = read_posts(tx, {place.post}, Include::kShown);
  if (found.empty()) throw not_found();
  return {place.board, found[0]};
}

}  // namespace

PostOnBoard read_post(ReadTx& tx, const Reader& reader, const PostRef& ref) {
  return shown_at(tx, access::readable_place(tx, reader, ref));
}

PostOnBoard read_post_to_reply_to(ReadTx& tx, const Reader& reader, const PostRef& ref) {
  const Place place = access::readable_place(tx, reader, ref);
  access::require_writable(place.board, false);
  access::require_room(place.board, posts::find_status(tx, place.post.thread), false);
  return shown_at(tx, place);
}

std::optional<ThreadPart> read_choice(ReadTx& tx, const std::optional<Reader>& reader,
                                      const PostRef& ref, int part) {
  const auto place = access::locate(tx, ref);
  if (!place || !access::may_read(reader, place->board)) return std::nullopt;
  const auto thread = find_thread(tx, place->board, place->thread, Include::kShown);
  if (!thread || thread->post_count == 1) return std::nullopt;
  const std::vector<PostRanges> parts = split_thread(tx, thread->id);
  const int count = static_cast<int>(parts.size());
  part = std::min(part, count);
  return ThreadPart{read_thread(tx, *thread, parts.at(part - 1), Include::kShown, 0), part, count};
}

std::optional<Board> board_of_moved_file(ReadTx& tx, const BoardName& name,
                                         const std::string& file_name) {
  const auto owner = media::find_owner(tx, file_name);
  const auto* post = owner ? std::get_if<PostId>(&owner->post) : nullptr;
  const auto named = boards::id_named(tx, name);
  if (post == nullptr || !named || !posts::has_been_on(tx, post->thread, *named))
    return std::nullopt;
  return access::load_board(tx, owner->board);
}

}  // namespace breakroom::reading
