#include "lib/base/config/options.h"

#include <boost/test/unit_test.hpp>
#include <fstream>

using namespace breakroom;

namespace {

using Defaults = std::map<std::string, std::string>;

struct AsToml {
  std::string operator()(const options::Number& number) const {
    return std::to_string(*number.value);
  }
  std::string operator()(const bool* flag) const { return *flag ? "true" : "false"; }
  std::string operator()(const auto* text) const { return '"' + std::string(*text) + '"'; }
};

// From rows such as | `site.name` | `"breakroom"` | What it does |.
Defaults defaults_in_manual() {
  Defaults defaults;
  std::ifstream manual(SOURCE_DIR "/docs/configuration.md");
  for (std::string line; std::getline(manual, line);) {
    const auto key_end = line.find("` | ");
    if (!line.starts_with("| `") || line.find('.') > key_end) continue;
    const std::string rest = line.substr(key_end + 4);
    defaults[line.substr(3, key_end - 3)] = rest.substr(0, rest.find(" | "));
  }
  return defaults;
}

// From lines such as #name = "breakroom", under [site].
Defaults defaults_in_example() {
  Defaults defaults;
  std::ifstream example(SOURCE_DIR "/lib/base/config/example.toml");
  std::string table;
  for (std::string line; std::getline(example, line);) {
    if (line.starts_with('[')) table = line.substr(1, line.find(']') - 1);
    if (const auto sign = line.find(" = "); line.starts_with('#') && sign != std::string::npos)
      defaults[table + "." + line.substr(1, sign - 1)] = line.substr(sign + 3);
  }
  return defaults;
}

}  // namespace

BOOST_AUTO_TEST_CASE(manual_and_example_have_every_key_with_its_default) {
  Config config;
  const options::Table table = options::table_of(config);
  Defaults manual = defaults_in_manual();
  Defaults example = defaults_in_example();
  BOOST_TEST(manual.size() == table.size());
  for (const auto& [key, option] : table) {
    BOOST_TEST_INFO_SCOPE(key);
    BOOST_TEST(manual.contains(key));
    if (key == "paths.share" || key == "paths.media_helper") continue;  // They follow the prefix.
    const std::string value = std::visit(AsToml(), option);
    BOOST_TEST(manual[key] == "`" + value + "`");
    BOOST_TEST(example[key] == value);
  }
}
