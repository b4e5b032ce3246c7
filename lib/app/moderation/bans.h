// Bans and warnings: their review and appeal, and the steps that give one.
#pragma once

#include "lib/app/transaction.h"
#include "lib/prose/fields.h"

namespace breakroom::actions {

struct BanRequest {
  std::string reason;
  std::optional<int> days;  // Without it, for good.
  bool site_wide = false;
};

// With every other ban that was given for the same post. An appellant gets the answer.
void lift_ban(const Context& context, const Staff& staff, SanctionId id,
              std::string_view answer = "");
// Lifts those that were given for the post. Returns how many.
int lift_bans_for(const Context& context, const Staff& staff, const PostRef& post);
// False if it was turned down before.
bool deny_appeal(const Context& context, const Staff& staff, SanctionId id,
                 std::string_view answer = "");

void appeal(const Context& context, const Secret& pass, std::string_view text);

// As sanctions::sanctions_of. They then count as seen.
std::vector<sanctions::Sanction> read_own_sanctions(const Context& context,
                                                    const accounts::Account& account);

// Steps of other actions. The terms are checked before the author is looked up, so that a bad
// request tells nothing of the author.
std::string checked_reason(std::string_view reason, Need need);
sanctions::Terms warning_terms(const Context& context, std::string_view reason);
sanctions::Terms ban_terms(const Context& context, const Staff& staff, const BanRequest& request);
// A post earns one ban. If it has one, sterner terms replace those, and others return false.
bool ban(Transaction& tx, const Staff& staff, AccountId author, const sanctions::Offence& offence,
         const BanRequest& request);
bool is_sterner(const BanRequest& request, const sanctions::Sanction& ban);
int lift_bans_for(Transaction& tx, const Staff& staff, const PostId& post);
void sign_out_if_locked_out(Transaction& tx, AccountId account);

}  // namespace breakroom::actions
