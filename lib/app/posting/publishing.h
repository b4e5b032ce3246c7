// The checks and the steps that every post goes through on its way to a board: a new one, a delayed
// one when it is due, and a held one that staff approve.
#pragma once

#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/place.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

enum class Review { kNotNeeded, kNeeded };

// The refusals of these three depend on the author, on the text, and on nothing that is secret.
// An author is checked only when they send a post, since that takes their key.
Review check_author(ReadTx& tx, const Member& author, const Board& board,
                    const posts::NewPost& post);
Review check_text(ReadTx& tx, const Board& board, const posts::Content& content);
void check_place(ReadTx& tx, const Board& board, const posts::NewPost& post);

// `hashes` are from filters::file_hashes.
void check_file(ReadTx& tx, const std::vector<std::string>& hashes, const std::string& shown_name);

// Joins the title, the source and the poll.
std::string all_text(const posts::Content& content);

// Makes a text that was sent to an address say the same where that address leads now.
std::string requoted(ReadTx& tx, const std::string& source, const PostRef& typed_at,
                     const Place& place);

// Checks the place itself, under the thread's lock. A new thread prunes the board to its cap.
Place publish(WriteTx& tx, const HeldPlace& place, const posts::NewPost& post,
              const std::optional<std::string>& client);

// Marks a post that has just been sent as the member's. They hold the account's lock.
void link_to_author(WriteTx& tx, const posts::AnyPostId& post, const Member& author, bool by_staff,
                    std::optional<std::int64_t> form = {});

// Stores a new text for a published post.
void rewrite(WriteTx& tx, const LockedPost& post, const posts::Content& content);
}  // namespace breakroom::actions
