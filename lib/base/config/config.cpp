#include "lib/base/config/config.h"

#include <toml++/toml.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <stdexcept>

#include "lib/base/config/options.h"
#include "lib/base/config/places.h"
#include "lib/base/config/removed.h"
#include "lib/base/files/files.h"

namespace breakroom {
namespace {

std::string place_of(const toml::source_region& where) {
  return *where.path + ", line " + std::to_string(where.begin.line) + ": ";
}

[[noreturn]] void fail(const toml::source_region& where, const std::string& cause) {
  throw std::runtime_error(place_of(where) + cause);
}

// Stores one value in its option.
struct Assign {
  const std::string& key;
  const toml::node& node;
  const files::Path& folder;

  void operator()(const options::Number& number) const {
    const auto* value = node.as_integer();
    if (value == nullptr || value->get() < number.least || value->get() > number.most) {
      fail(node.source(), key + " must be a whole number from " + std::to_string(number.least) +
                              " to " + std::to_string(number.most) + ", without quotes");
    }
    *number.value = value->get();
  }

  void operator()(bool* flag) const {
    if (!node.is_boolean()) fail(node.source(), key + " must be true or false, without quotes");
    *flag = node.as_boolean()->get();
  }

  void operator()(std::string* text) const {
    if (!node.is_string()) fail(node.source(), key + " must be text in quotes");
    *text = node.as_string()->get();
    if (key != "mail.password") boost::trim(*text);
    // A setting's text goes into mail headers and C strings.
    if (text->find_first_of(std::string_view("\0\r\n", 3)) != std::string::npos) {
      fail(node.source(), key + " must be one line of text");
    }
  }

  void operator()(files::Path* path) const {
    std::string text;
    (*this)(&text);
    if (text.empty() && key != "mail.directory") fail(node.source(), key + " must not be empty");
    if (text.starts_with('~')) fail(node.source(), key + " must be spelt out, without ~");
    while (text.size() > 1 && text.ends_with('/')) text.pop_back();
    *path = text.empty() ? files::Path() : folder / text;
  }
};

// Each default passes, so a key that fails has a line.
void check_forms(Config& config, const toml::table& root) {
  const auto require = [&](bool holds, const std::string& key, const char* rule) {
    if (!holds) fail(root.at_path(key).node()->source(), key + " must " + rule);
  };
  require(!config.site.name.empty(), "site.name", "not be empty");
  // The URL must be spelt as a browser writes it in Origin.
  std::string& url = config.site.url;
  boost::to_lower(url);
  while (url.ends_with('/')) url.pop_back();
  require(url.starts_with("https://") || url.starts_with("http://"), "site.url",
          "start with https:// or http://");
  const std::string_view host = std::string_view(url).substr(url.find("//") + 2);
  require(host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:[]") == std::string::npos,
          "site.url", "end with the host's name, in its ASCII spelling");
  boost::to_lower(config.site.language);

  const std::string relay = boost::to_lower_copy(config.mail.relay);
  require(!relay.empty() && (relay.find("://") == std::string::npos ||
                             relay.starts_with("smtp://") || relay.starts_with("smtps://")),
          "mail.relay", "be like smtp://HOST:PORT or smtps://HOST");
  require(relay.find('@') == std::string::npos, "mail.relay",
          "not hold the login: that goes in mail.username and mail.password");
  const std::string& from = config.mail.from;
  require(std::ranges::count(from, '@') == 1 && from.find_first_of("<> ,") == std::string::npos,
          "mail.from", "be a bare address, such as no-reply@example.org");
}

}  // namespace

Config parse_config(std::string_view toml, const files::Path& path) {
  if (toml.substr(0, 4).find('\0') != std::string_view::npos) {
    throw std::runtime_error(path.string() + " is not UTF-8: save it in that encoding");
  }
  toml::table root;
  try {
    root = toml::parse(toml, path.string());
  } catch (const toml::parse_error& error) {
    fail(error.source(), std::string(error.description()));
  }

  Config config;
  const Places places = installed_places();
  config.paths.share = places.share;
  config.paths.media_helper = places.libexec / "breakroom-media";
  const options::Table known = options::table_of(config);
  const files::Path folder = std::filesystem::absolute(path).parent_path();
  for (const auto& [table_name, table] : root) {
    if (!table.is_table()) {
      const std::string key(table_name);
      fail(table.source(), key + " is outside a [table]" + hint_for(key, known));
    }
    for (const auto& [name, node] : *table.as_table()) {
      const std::string key = std::string(table_name) + "." + std::string(name);
      if (key == kRemovedKey) continue;
      const auto option = known.find(key);
      if (option == known.end()) fail(node.source(), "unknown key " + key + hint_for(key, known));
      std::visit(Assign{key, node, folder}, option->second);
    }
  }
  check_forms(config, root);
  if (const toml::node* removed = root.at_path(kRemovedKey).node()) {
    throw RemovedKey(place_of(removed->source()) + kRemovedKey +
                     " is gone, since backups are always encrypted. Run `breakroom migrate` as "
                     "root, which takes it out");
  }
  return config;
}

Config load_config(const files::Path& path) {
  if (std::error_code unreadable; std::filesystem::is_directory(path, unreadable)) {
    throw std::runtime_error(path.string() + " is a folder, not the config file");
  }
  return parse_config(files::read(path), path);
}

}  // namespace breakroom
