#include <boost/test/unit_test.hpp>

#include "lib/prose/markup/markup.h"

using breakroom::markup::to_source;

namespace {

std::string in_safe_links(std::string_view target) {
  std::string link = "https://eur01.safelinks.protection.outlook.com/?url=";
  for (const char c : target) {
    const std::size_t at = std::string_view("%&?#").find(c);
    link += at == std::string_view::npos ? std::string_view(&c, 1)
                                         : std::string_view("%25%26%3F%23").substr(3 * at, 3);
  }
  return link + "&data=05%7C01%7Cann%40corp.example%7C&sdata=abc%3D&reserved=0";
}

}  // namespace

BOOST_AUTO_TEST_CASE(tracking_parameters_are_removed_from_the_source) {
  for (const std::string name : {"utm_source", "UTM_Medium", "utm%5Fid", "fbclid", "gclid", "yclid",
                                 "mc_eid", "mkt_tok", "_hsenc", "igshid", "fb\u200Bclid"}) {
    BOOST_TEST(to_source("https://e.org/a?" + name + "=ann") == "https://e.org/a");
  }
}

BOOST_AUTO_TEST_CASE(other_parameters_and_the_fragment_stay_byte_for_byte) {
  BOOST_TEST(to_source("https://E.org/?utm_a=1&Q=%2f+я&&b&gclid=2&c=#x?utm_b=3") ==
             "https://E.org/?Q=%2f+я&&b&c=#x?utm_b=3");
  BOOST_TEST(to_source("https://e.org/?#a") == "https://e.org/?#a");
  BOOST_TEST(to_source("https://e.org/?utm_a=1&amp;b=2&amp;gclid=3") == "https://e.org/?b=2");
}

BOOST_AUTO_TEST_CASE(generic_names_are_removed_only_on_their_sites) {
  BOOST_TEST(to_source("https://youtu.be/x?si=a_&t=5") == "https://youtu.be/x?t=5");
  BOOST_TEST(to_source("https://open.Spotify.com:443/t?si=a") == "https://open.Spotify.com:443/t");
  BOOST_TEST(to_source("https://docs.google.com/d/edit?usp=sharing&ouid=1#gid=0") ==
             "https://docs.google.com/d/edit#gid=0");
  BOOST_TEST(to_source("https://www.amazon.co.uk/dp/1?tag=a") == "https://www.amazon.co.uk/dp/1");
  for (const std::string link : {"https://e.org/?si=1&usp=2", "https://notyoutube.com/?si=1",
                                 "https://youtube.com.e.org/?si=1"}) {
    BOOST_TEST(to_source(link) == link);
  }
}

BOOST_AUTO_TEST_CASE(tracking_parameters_are_removed_in_code_and_without_a_scheme) {
  BOOST_TEST(to_source("`https://e.org/?utm_a=1`") == "`https://e.org/`");
  BOOST_TEST(to_source("```\nf('https://e.org/?gclid=1','b');") == "```\nf('https://e.org/','b');");
  BOOST_TEST(to_source("см. youtu.be/x?si=1") == "см. youtu.be/x");
}

BOOST_AUTO_TEST_CASE(what_surrounds_a_cleaned_link_stays) {
  BOOST_TEST(to_source("||**https://e.org/?utm_a=1**||.") == "||**https://e.org/**||.");
  BOOST_TEST(to_source("[http://e.org?utm_a=1](http://e.org?utm_a=1)") ==
             "[http://e.org](http://e.org)");
}

BOOST_AUTO_TEST_CASE(mail_gateway_wrappers_are_removed_with_their_recipient) {
  const std::string target = "https://e.org/a?b=1#c";
  BOOST_TEST(to_source(in_safe_links("https://e.org/a?b=1&utm_a=2#c")) == target);
  BOOST_TEST(to_source(in_safe_links(in_safe_links(target))) == target);
  BOOST_TEST(to_source("https://urldefense.proofpoint.com/v2/url?u=https-3A__e.org_a-3Fb-3D1-23c"
                       "&d=Dw&r=ann&e=") == target);
  BOOST_TEST(to_source("https://urldefense.com/v3/__https://e.org/a?b=1*c__;Iw!!corp!ann$") ==
             target);
  BOOST_TEST(to_source("https://urldefense.com/v3/__https://e.org/**Ax__;Kys!!corp!ann$") ==
             "https://e.org/++x");
  BOOST_TEST(to_source("https://www.google.com/url?q=https://e.org/a?b%3D1%23c&usg=ann") == target);
}

BOOST_AUTO_TEST_CASE(unwrapping_lets_nothing_but_a_link_into_the_source) {
  const std::string gateway = "https://a.safelinks.protection.outlook.com/?url=";
  BOOST_TEST(to_source(gateway + "https://e.org/%0A%00%FF%20%60%E2%80%AE") ==
             "https://e.org/%0A%00%FF%20%60%E2%80%AE");
  BOOST_TEST(to_source(gateway + "javascript:x&data=ann") == gateway + "javascript:x");
}

BOOST_AUTO_TEST_CASE(a_link_wrapped_too_deep_is_cut_to_its_host) {
  std::string link = "https://e.org/";
  for (int i = 0; i < 12; ++i) link = in_safe_links(link);
  BOOST_TEST(to_source(link) == "https://eur01.safelinks.protection.outlook.com");
}
