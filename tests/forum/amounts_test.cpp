#include <boost/test/unit_test.hpp>
#include <random>

#include "lib/forum/polls/amount.h"
#include "tests/refusal_of.h"

using namespace breakroom::polls;

namespace {

// The amount, or else the refusal's code.
std::string reading_of(const std::string& typed) {
  std::ostringstream amount;
  amount.precision(13);
  const std::string refusal = refusal_of([&] { amount << checked_amount(typed); });
  return refusal == "accepted" ? amount.str() : refusal;
}

void check_readings(const char* expected, std::initializer_list<const char*> all_typed) {
  for (const char* typed : all_typed)
    BOOST_TEST(reading_of(typed) == expected, typed << " gave " << reading_of(typed));
}

}  // namespace

BOOST_AUTO_TEST_CASE(amount_is_read_as_people_type_it) {
  check_readings("185000", {"185000",
                            " 185,000 ",
                            "185.000",
                            "185 000",
                            "185\u00a0000",
                            "185\u202f000",
                            "185'000",
                            "185’000",
                            "1,85,000",
                            "$185000",
                            "$ 185k",
                            "185K",
                            "185 k€",
                            "US$185,000.00",
                            "USD 185k",
                            "185.000,00 EUR",
                            "185 тыс. руб.",
                            "185К",
                            "0.185m",
                            "185 thousand",
                            "185 grand",
                            "~185k",
                            "185keur",
                            "185.000,- €",
                            "CHF 185'000.–",
                            "Rs.1,85,000/-",
                            "185 тысяч рублей",
                            "185 т.р.",
                            "185тр",
                            "185 tys. zł",
                            "1 lakh 85 thousand",
                            "185k dollars",
                            "185000 US dollars"});
  check_readings("1200000", {"12 lakh", "₹12L", "12 LPA", "1,2 millones", "120w", "1.2tr", "1.2m",
                             "1,2 млн ₽", "1,2 Mio. €", "120万円", "120만원", "0.12 crore",
                             "१२ लाख", "1 200k", "1.2 million", "Rp 1,2 juta", "一百二十万"});
  check_readings("120000000", {"1억 2천만", "1億2000万円", "12 cr"});
  check_readings("55000000", {"5千500万"});
  check_readings("15000", {"1万5000"});
  check_readings("0", {"0", "$0", "0%"});
  check_readings("1000000000000", {"1,000,000,000,000"});
}

BOOST_AUTO_TEST_CASE(any_currency_is_dropped) {
  check_readings(
      "8500",
      {"R$ 8.500,00", "₩8,500",    "8 500 zł",   "8 500 Kč",    "8.500 kr.",     "kr 8500",
       "8500 Ft",     "₺8.500",    "8500 TL",    "₪8500",       "8500 грн",      "8 500 ₸",
       "₦8,500",      "KSh 8,500", "RM8,500",    "S/ 8,500",    "HK$8,500",      "A$8500",
       "8500 $US",    "8500 lei",  "8500 лв.",   "Rp8.500",     "8.500₫",        "฿8,500",
       "₱8,500",      "R 8 500",   "8500р",      "8500 SEK",    "nok8500",       "AED 8,500",
       "8500 د.إ",    "8500元",    "8500 euros", "8500 pounds", "8500 долларов", "8500 reais",
       "₿8500",     "8500 FCFA", "L 8,500",    "K8,500",      "KD 8500"});
}

BOOST_AUTO_TEST_CASE(any_scripts_digits_are_read) {
  check_readings("185000", {"１８５０００", "١٨٥٬٠٠٠", "۱۸۵۰۰۰ تومان", "\u200f١٨٥ ألف", "१,८५,०००",
                            "১৮৫০০০", "๑๘๕,๐๐๐", "၁၈၅၀၀၀", "一八五〇〇〇", "十八万五千"});
}

BOOST_AUTO_TEST_CASE(fractions_are_kept) {
  check_readings("2.5", {"2.5", "2,5", "2.50", "2.5%", "+2,5 %", "2½", "2 ½", "2 1/2", "٢٫٥٪",
                         "۲/۵", "2.5 per cent"});
  check_readings("0.5", {".5", "0,5", "$.50", "½", "1/2"});
  check_readings("0.125", {"0.125"});
  check_readings("2.125", {"2.125%", "%2.125"});
  check_readings("42.25", {"42.25"});
  check_readings("92500", {"92.5k", "92½k"});
}

BOOST_AUTO_TEST_CASE(what_is_no_amount_or_has_two_readings_is_refused_with_its_cause) {
  check_readings("bad_amount", {"k", "-5", "−5", "$-5", "150-180k", "18 50", "1,2,3", "185,,000",
                                "1,000,00", "1e5", "1000000000001", "185k + 20k", "185k 20k", "85²",
                                "150/180", "1/0", "NaN"});
  check_readings("two_readings",
                 {"1,250k", "1.250m", "85k5", "1'500.000", "1500.000", "4 500.000", "1억2천",
                  "1亿2千", "15 triệu 500", "1 million 200", "300 000 т", "4500 L", "850.500 KWD"});
  check_readings("unknown_unit", {"185kk", "500e", "85 mil", "85g", "7k a month", "7k/mo", "40 min",
                                  "85k+", "k€ 85", "about 85k"});
  check_readings("field_missing", {" "});
  BOOST_TEST(reading_of(std::string(41, '1')) == "field_too_long");
}

BOOST_AUTO_TEST_CASE(any_amount_survives_any_separator) {
  std::mt19937_64 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (int round = 0; round < 2000; ++round) {
    const std::string amount = std::to_string(random() % kLargestAmount >> random() % 38);
    std::string typed = amount;
    const char separator = " ,.'"[random() % 4];
    for (auto at = std::ssize(typed) - 3; at > 0; at -= 3) typed.insert(at, 1, separator);
    BOOST_REQUIRE(reading_of(typed) == amount);
    BOOST_REQUIRE(reading_of(typed + (separator == ',' ? ".25" : ",25")) == amount + ".25" ||
                  amount.size() > 11);
  }
}

BOOST_AUTO_TEST_CASE(any_jumble_is_an_amount_in_range_or_a_refusal) {
  const std::vector<std::string> pieces{"0", "1", "25", "000", " ", ",", ".", "/",
                                        "-", "'", "k",  "万",  "½", "$", "%", "m"};
  std::mt19937 random(17);  // NOLINT(*-msc32-c,*-msc51-cpp)
  for (int round = 0; round < 20'000; ++round) {
    std::string typed;
    for (auto count = random() % 8; count > 0; --count) typed += pieces[random() % pieces.size()];
    double amount = 0;
    refusal_of([&] { amount = checked_amount(typed); });
    BOOST_REQUIRE_MESSAGE(amount >= 0 && amount <= static_cast<double>(kLargestAmount), typed);
  }
}
