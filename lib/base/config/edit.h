#pragma once

#include <string>
#include <variant>

namespace breakroom {

using SettingValue = std::variant<std::string, bool>;

// A config's text with `key`, such as "site.url", set. Comments and other keys stay as they are.
std::string with_setting(const std::string& toml, const std::string& key,
                         const SettingValue& value);

}  // namespace breakroom
