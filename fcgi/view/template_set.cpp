#include "fcgi/view/template_set.h"

#include <ctemplate/template.h>

#include <set>

#include "fcgi/account/export.h"
#include "fcgi/view/site_texts.h"
#include "fcgi/view/values.h"
#include "lib/app/posting/posting.h"
#include "lib/base/files/files.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

namespace fs = std::filesystem;

constexpr auto kStrip = ctemplate::STRIP_WHITESPACE;

// A whole page, a feed, and a piece of a page.
const std::set<fs::path> kExtensions{".html", ".xml", ".part"};

// What any phrase in a template or a site text may mention.
PhraseArgs settings_of(const Config& c) {
  return {{"site", c.site.name},
          {"url", c.site.url},
          {"max_text", actions::kMaxText},
          {"export_megabytes", kExportMegabytes},
          {"max_files", media::kMaxFiles},
          {"picture_megabytes", c.media.picture_megabytes},
          {"video_megabytes", c.media.video_megabytes},
          {"video_seconds", c.media.video_seconds},
          {"proof_days", c.accounts.proof_days},
          {"recovery_days", c.accounts.recovery_days},
          {"invite_quota", c.accounts.invite_quota},
          {"badge_members", c.accounts.badge_members},
          {"link_days", c.privacy.authorship_days},
          {"client_days", c.retention.client_days},
          {"address_days", c.retention.address_days},
          {"authorship_days", c.retention.authorship_days}};
}

// A brace in the site's name must not open a marker.
std::string as_template_text(const std::string& phrase) {
  std::string text;
  for (const char byte : ctemplate::xml_escape(phrase))
    text += byte == '{' ? "&#123;" : std::string(1, byte);
  return text;
}

// Joins a template's parts and phrases into one text, so that its one AUTOESCAPE pragma covers all.
// [[>name]] is parts/name.html, [[>]] is `content`, and [[table.name]] is a phrase.
struct Assembler {
  const std::map<fs::path, std::string>& sources;
  const Phrases& phrases;
  const PhraseArgs& settings;

  std::string assemble(const fs::path& file, const std::string& content = "") const {
    if (!sources.contains(file)) throw std::runtime_error("no template " + file.string());
    const std::string& source = sources.at(file);
    std::string text;
    std::size_t done = 0;
    for (auto open = source.find("[["); open != std::string::npos; open = source.find("[[", done)) {
      const auto close = source.find("]]", open);
      if (close == std::string::npos) throw std::runtime_error("open [[ in " + file.string());
      const std::string name = source.substr(open + 2, close - open - 2);
      text.append(source, done, open - done);
      text += name == ">"             ? content
              : name.starts_with('>') ? assemble("parts/" + name.substr(1) + ".html")
                                      : as_template_text(phrases.look_up(name, settings));
      done = close + 2;
    }
    return text.append(source, done);
  }

  std::string whole(const fs::path& file) const {
    std::string text = file.extension() == ".html" ? assemble("parts/layout.html", assemble(file))
                                                   : assemble(file);
    if (!text.starts_with("{{%AUTOESCAPE"))
      throw std::runtime_error(file.string() + " escapes nothing");
    return text;
  }
};

std::set<fs::path> files_under(const fs::path& folder) {
  std::set<fs::path> paths;
  if (!fs::exists(folder)) return paths;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.insert(entry.path().lexically_relative(folder));
  }
  return paths;
}

std::string fingerprint_of(const Config& config) {
  std::string all = crypto::sha256_of_file("/proc/self/exe") + config.site.language +
                    std::to_string(config.site.allow_search_engines);
  for (const auto& [name, value] : settings_of(config)) all += name + to_string(value);
  for (const fs::path& folder :
       {config.paths.share / "templates", config.paths.share / "static", config.paths.site}) {
    for (const fs::path& file : files_under(folder))
      all += file.string() + crypto::sha256_of_file(folder / file);
  }
  return crypto::sha256(all).substr(0, 10);
}

}  // namespace

TemplateSet::TemplateSet(const Config& config)
    : default_language_(config.site.language),
      settings_(settings_of(config)),
      logo_(load_logo(config.paths.site)),
      fingerprint_(fingerprint_of(config)) {
  const fs::path folder = config.paths.share / "templates";
  for (const fs::path& file : files_under(folder)) {
    if (kExtensions.contains(file.extension())) sources_[file] = files::read(folder / file);
  }
  const Phrases english(config.paths.share, "en");
  colours_ = load_colours(config.paths.site, english);
  for (const fs::path& phrase_file : files_under(folder / "lang")) {
    if (phrase_file.extension() != ".toml") continue;
    const std::string code = phrase_file.stem();
    Language& language = languages_.try_emplace(code, config, code).first->second;
    language.phrases.require_all_of(english);
    language.site_texts = load_site_texts(config.paths.site, language, settings_);
  }
  if (!languages_.contains(default_language_)) {
    throw std::runtime_error("site.language: there is no " +
                             (folder / "lang" / default_language_).string() + ".toml");
  }
}

TemplateSet::~TemplateSet() = default;

void TemplateSet::check() const {
  for (const auto& [code, language] : languages_) {
    for (const auto& [file, source] : sources_) {
      if (*file.begin() != "parts") parse(language, file);
    }
  }
}

TemplateSet::Parsed TemplateSet::parse(const Language& language, const std::string& file) const {
  auto parsed = std::make_unique<ctemplate::TemplateCache>();
  const std::string text = Assembler{sources_, language.phrases, settings_}.whole(file);
  if (!parsed->StringToTemplateCache(file, text, kStrip))
    throw std::runtime_error("broken template " + file);
  parsed->Freeze();
  return parsed;
}

Preferences TemplateSet::preferences(std::string_view cookie) const {
  constexpr std::string_view kOffice = ".office";
  const bool is_office = cookie.ends_with(kOffice);
  const auto chosen = languages_.find(
      std::string(cookie.substr(0, cookie.size() - (is_office ? kOffice.size() : 0))));
  if (chosen != languages_.end()) return {chosen->second, is_office};
  return {languages_.at(default_language_), is_office, cookie.empty()};
}

std::string TemplateSet::expand(const Language& language, const std::string& file,
                                const Values& values) const {
  Parsed& parsed = parsed_[language.code + "/" + file];
  if (!parsed) parsed = parse(language, file);
  std::string text;
  if (!parsed->ExpandNoLoad(file, kStrip, &values, nullptr, &text))
    throw std::runtime_error("cannot expand " + file);
  return text;
}

}  // namespace breakroom::web
