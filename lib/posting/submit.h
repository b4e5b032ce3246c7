// From a member's form to a post.
#pragma once

#include <vector>

#include "lib/accounts/account.h"
#include "lib/boards/board.h"
#include "lib/media/upload.h"

namespace breakroom::posting {

inline constexpr int kMaxText = 10'000;
inline constexpr int kMaxTitle = 120;
inline constexpr int kMaxQuotes = 50;

struct Draft {
  std::optional<int> thread;  // Without it, a new thread.
  std::string title;
  std::string text;
  std::string poll;  // One option a line.
  bool sage = false;
  bool badge = false;
  bool as_opener = false;
  bool as_staff = false;  // The caller has checked this one.
  bool spoiler = false;
  bool mute = false;
  std::int64_t delay_window = 0;  // Publish at a random time within so many seconds.
  std::string client;             // Stored only where the law obliges the operator to.
};

// The source that is stored for typed text, or "" if it draws nothing.
std::string checked_source(std::string_view typed);

// Returns the post, or nothing if it is delayed or held for review. The same form again within ten
// minutes gives the same answer and no second post. With uploads it is slow.
std::optional<PostKey> submit(const Site& site, const accounts::Account& account,
                              const boards::Board& board, const Draft& draft,
                              std::vector<media::Upload>& uploads);

}  // namespace breakroom::posting
