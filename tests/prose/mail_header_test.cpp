#include "lib/prose/text/mail_header.h"

#include <boost/test/unit_test.hpp>

namespace {

std::string parties_in(std::string_view text) {
  std::string lines;
  for (const auto& line : breakroom::text::find_mail_parties(text)) lines += line.of(text);
  return lines;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_pasted_mail_gives_its_sender_and_recipients) {
  const std::string from = "From: Ann Lee <ann@acme.example>\n";
  const std::string to = "To: Bo Li; Cy Moe;\n  Di Ng <di@acme.example>\nCc: HR\n";
  BOOST_TEST(parties_in("Look:\n" + from + "Sent: Monday\n" + to + "Subject: Cuts\n\nDear All,") ==
             from + to);
  for (const std::string header :
       {"> **From:** Ann Lee\n> **To:** Bo Li\n", "От: Анна Ли\nКому: Борис Ким\n",
        "To: Ann Lee, Bo Li, Cy Moe\n", "cc:\tann@acme.example\n",
        "To:\nann@acme.example\nbo@acme.example\n",
        "From Ann <ann@acme.example>\nTo Bo <bo@acme.example>\n", "De : Ann Lee\nÀ : Bo Li\n",
        "宛先：ann@acme.example\n", "On 4 Jan, at 10:00, Ann <ann@acme.example> wrote:\n",
        "From: ann\nTo: bo\nCc: cy\n", "To: Al Bo; Cy Dee; +3 others\n",
        "To: Al Bo; Ed\nEf; Gil Ho\n", "Jo Ng <jo@acme.example>\nto me, Al, Bo\n",
        "On 4 Jan, Jo Ng <\njo@acme.example> wrote:\n"}) {
    BOOST_TEST(parties_in("Look\n" + header + "We are closing.") == header);
  }
  BOOST_TEST(parties_in(from + "Send questions to HR <hr@acme.example> before Friday") == from);
  BOOST_TEST(parties_in("From: ann@acme.example Subject: Cuts We close") ==
             "From: ann@acme.example ");
  BOOST_TEST(parties_in("From: CEO\n\nTo: all\n\nSubject: Cuts") == "From: CEO\nTo: all\n");
}

BOOST_AUTO_TEST_CASE(other_lines_that_start_alike_are_no_header) {
  for (const std::string text :
       {"From: 9 am\nTo: 5 pm", "From: London\nTo: Paris", "To: whoever reads this, run",
        "From what I hear: no", "Date: Friday\nFrom: 9:00\nTo: 18:00",
        "To be clear, I mailed <hr@acme.example> twice",
        "I wrote to HR <hr@acme.example> and got this:", "To apply, write to hr@acme.example",
        "Subject: pay\nDate: today", ""}) {
    BOOST_TEST(parties_in(text) == "");
  }
}
