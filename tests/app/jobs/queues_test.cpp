#include <boost/test/unit_test.hpp>

#include "lib/app/account/erasure.h"
#include "lib/app/account/withdrawals.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/app/posting/pending.h"
#include "lib/forum/posts/authorships.h"
#include "lib/people/companies/companies.h"
#include "lib/people/mail/outbox.h"
#include "lib/site/freshness/refresh.h"
#include "lib/store/faults.h"
#include "tests/community.h"

namespace {

struct Queues : Community {
  Queues() {
    run("SET synchronous_commit = off");
    run("CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''bad row''; "
        "END'");
  }

  void run(const std::string& sql) { Tx(connection, Tx::Mode::kAutocommit).script(sql); }

  // Makes that event fail for the rows that meet the condition.
  void spoil(const std::string& event, const std::string& table, const std::string& condition) {
    run("CREATE TRIGGER spoilt BEFORE " + event + " ON " + table + " FOR EACH ROW WHEN (" +
        condition + ") EXECUTE FUNCTION fail()");
  }
  void mend(const std::string& table) { run("DROP TRIGGER spoilt ON " + table); }

  std::string reports() {
    ReadTx tx(context);
    std::string text;
    for (const faults::Report& report : faults::read_all(tx))
      text += report.queue + " " + std::to_string(report.failures) + "; ";
    return text;
  }

  int count(const std::string& rows) { return std::stoi(value("SELECT count(*) FROM " + rows)); }

  // 250 posts: a thread of their own, one that another answers, and replies in another's.
  AccountId prolific_author() {
    const AccountId author = join();
    const AccountId other = join();
    post(author, "b");
    post(author, "b");
    post(other, "b/2", {.text = "kept"});
    post(other, "b", {.text = "kept too"});
    for (int number = 0; number < 248; ++number)
      post(author, "b/" + std::to_string(number % 3 + 1));
    return author;
  }

  void withdraw_batches(int most = 1000) {
    actions::withdraw_queued_posts(context, [&] { return most-- > 0; });
  }

  std::string texts() {
    return value("SELECT string_agg(source, ',' ORDER BY thread_id, number) FROM posts");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(queues, Queues)

BOOST_AUTO_TEST_CASE(large_account_goes_at_once_and_its_posts_in_batches_that_outlast_a_stop) {
  const AccountId author = prolific_author();
  act(kOperator, acts::kWarn, {"b/3/2"});
  actions::delete_account(context, member(author), kPassword, true);
  BOOST_TEST(count("accounts") == 1);
  BOOST_TEST(act(kOperator, acts::kBan, {"b/3/3"}) == "no_author");
  BOOST_TEST(count("posts WHERE hidden IS NOT NULL") == 0);

  withdraw_batches(1);
  BOOST_TEST(count("posts") == 152);
  actions::run_housekeeping(context);
  withdraw_batches();
  BOOST_TEST(texts() == ",kept,kept too");
  BOOST_TEST(value("SELECT string_agg(post_count::text, ',' ORDER BY id) FROM threads") == "2,1");
  BOOST_TEST(count("sanctions s WHERE s::text LIKE '%post %'") == 0);
  BOOST_TEST(count("withdrawals") == 0);
}

BOOST_AUTO_TEST_CASE(post_that_cannot_be_withdrawn_keeps_no_other_on_the_board) {
  actions::delete_account(context, member(prolific_author()), kPassword, true);
  spoil("DELETE", "posts", "OLD.thread_id = first_thread_id(1, 3) AND OLD.number = 40");
  withdraw_batches();
  BOOST_TEST(count("posts") == 4);
  BOOST_TEST(reports() == "deleted accounts' posts 1; ");
  mend("posts");
  withdraw_batches();
  BOOST_TEST(texts() == ",kept,kept too");
  BOOST_TEST(reports() == "");
}

BOOST_AUTO_TEST_CASE(unlisting_revokes_the_tokens_of_that_domain_alone) {
  const std::vector members{member(join("ann@acme.example")), member(join("bob@acme.example")),
                            member(join("cy@other.example"))};
  remove_domain("acme.example");
  for (const Member& before : members) {
    const bool is_gone = before.account.workplace.value().domain == "acme.example";
    BOOST_TEST((member(before.id()).account.epoch != before.account.epoch) == is_gone);
    BOOST_TEST((count("blacklist WHERE id = " + before.account.epoch.str()) == 1) == is_gone);
  }
}

BOOST_AUTO_TEST_CASE(failing_delayed_post_blocks_none_behind_it) {
  const AccountId author = join();
  post(author, "b");
  for (const char* text : {"bad", "good", "fine"})
    post(author, "b/1", {.text = text, .delay = actions::Delay::kHour});
  run("UPDATE pending_posts SET due_at = now() - interval '1 hour' WHERE source = 'bad'");
  clock.advance(Hours(2));
  spoil("INSERT", "posts", "NEW.source = 'bad'");
  BOOST_TEST(actions::publish_due_posts(context) == 2);
  BOOST_TEST(actions::publish_due_posts(context) == 0);
  BOOST_TEST(reports() == "delayed posts 1; ");
  mend("posts");
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_TEST(reports() == "");
}

BOOST_AUTO_TEST_CASE(locked_row_is_passed_over_and_reported_only_if_that_lasts) {
  const AccountId author = join();
  for (const char* thread : {"b/1", "b/2"}) {
    post(author, "b");
    post(author, thread, {.delay = actions::Delay::kHour});
  }
  run("UPDATE pending_posts SET due_at = now() - interval '1 hour' WHERE thread_number = 1");
  clock.advance(Hours(2));
  Connection other(config.database.connection, Connection::Use::kBatch);
  Tx holder(other);
  holder.exec("SELECT FROM threads WHERE number = 1 FOR UPDATE");
  connection.set_lock_timeout(std::chrono::milliseconds(10));
  BOOST_TEST(actions::publish_due_posts(context) == 1);
  BOOST_TEST(count("faults WHERE shows_from > now()") == 1);
  run("UPDATE faults SET shows_from = now()");
  actions::publish_due_posts(context);
  BOOST_TEST(reports() == "delayed posts 1; ");
}

BOOST_AUTO_TEST_CASE(board_that_cannot_be_refreshed_holds_up_no_other) {
  add_board("c");
  add_board("d");
  for (const char* name : {"b", "c", "d"}) post(join(), name);
  spoil("UPDATE", "board_stamps", "NEW.board_id = " + board("c").id.str());
  BOOST_TEST(freshness::refresh_changed_boards(context) == 2);
  BOOST_TEST(reports() == "board pages 1; ");
  mend("board_stamps");
  BOOST_TEST(freshness::refresh_changed_boards(context) == 1);
  BOOST_TEST(reports() == "");
}

BOOST_AUTO_TEST_CASE(mail_that_cannot_be_opened_or_removed_holds_up_no_other_and_goes_once) {
  config.mail.directory = media.path() / "mail";
  create_directory(config.mail.directory);
  const auto sent = [&] {
    mail::deliver_due(context, companies::count_code_refused);
    return std::ranges::distance(std::filesystem::directory_iterator(config.mail.directory));
  };
  for (const int minutes : {10, 20, 30, 30}) {
    write([&](WriteTx& tx) {
      mail::enqueue(tx, Email::parse("ann@acme.example"), {"A", "b"}, Minutes(minutes));
    });
    clock.advance(Seconds(1));
  }
  run("UPDATE outbox SET sealed = reverse(sealed) WHERE expires_at - due_at = interval '10 min'");
  spoil("DELETE", "outbox", "OLD.expires_at - OLD.due_at = interval '20 min'");
  BOOST_TEST(sent() == 2);
  BOOST_TEST(sent() == 2);
  BOOST_TEST(reports() == "mail 2; ");
  mend("outbox");
  clock.advance(Minutes(11));
  BOOST_TEST(sent() == 3);
  BOOST_TEST(count("outbox") == 0);
  BOOST_TEST(reports() == "");
}

BOOST_AUTO_TEST_CASE(housekeeping_passes_over_a_bad_step_and_a_bad_post) {
  const AccountId author = join();
  post(author, "b");
  for (int number = 0; number < 5; ++number) post(author, "b/1");
  act(kOperator, acts::kDelete, {"b/1/2", "b/1/3", "b/1/4"});
  run("INSERT INTO codes VALUES ('a', 'b', 0, now())");
  spoil("DELETE", "codes", "true");
  spoil("DELETE", "posts", "OLD.number = 3");
  clock.advance(Days(100));
  BOOST_CHECK_THROW(actions::run_housekeeping(context), std::runtime_error);
  BOOST_TEST(reports() == "housekeeping of codes 1; housekeeping of deleted posts 1; ");
  BOOST_TEST(value("SELECT string_agg(number::text, ',' ORDER BY number) FROM posts") == "1,3,5,6");
  BOOST_TEST(count("authorships") == 0);
  mend("codes");
  mend("posts");
  actions::run_housekeeping(context);
  BOOST_TEST(reports() == "");
}

BOOST_AUTO_TEST_SUITE_END()
