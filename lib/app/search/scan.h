// Finding the newest posts that match.
#pragma once

#include "lib/app/search/search.h"
#include "lib/forum/search/query.h"

namespace breakroom::search {

enum class Within { kPosts, kTitles };
enum class Grouping { kAll, kOneForEachThread };

// The index gives all matches before it can order them, which is slow for a common word. So a scan
// asks it for a few blocks of posts at a time, from the newest back, until it has enough.
class Scan {
 public:
  // From here on, what is asked of it must be done in two seconds, or it throws db::TimedOut.
  Scan(ReadTx& tx, const Query& query, const Scope& scope);

  // Leaves out that post and all newer ones. It does nothing and returns false if the post does not
  // show on the scope's boards.
  bool skip_past(const PostId& post);

  // Up to `count` posts that show, newest first.
  std::vector<PostId> newest(Within within, Grouping grouping, std::size_t count);

 private:
  // `words` and `blocks` are tsqueries.
  std::vector<PostId> fetch(const std::string& words, const std::string& blocks, Grouping grouping,
                            std::size_t count);

  ReadTx& tx_;
  const Query& query_;
  const Scope& scope_;
  std::chrono::steady_clock::time_point deadline_;
  std::string places_;  // A tsquery for the scope's boards or thread.
  std::optional<std::int64_t> below_;
};

// Drops repeats. With kOneForEachThread, only the first post of each thread stays.
std::vector<PostId> distinct(const std::vector<PostId>& ids, Grouping grouping);

}  // namespace breakroom::search
