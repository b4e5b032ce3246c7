// "Same here" is for one text, and can be taken back.
#include <boost/test/unit_test.hpp>
#include <future>

#include "lib/app/admin/carry_over.h"
#include "lib/app/posting/editing.h"
#include "lib/app/posting/voting.h"
#include "lib/app/reading/selections.h"
#include "lib/app/reading/voices.h"
#include "tests/community.h"

namespace {

struct Letter : Community {
  int agree(AccountId by, const std::string& to = "b/1/1", std::optional<int> version = {}) {
    return actions::agree(context, member(by), PostRef::parse(to), version).count;
  }

  int take_back(AccountId by) {
    return actions::take_back_agreement(context, member(by), PostRef::parse(ref)).count;
  }

  void edit(const std::string& text, const actions::PostCheck& check = {}) {
    actions::edit_post(context, member(author), {PostRef::parse(ref), std::nullopt, text, check});
  }

  std::size_t marks_of(AccountId who) {
    return query(context, reading::read_voices, member(who), std::vector{read(ref).value().address},
                 reading::Extent::kWhole)
        .at(0)
        .agreed.size();
  }

  int count() { return read(ref).value().agreed; }

  const AccountId author = join();
  const AccountId ann = join();
  const AccountId bob = join();
  const std::string ref = post(author, "b", {.text = "Please publish the pay bands, Smith."});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(agreements, Letter)

BOOST_AUTO_TEST_CASE(edit_asks_and_then_clears_them_and_refuses_one_for_the_old_text) {
  agree(ann, ref, 1);
  edit("Please publish the pay bands, Smith.");
  BOOST_TEST(count() == 1, "the same text is no edit");
  actions::PostCheck check{.reads_text = true};
  try {
    edit("The CEO must resign.", check);
  } catch (const Refusal& refusal) {
    BOOST_TEST(name_of(refusal.code()) == "clears_agreements");
    check.consent = refusal.consent();
  }
  BOOST_TEST(count() == 1);
  const std::string old_mark = value("SELECT hash FROM agreement_marks");
  edit("The CEO must resign.", check);
  BOOST_TEST(count() + marks_of(ann) == 0U);
  BOOST_TEST(refusal_of([&] { agree(bob, ref, 1); }) == "post_edited");
  BOOST_TEST(agree(ann, ref, 2) == 1);
  BOOST_TEST(value("SELECT string_agg(hash, '') FROM agreement_marks") != old_mark);
}

BOOST_AUTO_TEST_CASE(held_edit_clears_them_once_it_shows_and_a_black_out_does_not) {
  add_filter("resign", "hold");
  edit("Smith must resign.");
  BOOST_TEST(agree(ann, ref, 1) == 1);
  approve_held(PendingId(std::stoll(value("SELECT id FROM pending_posts"))));
  BOOST_TEST(count() == 0);
  agree(bob);
  perform(kOperator, acts::kBlackOut, {{"post", ref}, {"name", "Smith"}});
  BOOST_TEST(count() == 1);
}

BOOST_AUTO_TEST_CASE(agreement_that_races_an_edit_never_stays_on_the_new_text) {
  const Member supporter = member(ann);
  Connection other{config.database.connection, Connection::Use::kBatch};
  for (int version = 1; version <= 20; ++version) {
    auto tap = std::async(std::launch::async, [&] {
      return refusal_of([&] {
        actions::agree({config, keys, other, clock}, supporter, PostRef::parse(ref), version);
      });
    });
    edit("Text " + std::to_string(version));
    tap.get();
    BOOST_REQUIRE(count() == 0);
  }
}

BOOST_AUTO_TEST_CASE(member_takes_back_their_own_once_even_in_a_locked_thread) {
  agree(ann);
  BOOST_TEST(take_back(bob) == 1);
  agree(bob);
  BOOST_TEST((marks_of(ann) == 1 && marks_of(author) == 0));
  act(kOperator, acts::kLock, {ref});
  BOOST_TEST(take_back(ann) == 1);
  BOOST_TEST(take_back(ann) == 1);
  BOOST_TEST((marks_of(ann) == 0 && marks_of(bob) == 1));
}

BOOST_AUTO_TEST_CASE(restore_clears_them_for_a_later_edit_and_not_for_a_later_black_out) {
  edit("A letter to Smith.");
  agree(ann);
  carry_over::State later =
      carry_over::from_text(carry_over::to_text(query(context, carry_over::read)));
  carry_over::Text& text = later.texts.at(id_of(ref));
  text.source = "A letter to somebody.";
  carry_over::apply(context, later);
  BOOST_TEST(count() == 1);
  text.source = "Resign.";
  text.version = 5;
  carry_over::apply(context, later);
  BOOST_TEST((count() == 0 && read(ref).value().version == 5));
}

BOOST_AUTO_TEST_CASE(questions_rank_apart_from_their_answers) {
  post(ann, "b");
  for (const char* text :
       {"First?", ">>1 Second?", ">>2 An answer", ">>4 And its answer", ">>2#1 Third?"})
    post(author, "b/1", {.text = text});
  for (const char* to : {"b/1/5", "b/1/6", "b/1/3"}) agree(ann, to);
  for (const char* to : {"b/1/5", "b/1/6"}) agree(bob, to);
  ReadTx tx(context);
  const auto header = reading::find_thread(tx, access::require_board(tx, BoardName::parse("b")),
                                           ThreadNumber(1), Include::kShown);
  const reading::Selection top = reading::select_posts(tx, header.value(), std::nullopt, 1);
  std::string order;
  for (const reading::Post& shown : top.thread.posts) order += shown.id.number.str();
  BOOST_TEST(order == "163254");
  BOOST_TEST(top.answers.size() == 2U);
}

BOOST_AUTO_TEST_CASE(weeks_top_threads_count_replies_votes_and_agreements_of_seven_days) {
  add_board("c");
  const auto top = [&](const std::vector<BoardId>& boards) {
    std::string paths;
    for (const auto& thread : query(context, reading::read_top_threads, boards))
      paths += thread.address.path();
    return paths;
  };
  for (const AccountId by : {author, ann, bob}) agree(by);
  clock.advance(Days(3));
  const PostRef poll = PostRef::parse(post(author, "c", {.poll = "Yes\nNo"}));
  for (const AccountId by : {ann, bob}) actions::vote(context, member(by), poll, {"1"});
  post(author, "b");
  post(ann, "b/2");
  post(author, "b");
  const std::vector both{board("b").id, board("c").id};
  BOOST_TEST(top(both) == "/b/1/c/1/b/2");
  BOOST_TEST(top({both[0]}) == "/b/1/b/2");
  clock.advance(Days(5));
  BOOST_TEST(top(both) == "/c/1/b/2");
}

BOOST_AUTO_TEST_SUITE_END()
