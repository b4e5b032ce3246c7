#include "lib/app/once.h"

#include <atomic>
#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/account/sessions.h"
#include "lib/app/jobs/housekeeping.h"
#include "tests/community.h"

namespace {

struct Once : Community {
  // The send's answer, which names the run that made it, or the refusal's code.
  std::string answer_to(const actions::Send& send) { return answer_to(send, context); }

  std::string answer_to(const actions::Send& send, const Context& in) {
    std::string answer;
    const std::string outcome = refusal_of([&] {
      const auto earlier = actions::run_once(in, send, [&] {
        answer = "SECRET " + std::to_string(++runs);
        return flash::Entry{answer,
                            send.sender.empty()
                                ? std::nullopt
                                : std::optional(flash::Owner{AccountId(std::stoll(send.sender))})};
      });
      if (earlier) answer = *earlier;
    });
    return outcome == "accepted" ? answer : outcome;
  }

  static actions::Send form(std::optional<AccountId> sender = {}, const char* once = "value",
                            const char* content = "fields") {
    return {sender ? sender->str() : "", Secret(once), Secret(content)};
  }

  std::atomic<int> runs = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sends, Once)

BOOST_AUTO_TEST_CASE(only_the_same_sender_value_and_fields_get_an_earlier_answer) {
  const std::vector forms{form(),
                          form(join()),
                          form(join()),
                          form({}, "other"),
                          form({}, "value", "other"),
                          form({}, "valuef", "ields")};
  for (int round = 0; round < 2; ++round) {
    for (std::size_t index = 0; index < forms.size(); ++index)
      BOOST_TEST(answer_to(forms[index]) == "SECRET " + std::to_string(index + 1));
  }
}

BOOST_AUTO_TEST_CASE(steps_of_one_account_take_ten_megabytes_an_hour) {
  config.limits.enabled = true;
  const flash::Entry large{std::string(4'000'000, 'x')};
  BOOST_TEST(actions::save_flash(context, Secret("first"), large, "ann"));
  BOOST_TEST(actions::save_flash(context, Secret("second"), large, "ann"));
  BOOST_TEST(!actions::save_flash(context, Secret("third"), large, "ann"));
  BOOST_TEST(!actions::recall_flash(context, Secret("third")));
  BOOST_TEST(actions::save_flash(context, Secret("another's"), {"a code"}, "bob"));
  clock.advance(Hours(2));
  BOOST_TEST(!actions::recall_flash(context, Secret("first")));
  BOOST_TEST(actions::save_flash(context, Secret("third"), large, "ann"));
}

BOOST_AUTO_TEST_CASE(racing_sends_run_once) {
  std::atomic<int> first_answers = 0;
  race(6, [&](Connection& own, int) {
    first_answers += answer_to(form(), {config, keys, own, clock}) == "SECRET 1";
  });
  BOOST_TEST(first_answers == 6);
}

BOOST_AUTO_TEST_CASE(refused_send_can_be_tried_again_from_another_worker) {
  const auto refuse = []() -> std::optional<flash::Entry> { throw Refusal(Code::kEmpty); };
  BOOST_TEST(refusal_of([&] { actions::run_once(context, form(), refuse); }) == "empty");
  Connection other(config.database.connection, Connection::Use::kServing);
  BOOST_TEST(answer_to(form(), {config, keys, other, clock}) == "SECRET 1");
}

BOOST_AUTO_TEST_CASE(answer_lasts_half_an_hour_and_its_record_a_day) {
  const auto answer_after = [&](Minutes wait) {
    clock.advance(wait);
    actions::run_housekeeping(context);
    return answer_to(form());
  };
  BOOST_TEST(answer_after(Minutes(0)) == "SECRET 1");
  BOOST_TEST(answer_after(Minutes(29)) == "SECRET 1");
  BOOST_TEST(answer_after(Minutes(12)) == "already_sent");
  BOOST_TEST(value("SELECT count(sealed) FROM flash") == "0");
  BOOST_TEST(answer_after(Hours(23)) == "already_sent");
  BOOST_TEST(answer_after(Hours(1)) == "SECRET 2");
}

BOOST_AUTO_TEST_CASE(sign_out_and_deletion_take_the_answers_of_their_account_alone) {
  const std::vector<std::function<void(const Member&)>> endings{
      [&](const Member& m) { actions::sign_out_everywhere(context, m); },
      [&](const Member& m) { actions::delete_account(context, m, kPassword, false); }};
  const actions::Send others = form(join());
  answer_to(others);
  for (const auto& end : endings) {
    const AccountId id = join();
    answer_to(form(id));
    const Secret handle("key of " + id.str());
    BOOST_TEST(actions::save_flash(context, handle, {"a code", flash::Owner{id}}));
    BOOST_TEST(actions::recall_flash(context, handle).value_or("") == "a code");
    end(member(id));
    BOOST_TEST(answer_to(form(id)) == "already_sent");
    BOOST_TEST(!actions::recall_flash(context, handle));
    BOOST_TEST(answer_to(others) == "SECRET 1");
  }
}

BOOST_AUTO_TEST_CASE(post_with_its_value_is_sent_once_and_with_a_new_value_twice) {
  const AccountId id = join();
  post(id, "b");
  BOOST_TEST(post(id, "b/1", {.text = "+1", .once = Secret("first")}) == "b/1/2");
  BOOST_TEST(post(id, "b/1", {.text = "+1", .once = Secret("second")}) == "b/1/3");
  clock.advance(Hours(2));
  BOOST_TEST(post(id, "b/1", {.text = "+1", .once = Secret("first")}) == "b/1/2");
}

BOOST_AUTO_TEST_SUITE_END()
