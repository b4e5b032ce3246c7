// How the rest of the program performs an act of staff. acting.h says how to write one.
#pragma once

#include "lib/app/consent.h"
#include "lib/forum/posts/ids.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::acts {

class Acting;
struct Property;

struct Act {
  std::string_view name;  // The last word of its form's path, a dot, and the form's field `act`.
  void (*run)(Acting&);
  bool is_slow = false;
};

// The build finds each definition of these two kinds under lib/app.
#define BREAKROOM_ACT(name) extern const Act name;
#define BREAKROOM_PROPERTY(name) extern const Property name;
#include "acts.inc"
#undef BREAKROOM_ACT
#undef BREAKROOM_PROPERTY

// The act "FORM." takes any value that no other act of its form has.
const Act& find_act(const std::string& form, const std::string& value);

struct Outcome {
  bool has_changed = false;
  Sentences said;
  std::optional<PostRef> post;  // Where its first post is now, while that thread exists.
  std::string inverse;  // For `undo`. It is empty if there is none, and no sender may alter it.
  PhraseKey undo_button = PhraseKey("mod.undo");
};

// Each does all of its work or none. It throws NeedsConsent before a loss, and refuses with
// `changed_meanwhile` to overwrite what its sender has not seen.
Outcome perform(const Context& context, const Staff& staff, const Act& act, const Fields& fields);
Outcome undo(const Context& context, const Staff& staff, const std::string& inverse,
             const Fields& fields);

// What a property belongs to. It is locked in this order.
struct Subject {
  std::vector<BoardId> boards;
  std::optional<PostId> post;
  std::string item;
};

// Fills a form's field `seen` with what the property was in the transaction that read the page.
std::string seen(ReadTx& tx, const Property& property, const Subject& subject);

inline constexpr int kMaxPostsAtOnce = 1000;
std::vector<PostRef> chosen_posts(const Fields& fields);
// The field `board`, or nothing for the whole site.
std::optional<BoardName> chosen_board(const Fields& fields);
// The fields of the form of a board's settings.
std::vector<Fields::Entry> fields_of(const boards::Settings& settings);

}  // namespace breakroom::acts
