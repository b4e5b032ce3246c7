#pragma once

#include "fcgi/view/page.h"

namespace breakroom::web {

// Fills parts/qr_code.html.
void fill_qr_code(const View& view, const std::string& text);

}  // namespace breakroom::web
