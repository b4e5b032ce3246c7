// All that renders pages, loaded once: templates, languages and the operator's own files.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/config/config.h"
#include "lib/base/phrases/phrases.h"

namespace ctemplate {
class TemplateCache;
}

namespace breakroom::web {

class Values;

struct TextSection {
  std::string heading;
  std::string html;
};

struct Language {
  Language(const Config& config, const std::string& name)
      : code(name), phrases(config.paths.share, name) {}

  std::string code;
  Phrases phrases;
  std::map<std::string, std::vector<TextSection>> site_texts;  // "about", "faq" and so on.
};

// The `view` cookie holds these: a language, then ".office" for office mode.
struct Preferences {
  const Language& language;
  bool is_office = false;
  bool is_canonical = true;  // A cookie that we would not set is not canonical.
};

struct Logo {
  const char* type = nullptr;
  std::string bytes;  // Empty if the operator has none.
};

class TemplateSet {
 public:
  explicit TemplateSet(const Config& config);
  ~TemplateSet();

  // Throws on a template or phrase that is missing or broken. It leaves memory behind, so a pool
  // has another process do it.
  void check() const;

  Preferences preferences(std::string_view cookie) const;
  const std::map<std::string, Language>& languages() const { return languages_; }
  const Logo& logo() const { return logo_; }
  const std::string& colours() const { return colours_; }  // The operator's CSS, if any.

  // Changes with anything that changes a page's bytes, the data aside.
  const std::string& fingerprint() const { return fingerprint_; }

  std::string expand(const Language& language, const std::string& file, const Values& values) const;

 private:
  using Parsed = std::unique_ptr<ctemplate::TemplateCache>;
  Parsed parse(const Language& language, const std::string& file) const;

  std::string default_language_;
  PhraseArgs settings_;
  std::map<std::string, Language> languages_;
  // Read at the start, so that an upgrade of the files does not reach a running worker.
  std::map<std::filesystem::path, std::string> sources_;
  // Parsed on first use: all of them would take 6 MB, and a worker needs few.
  mutable std::map<std::string, Parsed> parsed_;
  Logo logo_;
  std::string colours_;
  std::string fingerprint_;
};

}  // namespace breakroom::web
