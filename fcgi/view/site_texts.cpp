#include "fcgi/view/site_texts.h"

#include <sstream>

#include "lib/base/files/files.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/table.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

namespace fs = std::filesystem;

std::string read_small(const fs::path& path) {
  if (fs::file_size(path) > 1 << 20) throw std::runtime_error(path.string() + " is over 1 MB");
  return files::read(path);
}

std::string read_text(const fs::path& path, const Phrases& phrases) {
  try {
    return text::from_file(read_small(path));
  } catch (const Refusal& refusal) {
    throw std::runtime_error(path.string() + ": " + phrases.say(refusal));
  }
}

std::string source_of(const fs::path& folder, const std::string& name, const Language& language,
                      const PhraseArgs& settings) {
  for (const fs::path& path :
       {folder / (name + "." + language.code + ".txt"), folder / (name + ".txt")}) {
    if (fs::exists(path)) return read_text(path, language.phrases);
  }
  return language.phrases.look_up("text." + name, settings);
}

std::vector<TextSection> sections_of(const std::string& source) {
  std::vector<TextSection> sections(1);
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("# ")) {
      sections.push_back({text::trim(line.substr(2))});
    } else {
      sections.back().html += line + '\n';
    }
  }
  for (TextSection& section : sections) {
    section.html = render_site_text(section.html);
    section.html.shrink_to_fit();
  }
  return sections;
}

}  // namespace

std::string render_site_text(const std::string& text) {
  return markup::render(markup::to_source(text), [](const markup::Quote&) { return ""; });
}

std::map<std::string, std::vector<TextSection>> load_site_texts(const fs::path& folder,
                                                                const Language& language,
                                                                const PhraseArgs& settings) {
  std::map<std::string, std::vector<TextSection>> texts;
  for (const char* name : {"welcome", "about", "faq", "rules", "terms", "privacy", "contacts"}) {
    texts[name] = sections_of(source_of(folder, name, language, settings));
  }
  return texts;
}

Logo load_logo(const fs::path& folder) {
  if (fs::exists(folder / "logo.svg")) return {"image/svg+xml", read_small(folder / "logo.svg")};
  if (fs::exists(folder / "logo.png")) return {"image/png", read_small(folder / "logo.png")};
  return {};
}

std::string load_colours(const fs::path& folder, const Phrases& phrases) {
  return fs::exists(folder / "colours.css") ? read_text(folder / "colours.css", phrases) : "";
}

}  // namespace breakroom::web
