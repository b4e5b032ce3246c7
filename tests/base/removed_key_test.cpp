#include <boost/test/unit_test.hpp>

#include "lib/base/config/config.h"
#include "lib/base/config/removed.h"

BOOST_AUTO_TEST_SUITE(removed_key)

BOOST_AUTO_TEST_CASE(key_goes_in_any_spelling_and_all_else_stays) {
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {"[backup]\nencrypt = true # on\nkeep_days = 3\n", "[backup]\nkeep_days = 3\n"},
           {"\uFEFFbackup.encrypt = false\r\n# mine\r\n", "\uFEFF# mine\r\n"},
           {"[backup]\n'encrypt' = true", "[backup]\n"},
           {"backup = { encrypt = true, keep_days = 3 }\n", "backup = { keep_days = 3 }\n"},
           {"backup = { directory = 'a,b', encrypt = true }\n", "backup = { directory = 'a,b' }\n"},
           {"backup = { encrypt = true }\n", ""},
           {"[backup]\n#encrypt = false\nencrypt = true\n", "[backup]\n"}}) {
    BOOST_CHECK_THROW(breakroom::parse_config(before, "site.toml"), breakroom::RemovedKey);
    BOOST_TEST(breakroom::without_removed_key(before) == after);
    BOOST_CHECK_NO_THROW(breakroom::parse_config(after, "site.toml"));
  }
}

BOOST_AUTO_TEST_CASE(config_without_the_key_is_left_alone) {
  for (const std::string text : {"[backup]\n#encrypt = false\n", "[backup\nencrypt = true\n",
                                 "site.name = '''\n[backup]\nencrypt = true\n'''\n"})
    BOOST_TEST(breakroom::without_removed_key(text) == text);
}

BOOST_AUTO_TEST_SUITE_END()
