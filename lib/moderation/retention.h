// What the law may oblige an operator to keep and to hand over. With the default config nothing
// is kept.
#pragma once

#include "lib/forum/posts/pending.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/sealed.h"

namespace breakroom::retention {

// A client is the IP address and the user agent behind a post.
std::optional<crypto::Sealed> seal_client(const Context& context, const std::string& client);
void retain_client(const Context& context, db::Tx& tx, const PostId& post,
                   const std::optional<crypto::Sealed>& client);
std::optional<Secret> open_client(const Context& context, db::Tx& tx, const PostId& post);

// For links that their author has just erased.
void retain_authorships(const Context& context, db::Tx& tx, std::optional<MailboxId> mailbox,
                        const std::vector<PostId>& posts);
// The same for a post that waits. Its days begin when it is published.
void retain_pending_authorship(const Context& context, db::Tx& tx, std::optional<MailboxId> mailbox,
                               PendingId id);
void note_published(const Context& context, db::Tx& tx, PendingId id, const PostId& post);
std::optional<MailboxId> retained_mailbox_of(const Context& context, db::Tx& tx,
                                             const PostId& post);
bool needs_mailbox(const Context& context, db::Tx& tx, MailboxId mailbox);

void note_move(db::Tx& tx, const ThreadId& from, const ThreadId& to);
void expire(db::Tx& tx, Time now);

void add_disclosure(db::Tx& tx, const PostRef& post, const std::string& reason, Time now);

struct DisclosureCount {
  int year = 0;
  std::int64_t cases = 0;
};

// Newest first.
std::vector<DisclosureCount> count_disclosures(db::Tx& tx);

extern const sealed::Table kSealedClients;

}  // namespace breakroom::retention
