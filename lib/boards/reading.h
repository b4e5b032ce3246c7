// What pages show. The caller has checked that its reader may read the board.
#pragma once

#include <cstdint>

#include "lib/boards/board.h"
#include "lib/boards/post.h"

namespace breakroom::boards {

inline constexpr int kThreadsPerPage = 15;

enum class Sight { kReader, kStaff };  // Staff also see what is hidden.

// In a Tx::Mode::kSnapshot, each `modified` is the stamp of exactly what is returned with it. It is
// 0 from a change until the refresher has seen that change.

struct BoardPage {
  std::vector<Thread> threads;  // Each with its opening post and last three replies.
  int pages = 1;
  std::int64_t modified = 0;
};

// `board` may come from a snapshot.
bool is_public_now(db::Tx& tx, const Board& board);

// Refuses a page past the last with `not_found`.
BoardPage read_board_page(db::Tx& tx, const Board& board, int page);

std::optional<Thread> find_thread(db::Tx& tx, const Board& board, int thread, Sight sight);

std::int64_t thread_modified(db::Tx& tx, const Board& board, int thread);

// True once the number has been given out.
bool thread_existed(db::Tx& tx, const Board& board, int thread);

// Those of the posts that exist, each once, in the order given.
std::vector<Post> read_posts(db::Tx& tx, const std::vector<PostKey>& keys, Sight sight);

// The keys in the first three columns.
PostKey key_of(const db::Row& row);
std::vector<PostKey> keys_of(const db::Rows& rows);

}  // namespace breakroom::boards
