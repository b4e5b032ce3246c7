#include "lib/app/admin/disclosure.h"

#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/prose/fields.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

Disclosure disclose(const Context& context, const Staff& staff, const PostRef& post,
                    std::string_view reason) {
  access::require_operator(staff);
  const std::string checked = checked_line(reason, Field::kReason, 1000, Need::kRequired);
  WriteTx tx(context);
  const PostId id = access::require_place(tx, post).post;
  const auto author = posts::author_of(tx, id);
  const auto mailbox =
      author ? accounts::load(tx, *author).mailbox : retention::retained_mailbox_of(tx, id);
  Disclosure found{mailbox ? accounts::open_address(tx, *mailbox) : std::nullopt,
                   retention::open_client(tx, id)};
  if (!found.address && !found.client && posts::read(tx, id, Include::kHiddenToo).empty()) {
    throw not_found();
  }
  retention::add_disclosure(tx, post, checked, tx.clock.now());
  tx.commit();
  return found;
}

}  // namespace breakroom::actions
