// The acts on a post's files.
#include <map>

#include "lib/app/moderation/post_action.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/media/upload.h"

namespace breakroom::actions {
namespace {

media::Selection selection_of(const Target& target) {
  return {target.post.key, target.request.file};
}

std::map<std::string, std::vector<std::string>> hashes_by_file(const Target& target) {
  Transaction& tx = target.tx;
  const media::Store store(tx.context.config.paths.media);
  std::map<std::string, std::vector<std::string>> hashes;
  for (const auto& [key, file] :
       media::read_files(tx, PostRanges(std::vector{target.post.key}), Include::kHiddenToo)) {
    if (target.request.file.value_or(file.name) != file.name) continue;
    hashes[file.name] = filters::file_hashes(
        tx.context, media::fingerprints_of(tx, store, target.board.name, file));
  }
  return hashes;
}

}  // namespace

bool cover_files(const Target& target) {
  return media::set_spoiler(target.tx, selection_of(target), true);
}

bool uncover_files(const Target& target) {
  return media::set_spoiler(target.tx, selection_of(target), false);
}

bool delete_files(const Target& target) {
  return media::mark_deleted(target.tx, selection_of(target), target.tx.context.clock.minute());
}

bool restore_files(const Target& target) {
  return media::restore(target.tx, selection_of(target));
}

bool purge_files(const Target& target) {
  return media::purge(target.tx, selection_of(target));
}

bool block_files(const Target& target) {
  bool blocked = false;
  for (const auto& [name, hashes] : hashes_by_file(target)) {
    blocked |= filters::block_file(target.tx, hashes, name, target.post.key,
                                   target.tx.context.clock.minute());
  }
  return delete_files(target) || blocked;
}

// A deleted file stays deleted.
bool unblock_files(const Target& target) {
  bool lifted = false;
  for (const auto& [name, hashes] : hashes_by_file(target))
    lifted |= filters::unblock_file(target.tx, name, hashes);
  return lifted;
}

}  // namespace breakroom::actions
