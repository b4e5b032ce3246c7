#include "lib/app/reading/own_posts.h"

#include <map>

#include "lib/forum/media/rows.h"
#include "lib/forum/media/store.h"
#include "lib/forum/polls/polls.h"
#include "lib/moderation/access/board.h"

namespace breakroom::reading {

std::vector<OwnPost> read_own_posts(const Context& context, db::Tx& tx, AccountId author,
                                    std::optional<int> limit, std::int64_t offset) {
  std::vector<OwnPost> own;
  std::vector<PostId> keys;
  std::map<PostId, std::size_t> places;
  for (posts::OwnPost& post : posts::posts_of(context, tx, author, limit, offset)) {
    places.emplace(keys.emplace_back(post.key), own.size());
    own.push_back({std::move(post)});
  }
  const PostRanges ranges(keys);
  for (auto& [key, file] : media::read_files(tx, ranges, Include::kShown)) {
    if (OwnPost& post = own[places.at(key)]; post.shows) post.files.push_back(std::move(file));
  }
  for (auto& [key, option] : polls::read_options(tx, ranges))
    own[places.at(key)].poll.push_back(std::move(option.text));
  return own;
}

std::vector<OwnPending> read_own_pending(const Context& context, db::Tx& tx, AccountId author) {
  std::vector<OwnPending> own;
  for (const posts::PendingPost& pending : posts::pending_of(context, tx, author))
    own.push_back({pending, media::files_of(tx, pending.id)});
  return own;
}

files::Path folder_of_own_file(const Context& context, db::Tx& tx, AccountId author,
                               const std::string& file_name) {
  const media::Store store("");
  const auto owner = media::find_owner(tx, file_name);
  if (!owner) throw not_found();
  if (const auto* key = std::get_if<PostId>(&owner->post)) {
    if (posts::author_of(context, tx, *key) != author) throw not_found();
    return store.served(access::require_board(tx, key->board).name);
  }
  const auto pending = posts::find_pending(context, tx, std::get<PendingId>(owner->post));
  if (!pending || pending->post.author != author) throw not_found();
  return store.withheld();
}

}  // namespace breakroom::reading
