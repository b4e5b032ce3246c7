#include "lib/store/crypto/keys.h"

#include <boost/test/unit_test.hpp>

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/password.h"
#include "lib/store/crypto/random.h"

using namespace breakroom;
using crypto::Keys;

BOOST_AUTO_TEST_CASE(sealed_text_opens_only_whole_for_its_purpose_and_with_its_key) {
  const Keys keys = Keys::generate();
  const crypto::Sealed sealed = keys.seal("address", "ann@acme.example");
  BOOST_TEST(keys.open("address", sealed) == "ann@acme.example");
  BOOST_CHECK_THROW(keys.open("outbox", sealed), std::exception);
  BOOST_CHECK_THROW(Keys::generate().open("address", sealed), std::exception);
  for (std::size_t index = 0; index < sealed.hex.size(); ++index) {
    crypto::Sealed changed = sealed;
    changed.hex[index] = changed.hex[index] == '0' ? '1' : '0';
    BOOST_CHECK_THROW(keys.open("address", changed), std::exception);
    BOOST_CHECK_THROW(keys.open("address", {1, sealed.hex.substr(0, index)}), std::exception);
  }
}

BOOST_AUTO_TEST_CASE(sealed_address_shows_neither_its_length_nor_its_twin) {
  const Keys keys = Keys::generate();
  BOOST_TEST(keys.seal("address", "a@b.example").hex != keys.seal("address", "a@b.example").hex);
  BOOST_TEST(keys.seal("address", "a@b.example").hex.size() ==
             keys.seal("address", "firstname.lastname@a-long-company.example").hex.size());
}

BOOST_AUTO_TEST_CASE(hash_depends_on_key_and_purpose) {
  const Keys keys = Keys::generate();
  BOOST_TEST(keys.hash("ab", "c") == keys.hash("ab", "c"));
  BOOST_TEST(keys.hash("ab", "c") != keys.hash("a", "bc"));
  BOOST_TEST(keys.hash("ab", "c") != Keys::generate().hash("ab", "c"));
}

BOOST_AUTO_TEST_CASE(key_file_is_made_once_and_followed_through_a_rotation) {
  const auto path = std::filesystem::temp_directory_path() / crypto::random_name(12) / "keys.toml";
  std::filesystem::create_directory(path.parent_path());
  BOOST_TEST(crypto::create_key_file(path));
  crypto::KeyFile file(path);
  const crypto::Sealed old = file.keys().seal("address", "old");
  const std::string hash = file.keys().hash("login", "x");
  BOOST_TEST(!crypto::create_key_file(path));

  crypto::add_key_to_file(path);
  BOOST_TEST(file.keys().seal("address", "new").key_id == 2);
  BOOST_TEST(file.keys().open("address", old) == "old");
  BOOST_TEST(file.keys().hash("login", "x") == hash);
  std::filesystem::remove_all(path.parent_path());
}

BOOST_AUTO_TEST_CASE(read_that_fails_is_not_taken_for_the_end_of_the_file) {
  const auto folder = std::filesystem::temp_directory_path();
  BOOST_CHECK_THROW(Keys::load(folder), std::system_error);
  BOOST_CHECK_THROW(crypto::sha256_of_file(folder), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(password_is_the_same_from_any_keyboard_but_not_in_any_case) {
  const std::string salt = crypto::new_salt();
  const auto stretched = [&](const char* password) {
    return crypto::stretch_password(Secret(password), salt).reveal();
  };
  BOOST_TEST((stretched("caf\u00e9 au lait") == stretched("cafe\u0301 au lait ")));
  BOOST_TEST((stretched("caf\u00e9 au lait") != stretched("Caf\u00e9 au lait")));
}
