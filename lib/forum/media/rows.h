// The table `files`. Triggers queue each change for sync.h.
#pragma once

#include <map>
#include <variant>

#include "lib/forum/media/file.h"
#include "lib/forum/media/turns.h"
#include "lib/forum/posts/lock.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::media {

// Whose file it is.
struct Owner {
  BoardId board;
  std::variant<PostId, PendingId> post;
};

void insert_file(WriteTx& tx, const Owner& owner, int position, const File& file);

// Takes the name of a file or of its thumbnail.
std::optional<Owner> find_owner(ReadTx& tx, const std::string& file_name);

// The random part of the name of a file, a thumbnail or a source.
std::string stem_of(const std::string& file_name);

// Each post's files come in their order.
std::vector<std::pair<PostId, File>> read_files(ReadTx& tx, const PostRanges& ranges,
                                                Include include);
std::vector<File> files_of(ReadTx& tx, PendingId id);
// Pairs each file with its board's name, in any schema. A file has only its state and its names.
std::vector<std::pair<std::string, File>> all_files(db::Tx& tx);

void move_files(WriteTx& tx, PendingId from, BoardId board, const PostId& to);
void set_board_of(WriteTx& tx, PendingId id, BoardId board);
void remove_files_of(WriteTx& tx, PendingId id);

void set_spoiler(WriteTx& tx, const LockedPost& post, const std::string& name, bool spoiler);
// Takes them by the names of their files.
void set_descriptions(WriteTx& tx, const LockedPost& post,
                      const std::map<std::string, std::string>& descriptions);
void set_deleted(WriteTx& tx, const LockedPost& post, const std::string& name, bool deleted);
void purge(WriteTx& tx, const LockedPost& post, const std::string& name);

// These two give names.
std::vector<std::string> all_deleted(ReadTx& tx);
std::vector<std::string> deleted_before(ReadTx& tx, Time time);
void purge_if_deleted(WriteTx& tx, const std::string& name);

// The queue of videos. One that is deleted, or whose post or thread is, is out of it until that is
// undone. One whose post is held or reported is in it, since a moderator must see it.
std::vector<QueuedVideo> videos_to_convert(ReadTx& tx);
std::int64_t count_videos_to_convert(ReadTx& tx);
// Returns false if the video no longer waits.
bool mark_converted(WriteTx& tx, const File& video, std::uintmax_t bytes);
// The third failure is final.
void count_failed_conversion(WriteTx& tx, const File& video);

}  // namespace breakroom::media
