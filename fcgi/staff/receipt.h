// Tells a member of staff what their act did, on the page that it leads to.
#pragma once

#include "fcgi/view/page.h"
#include "lib/access/moderating.h"

namespace breakroom::web {

// The form that takes an act back.
struct Undo {
  std::string action;
  std::vector<Form::Entry> fields;
  PhraseKey button = "mod.undo";
};

struct Receipt {
  std::string text;
  std::optional<Undo> undo;
};

// To `path`, a staff page, which shows the receipt to this account alone for half an hour. The
// address has only a random handle. A program's request, which lacks the field `once`, gets no
// receipt: it is sent to `path` with the notice `plain`.
Reply redirect_with_receipt(const Visit& visit, const Staff& staff, const std::string& path,
                            const Receipt& receipt, std::optional<PhraseKey> plain = "done.saved");

// The first reads the receipt that the address names, if any. The second fills parts/receipt.html.
void load_receipt(Visit& visit, const Staff& staff);
void fill_receipt(const Visit& visit, const View& page);

}  // namespace breakroom::web
