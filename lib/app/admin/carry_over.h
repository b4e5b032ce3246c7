// What a restore carries over from a later state of the site, so that nothing comes back that
// members or staff have taken off it. It is read from a live database, and each backup stores it.
#pragma once

#include <map>

#include "lib/forum/erasures.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/report_notes.h"
#include "lib/site/counters.h"

namespace breakroom::carry_over {

// What a post says now.
struct Text {
  ThreadAddress address;  // Its quotes are written for this one.
  std::string title;
  std::string source;
  std::vector<std::string> poll;
  bool is_edited = false;
  reports::Notes notes;
  std::map<std::string, std::string> descriptions;
  int version = 1;  // An edit raises it, and a black out does not.
};

struct WaitingPost {
  Text text;
  bool is_held = false;
  bool has_failed = false;
  bool has_author = false;
};

// All of it is sorted by id, so its order tells nothing.
struct State {
  Time as_of;
  std::vector<erasures::Record> erasures;
  std::map<PostId, std::string> deleted_posts;  // Staff can still restore these. With the reason.
  std::vector<std::string> deleted_files;       // And these.
  std::map<PostId, Text> texts;                 // Of the rewritten posts that still exist.
  std::map<PendingId, WaitingPost> waiting_posts;
  std::map<ThreadId, std::vector<ThreadId>> earlier_ids;  // See posts::earlier_ids.
  counters::Counters counters;
};

State read(ReadTx& tx);
// Throws unless the database can be that of the site with these keys.
State read_live(const Context& live);

std::string to_text(const State& state);
// Throws if the text is damaged, or a later release's.
State from_text(const std::string& text);

// Returns false if the state cannot have grown out of this database, since it has had fewer posts
// or boards. That is a site that was started afresh under the same keys.
bool can_follow(ReadTx& tx, const State& state);

// How many things were changed.
struct Counts {
  int accounts = 0;
  int unlinked_posts = 0;
  int erased_posts = 0;
  int deleted_posts = 0;
  int rewritten_posts = 0;
  int erased_files = 0;
  int deleted_files = 0;
  int waiting_posts = 0;
};

// Both leave the files where they are, for the restore to put in their places. If stopped, they can
// be run again. `apply` does the first too, and this database then remembers the erasures.
void skip_used_ids(const Context& context, const State& state);
Counts apply(const Context& context, const State& state);

}  // namespace breakroom::carry_over
