#include "lib/app/reading/own_posts.h"

#include <map>

#include "lib/forum/media/rows.h"
#include "lib/forum/media/store.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/authorships.h"
#include "lib/moderation/access/board.h"

namespace breakroom::reading {

std::vector<OwnPost> read_own_posts(ReadTx& tx, const crypto::AuthorKey& author,
                                    std::optional<int> limit, std::int64_t offset) {
  std::vector<OwnPost> own;
  std::vector<PostId> ids;
  std::map<PostId, std::size_t> places;
  for (posts::OwnPost& post : posts::posts_of(tx, author, limit, offset)) {
    places.emplace(ids.emplace_back(post.id), own.size());
    own.push_back({std::move(post)});
  }
  const PostRanges ranges(ids);
  for (auto& [id, file] : media::read_files(tx, ranges, Include::kShown)) {
    if (OwnPost& post = own[places.at(id)]; post.shows) post.files.push_back(std::move(file));
  }
  for (auto& [id, option] : polls::read_options(tx, ranges))
    own[places.at(id)].poll.push_back(std::move(option.text));
  for (const auto& [id, response] : polls::read_responses(tx, ids))
    own[places.at(id)].response = response;
  return own;
}

Paged<OwnPost> read_own_page(ReadTx& tx, const crypto::AuthorKey& author, int page) {
  const Paging paging(std::ssize(posts::ids_of_posts(tx, author, page * kRowsPerPage + 1)), page);
  return {paging, read_own_posts(tx, author, kRowsPerPage, paging.offset())};
}

std::vector<OwnPending> read_own_pending(ReadTx& tx, const crypto::AuthorKey& author) {
  std::vector<OwnPending> own;
  for (const posts::PendingPost& pending : posts::pending_of(tx, author))
    own.push_back({pending, media::files_of(tx, pending.id)});
  return own;
}

files::Path folder_of_own_file(ReadTx& tx, const crypto::AuthorKey& author,
                               const std::string& file_name) {
  const media::Store store("");
  const auto owner = media::find_owner(tx, file_name);
  if (!owner) throw not_found();
  if (const auto* id = std::get_if<PostId>(&owner->post)) {
    if (!posts::is_written_by(tx, *id, author)) throw not_found();
    return store.served(access::load_board(tx, owner->board).name);
  }
  const auto pending = posts::find_pending(tx, std::get<PendingId>(owner->post));
  if (!pending || !pending->is_by(author)) throw not_found();
  return store.withheld();
}

Paged<Post> read_replies_to(ReadTx& tx, const Member& member, int page) {
  const auto boards = access::readable_ids(member.as_reader(), access::list_boards(tx));
  const std::vector<PostId> own = posts::followed_posts(tx, member.key);
  const auto [paging, ids] =
      cut_page(posts::replies_to(tx, own, boards, page * kRowsPerPage + 1), page);
  return {paging, read_posts(tx, ids, Include::kShown)};
}

}  // namespace breakroom::reading
