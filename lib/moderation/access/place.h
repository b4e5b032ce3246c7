// Where an address leads now, after any move of its thread or renaming of its board.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom {

// The post need not exist. A board's next thread has the place of its thread 0.
struct Place {
  Board board;
  ThreadNumber thread;
  PostId post;

  ThreadAddress address() const { return {board.id, board.name, thread}; }
  PostRef ref() const { return address().ref(post.number); }
};

// Until the transaction ends, the board's settings cannot change and the thread stays on it.
struct HeldPlace : Place {
  HeldPlace(WriteTx& tx, const PostRef& ref);
  HeldPlace(WriteTx& tx, const Reader& reader, const PostRef& ref);  // Uses readable_place.
};

namespace access {

// The board may be one that the caller's reader must not learn of.
std::optional<Place> locate(ReadTx& tx, const PostRef& ref);

// These refuse with `not_found`. To a reader who may not follow a move, the thread is simply gone.
Place require_place(ReadTx& tx, const PostRef& ref);
Place readable_place(ReadTx& tx, const std::optional<Reader>& reader, const PostRef& ref);
Place moderated_place(ReadTx& tx, const Staff& staff, const PostRef& ref);

std::vector<Place> moderated_places(ReadTx& tx, const Staff& staff,
                                    const std::vector<PostRef>& refs);

}  // namespace access
}  // namespace breakroom
