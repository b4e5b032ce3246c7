// Covering, deleting, blocking and purging a post's files, and lifting a block.

#include "lib/app/acts/post_request.h"
#include "lib/app/reading/moderation.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/upload.h"

namespace breakroom::acts {
namespace {

// Returns the post's files or, with a `name`, only that one.
std::vector<media::File> files_in(ReadTx& tx, const PostId& post, const std::string& name) {
  std::vector<media::File> files;
  for (auto& [owner, file] : media::read_files(tx, post, Include::kHiddenToo)) {
    if (name.empty() || file.name == name) files.push_back(std::move(file));
  }
  return files;
}

std::vector<std::string> hashes_of(WriteTx& tx, const LockedPost& post, const std::string& name,
                                   media::Pages which = media::Pages::kAsWhole) {
  const media::File file = files_in(tx, post.id, name).at(0);
  return filters::file_hashes(tx, media::fingerprints_of(tx, media::Store(tx.config.paths.media),
                                                         post.address.board, file, which));
}

struct FileMarks {
  static constexpr Field kField = Field::kFile;

  bool spoiler = false;
  bool deleted = false;
  bool blocked = false;  // From this post.

  // Deleting and blocking are one member, so that undoing a deletion shows no file that was blocked
  // since.
  friend void to_json(Json& json, const FileMarks& marks) {
    json = {{"spoiler", marks.spoiler}, {"removal", Json::array({marks.deleted, marks.blocked})}};
  }

  friend void from_json(const Json& json, FileMarks& marks) {
    marks = {json.at("spoiler"), json.at("removal").at(0), json.at("removal").at(1)};
  }

  static FileMarks read(ReadTx& tx, const Subject& subject) {
    const auto files = files_in(tx, subject.post.value(), subject.item);
    if (files.empty()) throw Refusal(Code::kChangedMeanwhile, {{"field", "file"}, {"length", 0}});
    return {files[0].spoiler, files[0].deleted,
            std::ranges::count(filters::blocked_in(tx, subject.post.value()), subject.item) > 0};
  }

  void write(Acting& acting, const Subject& subject, const FileMarks& before) const {
    const LockedPost post = acting.post();
    const std::string& name = subject.item;
    if (spoiler != before.spoiler) {
      media::set_spoiler(acting.tx, post, name, spoiler);
      acting.did(spoiler ? PhraseKey("act.spoiler") : PhraseKey("act.unspoiler"), post);
    }
    if (blocked != before.blocked) {
      const auto hashes = hashes_of(acting.tx, post, name,
                                    blocked ? media::Pages::kEachToo : media::Pages::kAsWhole);
      blocked ? filters::block_file(acting.tx, hashes, name, post.id)
              : filters::unblock_file(acting.tx, name, hashes);
      acting.did(blocked ? PhraseKey("act.block_file") : PhraseKey("act.unblock_file"), post);
    }
    if (deleted == before.deleted) return;
    media::set_deleted(acting.tx, post, name, deleted);
    if (blocked <= before.blocked)
      acting.did(deleted ? PhraseKey("act.delete_file") : PhraseKey("act.restore_file"), post);
  }
};

struct FileRequest : PostRequest {
  std::string name = fields.text("file");  // Without it, all of each post's.

  template <class Work>
  void for_each_file(Acting& acting, Needs needs, const Work& work) const {
    for_each(acting, needs, [&](const LockedPost& post) {
      for (const media::File& file : files_in(acting.tx, post.id, name))
        work(post, Subject{.post = post.id, .item = file.name});
    });
  }
};

template <bool FileMarks::*kMark, bool kValue, Needs kNeeds>
struct SetFileMark : FileRequest {
  void run(Acting& acting) const {
    for_each_file(acting, kNeeds, [&](const LockedPost& /*post*/, const Subject& file) {
      acting.change<FileMarks>(file, [](FileMarks& marks) { marks.*kMark = kValue; });
    });
  }
};

struct BlockFile : FileRequest {
  void run(Acting& acting) const {
    for_each_file(acting, Needs::kAnyState, [&](const LockedPost& post, const Subject& file) {
      acting.change<FileMarks>(file, [&](FileMarks& marks) {
        marks.deleted = true;
        marks.blocked |= !filters::is_any_blocked(acting.tx, hashes_of(acting.tx, post, file.item));
      });
    });
  }
};

struct PurgeFile : FileRequest {
  void run(Acting& acting) const {
    acting.question.button = "mod.purge_file";
    for_each_file(acting, Needs::kAnyState, [&](const LockedPost& post, const Subject& file) {
      acting.require_seen(kFileMarks, file);
      media::purge(acting.tx, post, file.item);
      acting.lose("ask.purge_file", {}, post.ref());
      acting.did("act.purge_file", post);
    });
  }
};

// Lifts a block from the list of blocks, which works after the file itself is gone.
struct LiftBlock : Request {
  std::string file = fields.text("file");

  void run(Acting& acting) const {
    const std::vector<filters::Block> blocks = reading::read_blocks(acting.tx, acting.staff);
    const auto block = std::ranges::find(blocks, file, &filters::Block::file);
    if (block == blocks.end()) throw Refusal(Code::kNotBlocked);
    filters::unblock_file(acting.tx, file);
    if (const auto& at = block->address) {
      acting.log("act.unblock_file", {at->board_id, block->post, at->thread});
    } else {
      acting.log("act.lift_block");
    }
    acting.ask_with("mod.unblock_file", "ask.block");
    acting.say("receipt.block_lifted");
  }
};

}  // namespace

const Property kFileMarks = property<FileMarks>();
const Act kSpoiler{"post.spoiler", run<SetFileMark<&FileMarks::spoiler, true, Needs::kNotDeleted>>};
const Act kUnspoiler{"post.unspoiler",
                     run<SetFileMark<&FileMarks::spoiler, false, Needs::kNotDeleted>>};
const Act kDeleteFile{"post.delete_file",
                      run<SetFileMark<&FileMarks::deleted, true, Needs::kAnyState>>};
const Act kRestoreFile{"post.restore_file",
                       run<SetFileMark<&FileMarks::deleted, false, Needs::kNotDeleted>>};
const Act kUnblockFile{"post.unblock_file",
                       run<SetFileMark<&FileMarks::blocked, false, Needs::kAnyState>>};
const Act kBlockFile{"post.block_file", run<BlockFile>};
const Act kPurgeFile{"post.purge_file", run<PurgeFile>};
const Act kLiftBlock{"blocks.", run<LiftBlock>};

}  // namespace breakroom::acts
