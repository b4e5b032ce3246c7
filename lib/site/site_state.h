// The table `site`, whose one row holds what is true of the whole site.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::site_state {

// A closed site shows nothing but the way in to those who are not signed in.
bool is_closed(ReadTx& tx);
void set_closed(WriteTx& tx, bool closed);
inline constexpr int kMostNoticeHours = 90 * 24;

// A line at the top of every page.
struct Notice {
  std::string text;
  std::string until;  // A time such as 2026-01-31T09:30Z.
};

std::optional<Notice> find_notice(ReadTx& tx);
void set_notice(WriteTx& tx, const std::string& text, Time until);
bool remove_notice(WriteTx& tx);  // Returns false if there was none.
// The refresher calls this. Pages ignore the clock, or one date could stand for two of them.
void expire_notice(const Context& context);

// How to reach whoever runs the site. It is empty until an admin gives one.
std::string contact(ReadTx& tx);
void set_contact(WriteTx& tx, const std::string& text);

// Stores the fingerprint of the release that renders the pages, and returns the one before it.
std::optional<std::string> exchange_release(WriteTx& tx, const std::string& fingerprint);

// Gives every page a new Last-Modified. Triggers do so for each change of the data that needs it.
void outdate_all_pages(WriteTx& tx);

// The version grows with each change of the blacklist.
std::int64_t blacklist_version(ReadTx& tx);
// After a restore: moves it, and that of the sanctions, past any that a running refresher can have
// seen.
void skip_blacklist_versions(WriteTx& tx);

// Returns true for the day's first caller, on any host.
bool claim_daily_reindex(WriteTx& tx, Date today);

}  // namespace breakroom::site_state
