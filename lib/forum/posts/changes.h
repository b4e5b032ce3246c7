// What becomes of a published post. What is done to an opening post is done to its thread.
// A purge and a new text leave a record in erasures.h.
#pragma once

#include "lib/forum/posts/archive.h"
#include "lib/forum/posts/posts.h"

namespace breakroom::posts {

// The post's bump goes and comes back with it, and a thread that comes back prunes its board. Only
// the author sees the reason for a deletion.
Pruning set_state(WriteTx& tx, const LockedPost& post, PostState state,
                  const std::string& reason = "");
std::pair<PostState, std::string> state_of(ReadTx& tx, const PostId& post);

// Replaces the title, source and poll, with the backlinks and the indexed words.
void set_content(WriteTx& tx, const LockedPost& post, const Content& content,
                 const Rendered& rendered);
void set_title(WriteTx& tx, const LockedPost& post, const std::string& title);
// Those who agreed with the post did so with another text, so they no longer count. Without
// `version`, it begins the next.
void mark_edited(WriteTx& tx, const LockedPost& post, std::optional<int> version = std::nullopt);

// Erases the post for good. Housekeeping then erases the link to its author.
void purge(WriteTx& tx, const LockedPost& post);

// Erases posts for their authors, whose links must be gone already. An opening post leaves an empty
// one behind to hold any replies. They come last first, so that a thread with none but its opener's
// posts goes whole.
void withdraw_all(WriteTx& tx, const std::vector<PostId>& posts);

// The posts that staff have deleted and can still restore, each with the reason.
std::map<PostId, std::string> all_deleted(ReadTx& tx);

// The posts come last first, since an opening post takes its thread along.
std::vector<PostId> deleted_before(ReadTx& tx, Time time);

}  // namespace breakroom::posts
