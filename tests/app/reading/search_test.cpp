#include <boost/test/unit_test.hpp>

#include "lib/forum/search/query.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"
#include "tests/community.h"
#include "tests/random_text.h"
#include "tests/searching.h"

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Searched : Community {
  // Whether the query finds a new thread with that text.
  bool finds(const std::string& text, const std::string& query) {
    const ThreadId thread = id_of(post(author, "b", {.text = text, .last_seen = query})).thread;
    return !found_in(*this, {query, {.thread = thread}}).empty();
  }

  // Of the first match, with brackets round what is marked.
  std::string passage(const std::string& query) {
    std::string text;
    bool is_marked = true;
    const search::Matches matches = search_in(*this, {query});
    for (const std::string& piece : matches.posts.at(0).pieces)
      text += (is_marked = !is_marked) ? "[" + piece + "]" : piece;
    return text;
  }

  // Later posts land in another block of the index.
  void skip_a_block() { value("SELECT setval('bumps', nextval('bumps') + search_block_size())"); }

  AccountId author = join();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(searching, Searched)

BOOST_AUTO_TEST_CASE(each_form_of_a_word_finds_each_other) {
  for (const char* list :
       {"кредит кредита кредитом",
        "ошибка ошибок",
        "подарок подарки",
        "деньги денег деньгами",
        "письмо писем",
        "окно окон",
        "день дня дней",
        "человек люди людей",
        "ребёнок дети детей",
        "отец отца",
        "время времени",
        "уволить уволили уволен уволю",
        "идти шёл идёт",
        "весло весел",
        "копейка копеек",
        "платить платят платил",
        "аудит аудита",
        "скидка скидок",
        "коммит коммита коммитов",
        "удалёнка удаленок",
        "тимлид тимлидом",
        "RSU RSUs rsus",
        "KPI KPIs",
        "уйти ушла уйду",
        "найти нашли найду",
        "искать ищу",
        "взять возьму",
        "сказать скажу",
        "стать стал",
        "Иванов Иванова",
        "Павел Павла",
        "woman women",
        "person people",
        "add added",
        "bus buses",
        "alias aliases",
        "L5 L5s",
        "low lower lowest",
        "good better best",
        "large larger",
        "PM PMs",
        "menu menus",
        "pay pays paid paying",
        "child children",
        "analysis analyses",
        "quit quitting",
        "Kündigung Kuendigung KÜNDIGUNG",
        "Überstunden Ueberstunden",
        "Größe Groesse",
        "Søren Soeren",
        "\u06A9\u0627\u0631\u06CC \u0643\u0627\u0631\u064A \u0643\u0640\u0627\u0631\u0649"}) {
    const std::vector<std::string> forms = text::split(list, " ");
    for (const std::string& form : forms) {
      const ThreadId thread = id_of(post(author, "b", {.text = "one " + form + " two"})).thread;
      for (const std::string& query : forms) {
        for (const std::string& typed : {query, "\"one " + query + " two\""}) {
          BOOST_TEST(!found_in(*this, {typed, {.thread = thread}}).empty(), typed << " " << form);
          BOOST_TEST(search::Query::for_filter(typed).lets_through("one " + form + " two"));
        }
        BOOST_TEST(found_in(*this, {"two -" + query, {.thread = thread}}).empty(), query);
        BOOST_TEST(passage(query) == "one [" + form + "] two");
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_word_that_only_looks_like_a_form_is_not_found) {
  for (const auto& [text, query] : Pairs{{"день", "дело"},
                                         {"день", "деньги"},
                                         {"дети", "дело"},
                                         {"numb", "number"},
                                         {"off", "offer"},
                                         {"own", "owner"},
                                         {"well", "best"},
                                         {"парок", "парк"},
                                         {"new", "news"},
                                         {"news", "new"},
                                         {"CS", "CSS"},
                                         {"his", "hi"},
                                         {"pot", "poet"},
                                         {"gust", "guest"},
                                         {"find", "founded"}})
    BOOST_TEST(!finds(text, query), query << " " << text);
}

BOOST_AUTO_TEST_CASE(days_go_by_the_readers_clock) {
  using namespace std::chrono;
  post(author, "b", {.text = "bonus"});
  const auto is_on = [&](Date day, Minutes offset) {
    return !found_in(*this, {"bonus",
                             {.from = day, .to = day, .from_offset = offset, .to_offset = offset}})
                .empty();
  };
  value("UPDATE posts SET created_at = '2027-01-02 11:00Z' RETURNING 1");
  BOOST_TEST((is_on(2027y / 1 / 3, 780min) && !is_on(2027y / 1 / 2, 780min)));
  BOOST_TEST((is_on(2027y / 1 / 2, 779min) && !is_on(2027y / 1 / 3, 779min)));
  BOOST_TEST((is_on(2027y / 1 / 1, -720min) && !is_on(2027y / 1 / 2, -720min)));
}

BOOST_AUTO_TEST_CASE(what_is_plainly_there_is_found) {
  for (const auto& [text, query] : Pairs{{"new WFH/RTO rules", "RTO"},
                                         {"new WFH/RTO rules", "wfh/rto"},
                                         {"React/TypeScript", "React"},
                                         {"Node.js", "node"},
                                         {"Node.js", "nodejs"},
                                         {"my email", "e-mail"},
                                         {"see payslip.png", "payslip"},
                                         {"see payslip_2024.png", "payslips"},
                                         {"see payslip2024.png", "payslip"},
                                         {"https://jira.example.com/a", "jira"},
                                         {"we hire C++ people", "c++"},
                                         {"the IT desk is slow", "IT"},
                                         {"the IT desk is slow", "it desk"},
                                         {"a US visa", "US"},
                                         {"to be or not to be", "\"to be or not\""},
                                         {"the café closed", "cafe"},
                                         {"the cafe closed", "THE CAFÉ CLOSED"},
                                         {"offer of $185,000 base", "185000"},
                                         {"offer of 185000 base", "$185,000"},
                                         {"оклад 185 000 ₽", "185000"},
                                         {"明年公司裁员很多", "裁员"},
                                         {"来月リストラがある", "リストラ"},
                                         {"ask O’Brien's team", "O'Brien"},
                                         {"**lay**offs", "layoff"},
                                         {"l\u0430yoffs", "layoff"},
                                         {"Ёлки", "елка"},
                                         {"я плачу налог", "платить"},
                                         {"my 401(k) match", "401k"},
                                         {"after covid19", "COVID-19"},
                                         {"a U.S. visa", "US"},
                                         {"a US visa", "U.S."},
                                         {"оклад 185000", "185 000"},
                                         {"403 or 401", "401 403"},
                                         {"ship it 🚀", "🚀"}}) {
    BOOST_TEST(finds(text, query), query + " in " + text);
  }
}

BOOST_AUTO_TEST_CASE(what_is_not_there_is_not_found) {
  for (const auto& [text, query] : Pairs{{"we hire C# people", "C++"},
                                         {"plan C", "C++"},
                                         {"we hire C++ people", "C#"},
                                         {"it is slow", "IT"},
                                         {"tell us", "US"},
                                         {"tell us", "U.S."},
                                         {"we'll see", "well"},
                                         {"up 3.5", "35"},
                                         {"员工和总裁", "裁员"},
                                         {"plan of dental care", "\"plan dental\""},
                                         {"```python\nx\n```", "python"},
                                         {"C++ and C#", "C++ -C#"}}) {
    BOOST_TEST(!finds(text, query), query + " in " + text);
  }
}

BOOST_AUTO_TEST_CASE(poll_is_searched_but_no_phrase_runs_from_one_field_into_the_next) {
  post(author, "b", {.title = "Lunch", .text = "vote", .poll = "Sushi bar\nTacos"});
  BOOST_TEST(passage("taco") == "Lunch\nvote\nSushi bar\n[Tacos]");
  BOOST_TEST(found_in(*this, {"\"bar tacos\""}) == "");
}

BOOST_AUTO_TEST_CASE(passage_has_no_markers_and_uncovers_no_spoiler) {
  post(author, "b", {.text = "a || b **holds**. Then ||ending|| `ok`"});
  BOOST_TEST(passage("hold") == "a || b [holds]. Then ▒▒▒ ok");
  BOOST_TEST(passage("ending") == "a || b holds. Then ▒▒▒ ok");
}

BOOST_AUTO_TEST_CASE(passage_of_a_long_post_is_the_part_that_matches) {
  std::string filler;
  for (int count = 0; count < 200; ++count) filler += "word ";
  post(author, "b", {.text = filler + "needle " + filler});
  const std::string text = passage("needle");
  BOOST_TEST((text.starts_with("…word") && text.ends_with("word…") && text.size() < 300), text);
  BOOST_TEST(text.find(" [needle] ") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(best_match_puts_a_title_first_and_a_passing_mention_last) {
  post(author, "b", {.title = "Bonus pool", .text = "what now"});
  post(author, "b", {.text = "the bonus pool is small"});
  post(author, "b", {.text = "a bonus would be nice, or at least a new table for playing pool"});
  BOOST_TEST(found_in(*this, {"bonus pool"}) == "3/1 2/1 1/1 ");
  BOOST_TEST(found_in(*this, {.typed = "bonus pool", .order = search::Order::kBest}) ==
             "1/1 2/1 3/1 ");
  BOOST_TEST(found_in(*this, {.typed = "bonus", .is_titles_only = true}) == "1/1 ");
}

BOOST_AUTO_TEST_CASE(pages_and_groups_miss_and_repeat_nothing_across_blocks) {
  std::string posts;
  std::string threads;
  for (int round = 1; round <= 2; ++round) {
    threads.clear();
    for (int thread = 1; thread <= 35; ++thread) {
      if (thread % 5 == 0) skip_a_block();
      const std::string place = round == 1 ? "b" : "b/" + std::to_string(thread);
      const std::string ref = post(author, place).substr(2) + " ";
      posts.insert(0, ref);
      threads.insert(0, ref);
    }
  }
  BOOST_TEST(found_in(*this, {"post"}) == posts);
  BOOST_TEST(found_in(*this, {.typed = "post", .order = search::Order::kBest}) == posts);
  for (const auto order : {search::Order::kNewest, search::Order::kBest}) {
    BOOST_TEST(found_in(*this, {.typed = "post", .order = order, .is_one_for_each_thread = true}) ==
               threads);
  }
}

BOOST_AUTO_TEST_CASE(range_of_dates_includes_both_its_days) {
  const Date first(std::chrono::year(2026) / 3 / 1);
  for (int thread = 1; thread <= 9; ++thread) {
    post(author, "b");
    skip_a_block();
  }
  write([](WriteTx& tx) {
    tx.exec(
        R"(UPDATE posts SET created_at = timestamptz '2026-02-28' + (thread_id - first_thread_id(1, 0)) * interval '1 day'
                                             + thread_id % 2 * interval '23:59')");
  });
  BOOST_TEST(found_in(*this, {"post", {.from = first + Days(3), .to = first + Days(4)}}) ==
             "5/1 4/1 ");
  BOOST_TEST(found_in(*this, {"post", {.to = first}}) == "1/1 ");
  BOOST_TEST(found_in(*this, {"post", {.from = first + Days(8)}}) == "9/1 ");
}

BOOST_AUTO_TEST_CASE(any_query_is_answered_or_refused_and_any_post_is_found_by_its_own_text) {
  // clang-format off
  const std::vector<std::string> pieces = {
      "a", "the", "IT", "or", "C", "ё", "裁", "1", "000", "👍", " ", " ", "'", "\\", "-", "+", "#", "@", "&",
      "|", "!", ":", "*", "(", "<->", ".", ",", "^", "~", "\u0301"};
  // clang-format on
  std::minstd_rand random(1);
  for (int round = 0; round < 200; ++round) {
    const std::string text = "x" + std::to_string(round) + " " + random_text(random, pieces, 10);
    const std::string shown = markup::plain_text(text);
    BOOST_TEST(finds(text, "\"" + shown + "\""), text);
    const std::string query =
        random_text(random, pieces, 6) + "\"" + random_text(random, pieces, 6);
    const std::string answer =
        refusal_of([&] { search_in(*this, {.typed = query, .order = search::Order::kBest}); });
    BOOST_TEST((answer == "accepted" || answer == "search_too_vague"), query + ": " + answer);
  }
}

BOOST_AUTO_TEST_SUITE_END()
