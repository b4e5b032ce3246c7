// What the law may oblige an operator to retain and to hand over. By default nothing is retained.
#pragma once

#include "lib/forum/posts/pending.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/sealed.h"

namespace breakroom::retention {

// A client is the IP address and the user agent behind a post.
std::optional<crypto::Sealed> seal_client(const Context& context, const std::string& client);
void retain_client(WriteTx& tx, const PostId& post, const std::optional<crypto::Sealed>& client);
std::optional<Secret> open_client(ReadTx& tx, const PostId& post);

// Retains the links that their author has just erased.
void retain_authorships(WriteTx& tx, std::optional<MailboxId> mailbox,
                        const std::vector<PostId>& posts);
// Retains the erased link of a post that waits. Its days begin when it is published.
void retain_pending_authorship(WriteTx& tx, std::optional<MailboxId> mailbox, PendingId id);
void note_published(WriteTx& tx, PendingId id, const PostId& post);
std::optional<MailboxId> retained_mailbox_of(ReadTx& tx, const PostId& post);
bool needs_mailbox(ReadTx& tx, MailboxId mailbox);

void expire(WriteTx& tx, Time now);

void add_disclosure(WriteTx& tx, const PostRef& post, const std::string& reason, Time now);

struct DisclosureCount {
  int year = 0;
  std::int64_t cases = 0;
};

// Lists the newest year first.
std::vector<DisclosureCount> count_disclosures(ReadTx& tx);

inline constexpr sealed::Table kSealedClients{"kept_clients", "client", 1280};

}  // namespace breakroom::retention
