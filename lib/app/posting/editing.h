// An author's change to the title and the text of their post.
#pragma once

#include <variant>

#include "lib/app/posting/post_check.h"
#include "lib/forum/media/file.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::actions {

inline constexpr Minutes kEditTime{10};

// A post that is published, or one that waits.
using OwnPostName = std::variant<PostRef, PendingId>;

struct EditablePost {
  posts::Content content;
  std::vector<media::File> files;
  std::optional<Code> obstacle;  // Why it cannot be edited now.
  bool opens_thread = false;
};

// Those of the author's published posts that they can edit now.
std::vector<PostId> those_editable(ReadTx& tx, const Member& author,
                                   const std::vector<PostId>& own);

// This and `edit_post` refuse alike a post that is another's and one that does not exist.
EditablePost read_own_post(const Context& context, const Member& member, const OwnPostName& name);

struct EditRequest {
  OwnPostName post;
  std::optional<std::string> title;  // What is left out stays.
  std::optional<std::string> text;
  PostCheck check;
};

struct Edited {
  bool is_held = false;  // A published post shows its old text until staff approve the new one.
};

Edited edit_post(const Context& context, const Member& member, const EditRequest& request);

// A step of approving a held edit. Only the title and the source of `edit` count.
void apply_edit(WriteTx& tx, const LockedPost& post, const posts::Content& edit);
}  // namespace breakroom::actions
