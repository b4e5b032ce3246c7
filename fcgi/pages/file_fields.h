// The fields that a post's form has for each of its files. Their names end in the file's number,
// from 1, and for one page of a document in that page's: cover2, or cover2_5.
#pragma once

#include <array>

#include "fcgi/http/form.h"
#include "lib/base/convert/retouch.h"

namespace breakroom::web {

inline constexpr std::array kMargins{"left", "top", "right", "bottom"};

// Page 0 is the whole file.
std::string field_of_file(const char* name, int number, int page = 0);

void erase_fields_of_file(Form& form, int number);

// The crop that the fields of the margins give.
convert::Area crop_by_margins(const Form& form, int number, int page);

// Returns one for each of the files with these numbers. A cover under a wrong name must not let a
// picture out bare, so it refuses a field that names no file among them.
std::vector<convert::FileRetouch> retouches_of(const Form& form, const std::vector<int>& numbers);

}  // namespace breakroom::web
