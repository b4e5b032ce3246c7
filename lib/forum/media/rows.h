// The table `files`. Triggers queue each change for sync.h.
#pragma once

#include <variant>

#include "lib/forum/media/file.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::media {

// Whose file it is.
struct Owner {
  BoardId board;
  std::variant<PostId, PendingId> post;
};

void insert_file(db::Tx& tx, const Owner& owner, int position, const File& file);

// Takes the name of a file or of its thumbnail.
std::optional<Owner> find_owner(db::Tx& tx, const std::string& file_name);

// The random part of the name of a file, a thumbnail or a source.
std::string stem_of(const std::string& file_name);

// Each post's come in their order.
std::vector<std::pair<PostId, File>> read_files(db::Tx& tx, const PostRanges& ranges,
                                                Include include);
std::vector<File> files_of(db::Tx& tx, PendingId id);
// Each with its board's name.
std::vector<std::pair<std::string, File>> all_files(db::Tx& tx);

void move_files(db::Tx& tx, PendingId from, const PostId& to);
void move_to_board(db::Tx& tx, PendingId id, BoardId board);
void remove_files_of(db::Tx& tx, PendingId id);

// One of a post's files, or all of them.
struct Selection {
  PostId post;
  std::optional<std::string> name;
};

// Each returns false if it changed nothing.
bool set_spoiler(db::Tx& tx, const Selection& files, bool spoiler);
bool mark_deleted(db::Tx& tx, const Selection& files, Time minute);
bool restore(db::Tx& tx, const Selection& files);
bool purge(db::Tx& tx, const Selection& files);

std::vector<std::string> deleted_before(db::Tx& tx, Time time);  // Their names.
void purge_if_deleted(db::Tx& tx, const std::string& name);

// The queue of videos: the shortest first, of those that have failed least.
std::vector<File> videos_to_convert(db::Tx& tx);
std::int64_t count_videos_to_convert(db::Tx& tx);
// False if it no longer waits.
bool mark_converted(db::Tx& tx, const File& video, std::uintmax_t bytes);
// The third fails it for good.
void count_failed_conversion(db::Tx& tx, const File& video);

}  // namespace breakroom::media
