// Bans and warnings: their review and appeal, and the steps that give one.
#pragma once

#include "lib/actions/transaction.h"

namespace breakroom::actions {

struct BanRequest {
  std::string reason;
  std::optional<int> days;  // Without it, for good.
  bool site_wide = false;
};

void lift_ban(const Context& context, const Staff& staff, SanctionId id);
// Lifts those that were given for the post. Returns how many.
int lift_bans_for(const Context& context, const Staff& staff, const PostRef& post);
void deny_appeal(const Context& context, const Staff& staff, SanctionId id);

void appeal(const Context& context, const Secret& pass, std::string_view text);

// Those in force, newest first. They then count as seen.
std::vector<sanctions::Sanction> read_own_sanctions(const Context& context,
                                                    const accounts::Account& account);

// Steps of other actions. The terms are checked before the author is looked up, so that a bad
// request tells nothing of the author.
sanctions::Terms warning_terms(const Context& context, std::string_view reason);
sanctions::Terms ban_terms(const Context& context, const Staff& staff, const BanRequest& request);
void ban(Transaction& tx, const Staff& staff, AccountId author, const sanctions::Offence& offence,
         const sanctions::Terms& terms);
void sign_out_if_locked_out(Transaction& tx, AccountId account);

}  // namespace breakroom::actions
