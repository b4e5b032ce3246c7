// The check before posting: what could give an author away, and is theirs to decide.
#pragma once

#include <array>

#include "lib/base/refusal/codes.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/reading.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {

struct PostCheck {
  bool reads_text = false;  // A program has to ask for this.
  std::string ip_address;   // Without it, the network is not checked.
  std::string consent;      // An earlier refusal gave it, and the author has accepted its findings.
  // What the form's page said of the board. Readers are "anyone", "members" or some domains.
  std::vector<std::string> readers;
  bool expects_poster_id = false;
};

// Refuses with every finding as a cause, unless the consent covers them all. So a consent does not
// pass a name that was typed after it was given. `agreements` is how many an edit would clear.
void check_before_posting(ReadTx& tx, const Member& author, const Board& board,
                          const posts::Content& content, const PostCheck& check,
                          int agreements = 0);

// The findings that can be taken out of a text for its author.
inline constexpr std::array kRemovable{Code::kMailHeader, Code::kLinkCode};

// A typed text without what one of those is about.
std::string without(Code finding, std::string_view typed);

}  // namespace breakroom::actions
