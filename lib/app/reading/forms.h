// What the forms for a reply, a report and a takedown show, and where an old address leads.
#pragma once

#include "lib/app/reading/threads.h"
#include "lib/moderation/access/place.h"

namespace breakroom::reading {

struct PostOnBoard {
  Board board;
  Post post;
};

// These refuse a post that the reader cannot see, and `read_post_to_reply_to` one that takes no
// reply.
PostOnBoard read_post(ReadTx& tx, const Reader& reader, const PostRef& ref);
PostOnBoard read_post_to_reply_to(ReadTx& tx, const Reader& reader, const PostRef& ref);

// One part of a thread, as split_thread cuts it.
struct ThreadPart {
  Thread thread;
  int number = 1;
  int count = 1;
};

// The posts to pick from for a takedown. Gives nothing if there is no choice to make, or if the
// sender may not read the thread: whether it exists is then not for them to learn.
std::optional<ThreadPart> read_choice(ReadTx& tx, const std::optional<Reader>& reader,
                                      const PostRef& ref, int part);

// The board that has a file which is, or once was, on the board of that name.
std::optional<Board> board_of_moved_file(ReadTx& tx, const BoardName& name,
                                         const std::string& file_name);

}  // namespace breakroom::reading
