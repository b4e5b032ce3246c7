// The records of erasures, and applying them. backup_erasures.test.js has whole restores.
#include "lib/app/admin/carry_over.h"

#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/jobs/housekeeping.h"
#include "tests/community.h"

namespace {

struct Erasing : Community {
  // As a backup stores it.
  carry_over::State state() {
    return carry_over::from_text(carry_over::to_text(query(context, carry_over::read)));
  }

  std::string kinds() {
    return value("SELECT coalesce(string_agg(kind, ' ' ORDER BY kind), '') FROM erasures");
  }

  AccountId ann = join();
  AccountId bob = join();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(carrying_over, Erasing)

BOOST_AUTO_TEST_CASE(large_erasure_that_the_backup_had_only_begun_is_finished) {
  post(ann, "b");
  post(bob, "b/1", {.text = "kept"});
  post(ann, "b");
  for (int number = 0; number < 120; ++number) post(ann, number % 2 == 0 ? "b/1" : "b/2");
  actions::delete_account(context, member(ann), kPassword, true);

  const carry_over::State later = state();
  carry_over::apply(context, later);
  BOOST_TEST(value("SELECT string_agg(source, ',' ORDER BY number) FROM posts") == ",kept");
  BOOST_TEST(carry_over::apply(context, later).erased_posts == 0);
}

BOOST_AUTO_TEST_CASE(links_that_a_restore_erases_are_retained_as_the_law_obliges) {
  config.retention.authorship_days = 30;
  const AccountId cy = join("cy@acme.example");
  post(bob, "b");
  const std::array refs{post(cy, "b/1"), post(cy, "b/1")};
  post(cy, "b/1", {.delay = actions::Delay::kDay});
  carry_over::State later = state();
  const std::string month = to_string(month_of(clock.today()));
  later.erasures = {{erasures::Kind::kUnlinked, erasures::subject_of(id_of(refs[0])), month},
                    {erasures::Kind::kWithdrawn, erasures::subject_of(id_of(refs[1])), month}};
  later.waiting_posts.begin()->second.has_author = false;

  carry_over::apply(context, later);
  BOOST_TEST(value("SELECT count(tag) FROM authorships") == "1");
  BOOST_TEST(value("SELECT count(*) FROM kept_authorships WHERE by_author") == "3");
  for (const std::string& ref : refs) BOOST_TEST(disclosed(ref) == "cy@acme.example");
}

BOOST_AUTO_TEST_CASE(account_that_keeps_its_posts_names_none_of_them) {
  post(ann, "b");
  actions::delete_account(context, member(ann), kPassword, false);
  BOOST_TEST(kinds() == "account");
}

BOOST_AUTO_TEST_CASE(housekeeping_leaves_nothing_that_groups_the_records_by_author) {
  post(ann, "b");
  for (int number = 0; number < 6; ++number) post(number % 2 == 0 ? bob : ann, "b/1");
  for (const AccountId author : {ann, bob}) actions::unlink_all_posts(context, member(author));
  const std::string batches = "SELECT count(DISTINCT xmin::text) FROM erasures";
  BOOST_TEST(value(batches) == "2");

  actions::run_housekeeping(context);
  BOOST_TEST(value(batches) == "1");
  BOOST_TEST(value("SELECT string_agg(right(subject, 1), '' ORDER BY ctid) FROM erasures") ==
             "1234567");
}

BOOST_AUTO_TEST_CASE(record_lasts_a_year_and_goes_within_thirteen_months) {
  actions::delete_own_post(context, member(ann), PostRef::parse(post(ann, "b")));
  clock.advance(Days(365));
  write(erasures::expire);
  BOOST_TEST(kinds() == "withdrawn");
  clock.advance(Days(32));
  write(erasures::expire);
  BOOST_TEST(kinds() == "");
}

BOOST_AUTO_TEST_CASE(damaged_or_later_list_is_refused_without_quoting_it) {
  const auto says = [](const std::string& text) {
    return [=](const std::runtime_error& error) { return error.what() == text; };
  };
  BOOST_CHECK_EXCEPTION(carry_over::from_text(R"({"format": 1, "a secret)"), std::runtime_error,
                        says("its list of erasures is damaged"));
  BOOST_CHECK_EXCEPTION(carry_over::from_text(R"({"format": 2})"), std::runtime_error,
                        says("a later release made it"));
}

BOOST_AUTO_TEST_SUITE_END()
