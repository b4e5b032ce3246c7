#include <boost/test/unit_test.hpp>

#include <fstream>

#include "lib/base/files/files.h"
#include "lib/prose/markup/links/suspects.h"
#include "lib/prose/markup/markup.h"

using namespace breakroom::markup;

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

BOOST_AUTO_TEST_CASE(other_parameters_stay_byte_for_byte_in_the_query_and_the_fragment) {
  BOOST_TEST(to_source("https://E.org/?utm_a=1&Q=%2f+я&&b&gclid=2&c=#x&y?utm_b=3&z=%2f") ==
             "https://E.org/?Q=%2f+я&&b&c=#x&y?z=%2f");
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

BOOST_AUTO_TEST_CASE(words_that_touch_a_mark_do_not_go_with_it) {
  BOOST_TEST(to_source("e.org/?utm_a=tg,там всё") == "e.org/, там всё");
  BOOST_TEST(to_source("見てhttps://youtu.be/a?si=b1これは") == "見てhttps://youtu.be/a これは");
  BOOST_TEST(to_source("e.org/?utm_a=осень e.org/?utm_a=1&q=aя") == "e.org/ e.org/?q=aя");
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

// The links are made up by a model, in the shapes that the rules' sources show.
BOOST_AUTO_TEST_CASE(each_known_wrapper_and_mark_is_removed) {
  std::ifstream cases(SOURCE_DIR "/tests/prose/link-cases.tsv");
  int count = 0;
  for (std::string link, clean; cases >> link >> clean; ++count) {
    BOOST_TEST(to_source(link) == clean);
    BOOST_TEST(to_source("(" + in_safe_links(link) + ").") == "(" + clean + ").");
  }
  BOOST_TEST(count >= 80);
}

BOOST_AUTO_TEST_CASE(each_rule_has_a_name_and_a_source) {
  const std::string rules = breakroom::files::read(SOURCE_DIR "/lib/prose/markup/links/rules.toml");
  for (auto at = rules.find("\n[["); at != std::string::npos; at = rules.find("\n[[", at + 1)) {
    const std::string entry = rules.substr(at, rules.find("\n[[", at + 1) - at);
    BOOST_TEST(entry.find("\nname = ") != std::string::npos, entry);
    BOOST_TEST(entry.find("\nsource = \"https://") != std::string::npos, entry);
  }
}

BOOST_AUTO_TEST_CASE(a_parameter_goes_if_it_holds_an_address_or_names_a_share) {
  for (const std::string parameter :
       {"x=ab123@acme.example", "x=1%7Cbjones%40acme.example%7C", "next=%2F%3Fe%3Dann%2540acme.io",
        "ann@acme.example", "u=YW5uQGFjbWUuZXhhbXBsZQ==", "m=анна@почта.рф", "share=1", "shareId=1",
        "share_token=a", "shared_by=7", "sharer=7", "fb_share_user_id=7", "referrer_id=7",
        "recipient-id=7"}) {
    BOOST_TEST(to_source("https://e.org/?a=1&" + parameter + "#b") == "https://e.org/?a=1#b");
    BOOST_TEST(to_source("https://e.org/#" + parameter) == "https://e.org/");
  }
  for (const std::string rest :
       {"?shares=100", "?share_price=5", "?timeshare_id=1", "?shareholder=1", "?p=lib@1.2.3",
        "?f=logo@2x.png", "?q=@ann.lee", "?at=/@5.1,3.2", "#sharing", "#share"}) {
    BOOST_TEST(to_source("https://e.org/" + rest) == "https://e.org/" + rest);
  }
  const std::string file = "https://a.sharepoint.com/guestaccess.aspx?share=Ea1";
  BOOST_TEST(to_source(file) == file);
}

BOOST_AUTO_TEST_CASE(a_long_code_in_a_link_is_suspect_and_words_are_not) {
  for (const std::string code : {"9f8e7d6c5b4a39281706f5e4", "eyJhbGciOiJIUzI1NiJ9.eyJ1IjoxfQ",
                                 "123e4567-e89b-12d3-a456-426614174000", "1234567890123456789",
                                 "kqzhwpxmvbtrlsdgnfjcyeuaoi"}) {
    const std::string link = "https://e.org/a?p=2&x=" + code + "#top";
    const auto suspects = find_suspect_links("See " + link + " or " + link + ".");
    BOOST_TEST_REQUIRE(suspects.size() == 1U, code);
    BOOST_TEST(suspects[0].link == link);
    BOOST_TEST(suspects[0].shorter == "https://e.org/a?p=2#top");
    BOOST_TEST(without_link_codes("See " + link + ".") == "See https://e.org/a?p=2#top.");
  }
  for (const std::string rest :
       {"?q=severance+pay+in+2027", "?title=Quarterly_Report_2026", "?at=2026-01-01T00:00:00Z",
        "?q=%D1%81%D0%BE%D0%BA%D1%80%D0%B0%D1%89%D0%B5%D0%BD%D0%B8%D1%8F%D0%BC%D0%B8",
        "?id=41234567", "?next=/news/2026/12/layoffs-in-q3", "#issuecomment-1234567890123456"}) {
    BOOST_TEST(find_suspect_links("https://e.org/" + rest).empty(), rest);
  }
  BOOST_TEST(
      find_suspect_links("youtube.com/watch?v=dQw4w9WgXcQ&list=PL1a2B3c4D5e6F7g8H9").empty());
}

BOOST_AUTO_TEST_CASE(a_link_that_is_personal_as_a_whole_has_no_shorter_form) {
  const std::string link = "https://url.uk.m.mimecastprotect.com/s/a1?token=9f8e7d6c5b4a39281706";
  BOOST_TEST(find_suspect_links(link).at(0).shorter == "");
  BOOST_TEST(without_link_codes(link) == link);
}
