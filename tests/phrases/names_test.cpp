// The compiler checks each phrase that the code spells out. These are the ones that it composes.
#include <boost/test/unit_test.hpp>

#include "lib/base/phrases/phrases.h"
#include "lib/moderation/reports.h"
#include "lib/prose/fields.h"

using namespace breakroom;

namespace {

template <class Enum>
std::string unworded(const std::string& table) {
  const Phrases english(SOURCE_DIR, "en");
  std::string names;
  for (const std::string& name : names_of<Enum>()) names += english.has(table + name) ? "" : name;
  return names;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_refusal_field_reason_and_logged_act_has_its_phrase) {
  BOOST_TEST(unworded<Code>("refusal.") == "");
  BOOST_TEST(unworded<Field>("field.") == "");
  BOOST_TEST(unworded<reports::Reason>("reason.") == "");
  BOOST_TEST(unworded<Act>("act.") == "delete_and_ban", "it is logged as a ban and a deletion");
}

BOOST_AUTO_TEST_CASE(value_and_its_name_lead_to_each_other) {
  BOOST_TEST(name_of(Code::kNotUtf8) == "not_utf8");
  BOOST_TEST(name_of(Code::kWrongTotp) == "wrong_totp");
  BOOST_TEST(name_of(Act::kKeepAndMute) == "keep_and_mute");
  BOOST_TEST(name_of(Act::kResetTotp) == "reset_totp");
  BOOST_TEST((enum_named<Act>("keep") == Act::kKeep));
  for (const char* other : {"", "kKeep", "Keep", "keep "}) BOOST_TEST(!enum_named<Act>(other));
}
