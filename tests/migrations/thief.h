// A thief who has every row of the database, in the order of a dump, and no keys.
#pragma once

#include <cmath>
#include <map>
#include <set>

#include "lib/forum/posts/ids.h"
#include "lib/store/db/db.h"

class Thief {
 public:
  using Row = std::map<std::string, std::string>;
  using Table = std::vector<Row>;
  using Pairs = std::set<std::pair<std::string, std::string>>;

  explicit Thief(breakroom::db::Connection& connection) {
    using namespace breakroom;
    db::Tx tx(connection);
    tx.script("SET LOCAL enable_seqscan = on");
    for (const db::Row& name :
         tx.exec("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
      Table& table = tables[name.text("tablename")];
      for (const db::Row& stored : tx.exec("TABLE " + name.text("tablename"))) {
        Row& row = table.emplace_back();
        for (const auto column : stored.columns())
          row[std::string(column)] = stored.is_null(column) ? "" : stored.text(column);
      }
    }
  }

  // Takes the rows that concern a post, and every row that shares an id or a hash with one of
  // those. Sorts them by each column, by each column's length, and not at all, and each time
  // guesses that neighbours have one author. Returns the sorts that beat chance by five standard
  // deviations.
  std::string pair_posts(const std::map<std::string, std::int64_t>& authors) const {
    std::string wins;
    for (const auto& [name, rows] : rows_of_posts()) {
      const auto attempt = [&, &table = name, &all = rows](const std::string& way, auto key_of) {
        auto sorted = all;
        std::ranges::stable_sort(sorted, {}, [&](const Clue& clue) { return key_of(*clue.row); });
        Pairs guesses;
        for (std::size_t next = 1; next < sorted.size(); ++next)
          guesses.insert(std::minmax({sorted[next - 1].post, sorted[next].post}));
        if (beats_chance(guesses, authors)) wins += table + " " + way + ", ";
      };
      attempt("in order", [](const Row&) { return 0; });
      for (const auto& field : *rows.front().row) {
        const std::string& column = field.first;
        attempt(column, [&](const Row& row) { return as_number(row.at(column)); });
        attempt(column + " as text", [&](const Row& row) { return row.at(column); });
        attempt(column + " by length", [&](const Row& row) { return row.at(column).size(); });
      }
    }
    return wins;
  }

  // The same sorts of the mailboxes, laid beside the mail gateway's log. Returns the most that any
  // of them names correctly.
  int name_mailboxes(const std::vector<std::string>& ids_in_order_of_mails) const {
    const auto hits = [&](const Table& rows) {
      int count = 0;
      for (std::size_t place = 0; place < rows.size(); ++place)
        count += rows[place].at("id") == ids_in_order_of_mails.at(place);
      return count;
    };
    const Table& mailboxes = tables.at("mailboxes");
    Table by_accounts;
    for (const Row& account : tables.at("accounts"))
      by_accounts.push_back({{"id", account.at("mailbox_id")}});
    int most = std::max(hits(mailboxes), hits(by_accounts));
    for (const auto& field : mailboxes.front()) {
      Table sorted = mailboxes;
      std::ranges::stable_sort(sorted, {},
                               [&](const Row& row) { return as_number(row.at(field.first)); });
      most = std::max(most, hits(sorted));
    }
    return most;
  }

  // Leaves out the guesses about posts that `authors` does not have.
  static bool beats_chance(Pairs guesses, const std::map<std::string, std::int64_t>& authors) {
    std::map<std::int64_t, double> counts;
    for (const auto& [post, author] : authors) ++counts[author];
    double chance = 0;
    for (const auto& [author, count] : counts)
      chance += std::pow(count / static_cast<double>(authors.size()), 2);
    std::erase_if(guesses, [&](const auto& pair) {
      return pair.first == pair.second || !authors.contains(pair.first) ||
             !authors.contains(pair.second);
    });
    const auto right = std::ranges::count_if(guesses, [&](const auto& pair) {
      return authors.at(pair.first) == authors.at(pair.second);
    });
    const double expected = chance * static_cast<double>(guesses.size());
    return static_cast<double>(right) > expected + 5 * std::sqrt(expected) + 4;
  }

  std::map<std::string, Table> tables;

 private:
  struct Clue {
    const Row* row;
    std::string post;
  };

  static std::pair<std::size_t, std::string> as_number(const std::string& value) {
    return {value.size(), value};
  }

  static bool is_id_or_hash(const std::string& value) {
    return value.size() > 12 && value.find_first_not_of("0123456789abcdef") == std::string::npos;
  }

  std::string post_of(const std::string& table, const Row& row) const {
    if (table == "pending_posts") return row.at("id");
    if (table == "authorships" && row.contains("pending_id") && !row.at("pending_id").empty())
      return row.at("pending_id");
    if (row.contains("board_id") && (table == "posts" || row.contains("post_id")))  // As in 0.1.0.
      return row.at("board_id") + " " + row.at("thread_id") + " " +
             row.at(table == "posts" ? "id" : "post_id");
    const auto number = row.find(table == "posts" ? "number" : "post_number");
    if (number != row.end() && !number->second.empty()) {
      return to_subject(breakroom::PostId{breakroom::ThreadId(std::stoll(row.at("thread_id"))),
                                          breakroom::PostNumber(std::stoi(number->second))});
    }
    return "";
  }

  std::map<std::string, std::vector<Clue>> rows_of_posts() const {
    std::multimap<std::string, std::string> posts_by_value;
    for (const auto& [name, table] : tables) {
      for (const Row& row : table) {
        const std::string post = post_of(name, row);
        for (const auto& [column, value] : row) {
          if (!post.empty() && is_id_or_hash(value)) posts_by_value.emplace(value, post);
        }
      }
    }
    std::map<std::string, std::vector<Clue>> clues;
    for (const auto& [name, table] : tables) {
      for (const Row& row : table) {
        std::set<std::string> posts{post_of(name, row)};
        for (const auto& [column, value] : row) {
          for (auto [found, end] = posts_by_value.equal_range(value); found != end; ++found)
            posts.insert(found->second);
        }
        posts.erase("");
        for (const std::string& post : posts) clues[name].push_back({&row, post});
      }
    }
    return clues;
  }
};
