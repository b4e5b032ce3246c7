// How many codes a domain may be mailed in an hour, so that nobody can flood a company through us.
// A code that is entered gives back several, so a crowd of real colleagues makes its own room.
//
// Senders fall into at most a hundred shares by their IP address, which is not stored. Each share
// has a small reserve for when the domain's allowance is spent, and alone gets what its own codes
// give back. So whoever asks for made-up addresses locks out only their own share.
#pragma once

#include "lib/people/mail/address.h"
#include "lib/store/transaction.h"

namespace breakroom::companies {

// Refuses if there is no room. The domain must be listed.
void spend_mail(WriteTx& tx, const Domain& domain, const std::string& ip_address);

// Credits a code that was entered. If it `counts` for nothing, the same statements run.
void give_back_mails(WriteTx& tx, const Domain& domain, const std::string& ip_address, bool counts);

// Lists the domains for which some senders are being refused.
std::vector<std::string> domains_at_mail_limit(const Config& config, ReadTx& tx, Time now);

void expire_mail_allowances(WriteTx& tx, Time now);

}  // namespace breakroom::companies
