#include "lib/app/admin/disclosure.h"

#include "lib/app/transaction.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/prose/fields.h"

namespace breakroom::actions {

Disclosure disclose(const Context& context, const Staff& staff, const PostRef& post,
                    std::string_view reason) {
  access::require_operator(staff);
  const std::string checked = checked_line(reason, Field::kReason, 1000, Need::kRequired);
  Transaction tx(context);
  const PostId key{access::require_board(tx, post.board).id, post.thread, post.post};
  const auto author = posts::author_of(tx.context, tx, key);
  const auto mailbox = author ? accounts::load(context, tx, *author).mailbox
                              : retention::retained_mailbox_of(tx.context, tx, key);
  Disclosure found{mailbox ? accounts::open_address(context, tx, *mailbox) : std::nullopt,
                   retention::open_client(context, tx, key)};
  if (!found.address && !found.client &&
      posts::read(tx, PostRanges(std::vector{key}), Include::kHiddenToo).empty()) {
    throw not_found();
  }
  retention::add_disclosure(tx, post, checked, tx.now());
  tx.commit();
  return found;
}

}  // namespace breakroom::actions
