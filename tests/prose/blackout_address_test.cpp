#include "lib/prose/blackout/address.h"

#include <array>
#include <boost/test/unit_test.hpp>
#include <vector>

BOOST_AUTO_TEST_CASE(owner_is_found_as_people_write_their_name) {
  for (const auto& [address, text, found] : std::vector<std::array<std::string, 3>>{
           {"anna.berg@acme.example", "Mail ANNA.BERG@acme.example!", "ANNA.BERG@acme.example"},
           {"anna.berg@acme.example", "anna.berg+x@acme.example", "anna.berg"},
           {"anna.berg@acme.example", "Berg, Anna", "Berg, Anna"},
           {"anna.berg@acme.example", "thanks, anna", "anna"},
           {"anna.berg@acme.example", "Berg's desk", "Berg"},
           {"anna.berg@acme.example", "I am annaberg there", "annaberg"},
           {"anna.berg@acme.example", "An iceberg in Havanna, at Acme", ""},
           {"aberg2@acme.example", "Signed A. Berg", "A. Berg"},
           {"aberg2@acme.example", "Anna Berg", "Anna Berg"},
           {"annaberg@acme.example", "Anna Berg", "Anna Berg"},
           {"j_mueller@acme.example", "Frau Müller", "Müller"},
           {"yuri.petrov@acme.example", "Это Юрий", "Юрий"},
           {"yuri.petrov@acme.example", "Спросите Петрова", "Петрова"},
           {"will.may@acme.example", "It will pass, and may not", ""},
           {"will.may@acme.example", "Ask Will May", "Will May"},
           {"li@acme.example", "a list, li", ""},
           {"li@acme.example", "to li@acme.example", "li@acme.example"},
           {"anna.berg@acme.example", "Berg, BERG and anna.berg@acme.example. Yours, Anna",
            "anna.berg@acme.example|Berg|Anna"},
           {"anna.berg@acme.example", "x.example/?u=anna.berg%40acme.example",
            "anna.berg@acme.example"},
           {"yuri.petrov@acme.example", "x.example/%D0%AE%D1%80%D0%B8%D0%B9", "Юрий"},
           {"12345@acme.example", "", ""}}) {
    std::string all;
    for (const std::string& name : breakroom::blackout::find_owner(text, address))
      all.append(all.empty() ? "" : "|").append(name);
    BOOST_TEST(all == found, text);
  }
}
