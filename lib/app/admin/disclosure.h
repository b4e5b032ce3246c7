// What the operator does with the disclosure key. Each case counts on the transparency page.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/moderating.h"
#include "lib/store/crypto/disclosure_key.h"

namespace breakroom::actions {

// These throw unless one of the keys is that of the post.
struct DisclosureRequest {
  PostRef post;
  std::string reason;
  std::vector<crypto::DisclosureKey> keys;
};

struct Disclosure {
  std::optional<Secret> address;
  std::optional<Secret> client;  // The IP address and the user agent.
};

// Answers a court's order. The case is on record before anything is returned, whatever it finds.
Disclosure disclose(const Context& context, const Staff& staff, const DisclosureRequest& request);

// Locks out each account on the mailbox behind the post, and lets no new one take it. Without a
// `last_day`, it lifts the bar. Returns false, and counts no case, if no mailbox is known.
bool bar_mailbox(const Context& context, const Staff& staff, const DisclosureRequest& request,
                 std::optional<Date> last_day);

// The key seals the posts from now on. Nothing is sealed again.
void renew_disclosure_key(const Context& context, const Staff& staff,
                          const crypto::DisclosureKey& key);

}  // namespace breakroom::actions
