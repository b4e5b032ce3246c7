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
           {"soconnor@acme.example", "Ask Sean O'Connor", "Sean O'Connor"},
           {"sean.oconnor@acme.example", "O’Connor's desk", "O’Connor"},
           {"kwilliams@acme.example", "Kate M. Williams", "Kate M. Williams"},
           {"kmwilliams@acme.example", "by Kate Mary Williams", "Kate Mary Williams"},
           {"avanderberg@acme.example", "I am Anna van der Berg", "Anna van der Berg"},
           {"asmithjones@acme.example", "Ann Smith-Jones", "Ann Smith-Jones"},
           {"jsmith@acme.example", "Smith here", "Smith"},
           {"smithj@acme.example", "Ask Smith", "Smith"},
           {"bjones@acme.example", "Ones and zeros, and a smith", ""},
           {"dprice@acme.example", "Price is all. The price rose", ""},
           {"anna.petrova@acme.example", "дали Анне Петровой", "Анне Петровой"},
           {"apetrova@acme.example", "у Петровой", "Петровой"},
           {"julia.belskaya@acme.example", "с Юлией, про Бельскую", "Юлией|Бельскую"},
           {"alexander.orlov@acme.example", "Александру и орлову", "Александру|орлову"},
           {"pavel.sidorov@acme.example", "у Павла", "Павла"},
           {"sergey.lim@acme.example", "Сергею", "Сергею"},
           {"vera.kotova@acme.example", "я не верю, и вера ушла", ""},
           {"mark.evans@acme.example", "They lied.\n\nMark", "Mark"},
           {"mark.evans@acme.example", "That is all. Thanks, mark", "mark"},
           {"mark.evans@acme.example", "They told Mark to go", "Mark"},
           {"mark.evans@acme.example", "Mark my words. Please Mark Your Calendars, a mark", ""},
           {"jo.li@acme.example", "Bye\n- Jo", "Jo"},
           {"jan.novak@acme.example", "Jan-Mar, 5 Jan, Jan 2027, in Jan, Dec and Jan. Jan was slow",
            ""},
           {"jan.novak@acme.example", "Ian left", ""},
           {"jan.novak@acme.example", "Go and ask Jan about it", "Jan"},
           {"jan.novak@acme.example", "Regards,\nJan", "Jan"},
           {"bjones@acme.example", "x.example/u/1%7Cbjones%40acme.example%7C",
            "bjones@acme.example"},
           {"ab123@acme.example", "x.example/ab123%2540acme%2Eexample", "ab123@acme.example"},
           {"ab123@acme.example", "my login is AB123, not ab124 or ab", "AB123"},
           {"tprice@acme.example", "The price, the Price", "Price"},
           {"willb@acme.example", "It will be so", ""},
           {"along@acme.example", "A long day", ""},
           {"jsmith@acme.example", "ask john smith", "john smith"},
           {"jli@acme.example", "Jun Li, not just li", "Jun Li"},
           {"tom.baker@acme.example", "Дело в том, что", ""},
           {"jan.novak@acme.example", "Jan\nFeb\nMar", ""},
           {"mark.evans@acme.example", "That is all. Mark", "Mark"},
           {"alexey.tolstoy@acme.example", "у Толстого", "Толстого"},
           {"pkravets@acme.example", "к Кравцу", "Кравцу"},
           {"12345@acme.example", "", ""}}) {
    std::string all;
    for (const std::string& name : breakroom::blackout::find_owner(text, address))
      all.append(all.empty() ? "" : "|").append(name);
    BOOST_TEST(all == found, text);
  }
}
