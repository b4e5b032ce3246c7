// What an account has earned by the way it joined. It is sealed under the author key, since it has
// the moment of joining. That moment is the serial of the site's last post.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::accounts {

// The last serial that a post has taken, whether or not it has committed.
std::int64_t last_serial(ReadTx& tx);

struct Standing {
  std::int64_t joined_after = 0;
  std::int64_t voice_after = 0;  // It votes on, and agrees with, the posts after this one.
  // How many accounts had taken its mailbox once it had, and on which day. It is 0 for an account
  // that has taken none since the site began to count.
  std::int64_t takers = 0;
  Date taken_on;
  std::optional<Date> held_until;  // The last day on which its posts are held for flooding.
  bool is_members_guest = false;   // A member's invite let it in. Version 0.2.0 did not note that.

  // The first account on a mailbox waits for nothing.
  bool is_first_on_mailbox() const { return takers == 1; }
  // Any later one may be escaping a ban, until the day before this. The wait doubles with each.
  std::optional<Date> probation_end(const Context& context) const;

  void start_probation(Date today);
  void restart_voice(ReadTx& tx);
  void take_members_invite(ReadTx& tx);
  void take_mailbox(ReadTx& tx, std::int64_t takers_now);
};

// A new account's, which has a voice on every post.
Standing first_standing(ReadTx& tx);

std::string seal_standing(const Context& context, const crypto::AuthorKey& key,
                          const Standing& standing);
// Gives nothing for another account's key.
std::optional<Standing> open_standing(const Context& context, const crypto::AuthorKey& key,
                                      const std::string& sealed);

}  // namespace breakroom::accounts
