// The checks and the steps that every post goes through on its way to a board: a new one, a delayed
// one when it is due, and a held one that staff approve.
#pragma once

#include "lib/app/transaction.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::actions {

enum class Review { kNotNeeded, kNeeded };

// The refusals of these three depend on the author, on the text, and on nothing that is secret.
// A post that a moderator has read need not wait for its author to read a warning.
Review check_author(Transaction& tx, const Member& author, const Board& board,
                    const posts::NewPost& post, bool is_approved);
Review check_text(Transaction& tx, const Board& board, const posts::Content& content);
void check_place(Transaction& tx, const Board& board, const posts::NewPost& post);

// `hashes` are from filters::file_hashes.
void check_file(db::Tx& tx, const std::vector<std::string>& hashes, const std::string& shown_name);

// The title, the source and the poll.
std::string all_text(const posts::Content& content);

// Checks the place itself, under the thread's lock. A new thread prunes the board to its cap.
PostId publish(Transaction& tx, const Board& board, const posts::NewPost& post,
               const std::optional<crypto::Sealed>& client);

}  // namespace breakroom::actions
