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

BOOST_AUTO_TEST_CASE(each_refusal_field_and_reason_has_its_phrase) {
  BOOST_TEST(unworded<Code>("refusal.") == "");
  BOOST_TEST(unworded<Field>("field.") == "");
  BOOST_TEST(unworded<reports::Reason>("reason.") == "");
}

BOOST_AUTO_TEST_CASE(value_and_its_name_lead_to_each_other) {
  BOOST_TEST(name_of(Code::kNotUtf8) == "not_utf8");
  BOOST_TEST(name_of(Code::kWrongTotp) == "wrong_totp");
  BOOST_TEST(name_of(reports::Reason::kPrivatePerson) == "private_person");
  BOOST_TEST((enum_named<reports::Reason>("spam") == reports::Reason::kSpam));
  for (const char* other : {"", "kSpam", "Spam", "spam "})
    BOOST_TEST(!enum_named<reports::Reason>(other));
}
