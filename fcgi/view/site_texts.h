// The site's own pages, logo and colours, which files in the operator's folder replace.
#pragma once

#include "fcgi/view/template_set.h"

namespace breakroom::web {

// Returns the HTML of a text in the markup of posts, whose quotes lead nowhere.
std::string render_site_text(const std::string& text);

// NAME.LANGUAGE.txt, or NAME.txt, or else the phrase `text.NAME`. Each is in the markup of posts,
// and a line that starts with "# " is a heading.
std::map<std::string, std::vector<TextSection>> load_site_texts(const std::filesystem::path& folder,
                                                                const Language& language,
                                                                const PhraseArgs& settings);

// Reads logo.svg or logo.png.
Logo load_logo(const std::filesystem::path& folder);

// Reads colours.css, if there is one.
std::string load_colours(const std::filesystem::path& folder, const Phrases& phrases);

}  // namespace breakroom::web
