// The table `site`, whose one row holds what is true of the whole site.
#pragma once

#include "lib/store/db/db.h"

namespace breakroom::site_state {

// A closed site shows nothing but the way in to those who are not signed in. Returns false if it
// was so already.
bool set_closed(db::Tx& tx, bool closed);

// A line at the top of every page. A change of it outdates all pages.
struct Notice {
  std::string text;
  std::string until;  // As 2026-01-31T09:30Z.
};

std::optional<Notice> find_notice(db::Tx& tx);
void set_notice(db::Tx& tx, const std::string& text, Time until);
// With `now`, only if its time is up. Returns false if there was nothing to remove.
bool remove_notice(db::Tx& tx, std::optional<Time> now);

// Stores the fingerprint of the release that renders the pages, and returns the one before it.
std::optional<std::string> exchange_release(db::Tx& tx, const std::string& fingerprint);

// Gives every page a new Last-Modified.
void outdate_all_pages(db::Tx& tx);

// It grows with each change of the blacklist.
std::int64_t blacklist_version(db::Tx& tx);
// After a restore: moves it past any that a running refresher can have seen.
void skip_blacklist_versions(db::Tx& tx);

// True for the day's first caller, on any host.
bool claim_daily_reindex(db::Tx& tx, Date today);

}  // namespace breakroom::site_state
