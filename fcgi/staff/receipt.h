// Tells a member of staff what their act did, on the page that it leads to.
#pragma once

#include "fcgi/view/page.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::web {

inline constexpr PhraseKey kUndoButton = "mod.undo";
inline constexpr PhraseKey kSavedNotice = "done.saved";

// The form that takes an act back.
struct Undo {
  std::string action;
  std::vector<Form::Entry> fields;
  PhraseKey button = kUndoButton;
};

struct Receipt {
  std::string text;
  std::optional<Undo> undo;
};

// False for a program's request, which lacks the field `once` of our pages' forms.
bool wants_receipt(const Call& call);

// To `path`, a staff page, which shows the receipt to this account alone for half an hour. The
// address has only a random handle. A program is sent to `path` with the notice `plain`.
Reply redirect_with_receipt(const Call& call, const Staff& staff, const std::string& path,
                            const Receipt& receipt, std::optional<PhraseKey> plain = kSavedNotice);

// The first reads the receipt that the address names, if any. The second fills parts/receipt.html.
void load_receipt(Call& call, const Staff& staff);
void fill_receipt(const Call& call, const View& page);

}  // namespace breakroom::web
