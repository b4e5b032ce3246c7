// What the law may oblige an operator to retain and to hand over. By default nothing is retained.
// Whatever names a post's author is in a box, which only the disclosure key opens.
#pragma once

#include "lib/forum/posts/authorships.h"

namespace breakroom::retention {

// A client is the IP address and the user agent behind a post.
std::string client_box(const std::string& public_key, const std::string& client);
std::optional<std::string> seal_client(ReadTx& tx, const std::string& client);
void retain_client(WriteTx& tx, const PostId& post, const std::optional<std::string>& box);
std::optional<std::string> find_client(ReadTx& tx, const PostId& post);

// The law asks for the links that their authors erase. Deleting an account erases its links too,
// but nothing can say which those are. So a link that ends in another way is retained as well, and
// counts only if its account has been deleted.
enum class Ending { kByAuthor, kOther };
void retain_links(WriteTx& tx, const std::vector<posts::ErasedLink>& links, Ending ending);
// The days of a post that waits begin when it is published.
void note_published(WriteTx& tx, PendingId id, const PostId& post);

struct RetainedLink {
  std::string box;
  Ending ending;
};

std::optional<RetainedLink> find_link(ReadTx& tx, const PostId& post);

// Retains the mailbox of an account that is being deleted. Returns for how long.
Days retain_account(WriteTx& tx, AccountId account, MailboxId mailbox);
std::optional<MailboxId> retained_mailbox_of(ReadTx& tx, AccountId account);

void expire(WriteTx& tx, Time now);

// A barred mailbox is counted without its post, which would else lie beside it.
void add_disclosure(WriteTx& tx, const std::optional<PostRef>& post, const std::string& reason);

struct DisclosureCount {
  int year = 0;
  std::int64_t cases = 0;
};

// Lists the newest year first.
std::vector<DisclosureCount> count_disclosures(ReadTx& tx);

}  // namespace breakroom::retention
