#include "lib/app/admin/disclosure.h"

#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/prose/fields.h"
#include "lib/store/disclosure_keys.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

namespace {

// One use of the key on one post.
class Case {
 public:
  Case(WriteTx& tx, const Staff& staff, const DisclosureRequest& request)
      : reason(checked_line(request.reason, Field::kReason, 1000, Need::kRequired)),
        post(access::require_place(tx, request.post).post),
        tx_(tx),
        keys_(request.keys) {
    access::require_operator(staff);
    if (std::ranges::none_of(keys_, [&](const auto& key) {
          return disclosure_keys::is_known(tx, key.public_key());
        }))
      throw std::runtime_error("that file has no disclosure key of this site");
  }

  bool has_post() const { return !posts::read(tx_, post, Include::kHiddenToo).empty(); }

  std::optional<MailboxId> mailbox() const {
    const auto retained = retention::find_link(tx_, post);
    const auto box = retained ? retained->box : posts::find_box(tx_, post);
    if (!box) return std::nullopt;
    const AccountId id(std::stoll(open(*box).reveal()));
    const auto account = accounts::find(tx_, id);
    if (!account) return retention::retained_mailbox_of(tx_, id);
    const bool counts = retained ? retained->ending == retention::Ending::kByAuthor : has_post();
    return counts ? account->mailbox : std::nullopt;
  }

  std::optional<Secret> client() const {
    const auto box = retention::find_client(tx_, post);
    return box ? std::optional(open(*box)) : std::nullopt;
  }

  const std::string reason;
  const PostId post;

 private:
  Secret open(const std::string& box) const {
    for (const crypto::DisclosureKey& key : keys_) {
      if (auto text = key.open(box)) return std::move(*text);
    }
    throw std::runtime_error(
        "that post needs another of the site's disclosure keys: give the one from when it was "
        "sent");
  }

  WriteTx& tx_;
  const std::vector<crypto::DisclosureKey>& keys_;
};

}  // namespace

Disclosure disclose(const Context& context, const Staff& staff, const DisclosureRequest& request) {
  WriteTx tx(context);
  const Case found(tx, staff, request);
  const auto mailbox = found.mailbox();
  Disclosure disclosure{mailbox ? accounts::open_address(tx, *mailbox) : std::nullopt,
                        found.client()};
  if (!disclosure.address && !disclosure.client && !found.has_post()) throw not_found();
  retention::add_disclosure(tx, request.post, found.reason);
  tx.commit();
  return disclosure;
}

bool bar_mailbox(const Context& context, const Staff& staff, const DisclosureRequest& request,
                 std::optional<Date> last_day) {
  WriteTx tx(context);
  const Case found(tx, staff, request);
  const auto mailbox = found.mailbox();
  if (!mailbox) return false;
  accounts::bar_mailbox(tx, *mailbox, last_day);
  if (last_day) accounts::revoke_tokens_on(tx, *mailbox);
  retention::add_disclosure(tx, std::nullopt, found.reason);
  tx.commit();
  return true;
}

void renew_disclosure_key(const Context& context, const Staff& staff,
                          const crypto::DisclosureKey& key) {
  access::require_operator(staff);
  WriteTx tx(context);
  // Throws under the wrong key file, where the new row would stop all posting.
  disclosure_keys::newest(tx);
  disclosure_keys::add(tx, key.public_key());
  tx.commit();
}

}  // namespace breakroom::actions
