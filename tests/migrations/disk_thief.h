// A thief who has the key file and the database's disk: each version of each row that is still in a
// page, and the write-ahead log. They are also told which transaction made each deed.
#pragma once

#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/keys.h"
#include "tests/migrations/thief.h"

class DiskThief {
 public:
  // Whose each post, report, vote or agreement was, by the number of its transaction.
  using Deeds = std::map<std::int64_t, std::int64_t>;

  DiskThief(breakroom::db::Connection& connection, breakroom::crypto::Keys keys,
            const std::string& log_start)
      : keys_(std::move(keys)) {
    breakroom::db::Tx tx(connection, breakroom::db::kAutocommit);
    tx.script(
        "CREATE EXTENSION IF NOT EXISTS pageinspect; CREATE EXTENSION IF NOT EXISTS pg_walinspect");
    for (const auto& row : tx.exec("SELECT id, mailbox_id FROM accounts")) {
      for (const char* column : {"id", "mailbox_id"}) {
        if (!row.is_null(column)) owners_[row.bigint(column)] = row.bigint("id");
      }
    }
    read_pages(tx);
    read_log(tx, log_start);
    for (const char* table : {"voters", "agreement_marks"}) read_marks(tx, table);
  }

  // For each deed, guesses the account that its transaction names, or else that the nearest one
  // does. Returns the share of right guesses.
  double name(const Deeds& deeds) const {
    std::map<std::int64_t, std::int64_t> named;
    for (const auto& [transaction, accounts] : accounts_) {
      if (accounts.size() == 1) named.emplace(transaction, *accounts.begin());
    }
    double right = 0;
    for (const auto& [transaction, truth] : deeds) {
      const auto after = named.lower_bound(transaction);
      right += (after != named.end() && after->second == truth) ||
               (after != named.begin() && std::prev(after)->second == truth);
    }
    return right / static_cast<double>(deeds.size());
  }

  // Guesses that two deeds which changed one row are one person's. Returns the tables where that
  // beats chance.
  std::string pair(const Deeds& deeds) const {
    std::map<std::string, std::int64_t> authors;
    for (const auto& [transaction, account] : deeds) authors[std::to_string(transaction)] = account;
    std::string wins;
    for (const auto& [table, guesses] : rewrites_) {
      if (Thief::beats_chance(guesses, authors)) wins += table + " ";
    }
    return wins;
  }

  std::size_t log_records = 0;

 private:
  void read_pages(breakroom::db::Tx& tx) {
    for (const auto& row : tx.exec(R"(
        SELECT relname, t_xmin, t_xmax, encode(t_data, 'hex') AS bytes
        FROM (SELECT oid, relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' OFFSET 0) c,
          generate_series(0, pg_relation_size(oid) / 8192 - 1) block, heap_page_items(get_raw_page(relname, block))
        WHERE t_data IS NOT NULL)")) {
      const std::string bytes = breakroom::crypto::from_hex(row.text("bytes"));
      search(row.bigint("t_xmin"), bytes);
      if (row.bigint("t_xmax") == 0) continue;
      search(row.bigint("t_xmax"), bytes);
      rewrites_[row.text("relname")].insert(std::minmax({row.text("t_xmin"), row.text("t_xmax")}));
    }
  }

  void read_log(breakroom::db::Tx& tx, const std::string& start) {
    std::map<std::string, std::string> files;
    std::map<std::string, std::string> writers;  // By a row's table, block and place.
    for (const auto& record : tx.exec(R"(
        SELECT xid, resource_manager = 'Heap' AS is_heap, end_lsn - start_lsn AS size, f.*,
          coalesce(pg_filenode_relation(0, substring(block_ref, 'rel \d+/\d+/(\d+)')::oid)::text, 'gone') AS name,
          concat(substring(block_ref, '#0: (.*? blk \d+)'), ' ',
                 coalesce(substring(description, 'new off (\d+)'), substring(description, '^off (\d+)'))) AS place,
          CASE WHEN record_type LIKE '%UPDATE%' THEN concat(
            coalesce(substring(block_ref, '#1: (.*? blk \d+)'), substring(block_ref, '#0: (.*? blk \d+)')), ' ',
            substring(description, '^off (\d+)')) END AS old_place
        FROM pg_get_wal_records_info($1, pg_current_wal_flush_lsn()), pg_walfile_name_offset(start_lsn) f
        WHERE xid <> '0')",
                                      {start})) {
      ++log_records;
      std::string& file = files[record.text("file_name")];
      if (file.empty()) {
        file = breakroom::crypto::from_hex(
            tx.one("SELECT encode(pg_read_binary_file('pg_wal/' || $1), 'hex') AS bytes",
                   {record.text("file_name")})
                .text("bytes"));
      }
      search(record.bigint("xid"),
             file.substr(record.bigint("file_offset"), record.bigint("size")));
      if (!record.boolean("is_heap")) continue;
      if (!record.is_null("old_place") && writers.contains(record.text("old_place")))
        rewrites_[record.text("name")].insert(
            std::minmax({writers[record.text("old_place")], record.text("xid")}));
      writers[record.text("place")] = record.text("xid");
    }
  }

  // A mark that the key file alone can make is found by trying each account.
  void read_marks(breakroom::db::Tx& tx, const std::string& table) {
    for (const auto& row :
         tx.exec("SELECT xmin, serial, mark FROM " + table + " t (serial, mark)")) {
      for (const auto& [id, account] : owners_) {
        for (const char* purpose : {"voter", "agreeing account"}) {
          if (keys_.hash(purpose, row.text("serial") + " " + std::to_string(id)) ==
              row.text("mark"))
            accounts_[row.bigint("xmin")].insert(account);
        }
      }
    }
  }

  // Looks for an account's or a mailbox's id: as a number, as a text, and in whatever the keys
  // open.
  void search(std::int64_t transaction, const std::string& bytes) {
    const auto note = [&](std::int64_t id) {
      if (const auto owner = owners_.find(id); owner != owners_.end())
        accounts_[transaction].insert(owner->second);
    };
    for (std::size_t at = 0; at + sizeof(std::int64_t) <= bytes.size(); ++at) {
      std::int64_t id = 0;
      bytes.copy(reinterpret_cast<char*>(&id), sizeof id, at);
      note(id);
    }
    for (const std::string& digits : runs(bytes, "0123456789", 12))
      note(std::strtoll(digits.c_str(), nullptr, 10));
    for (const std::string& hex : runs(bytes, "0123456789abcdef", 56)) {
      for (const char* purpose : {"link", "client", "answer"}) {
        if (const auto text = keys_.try_open(purpose, {1, hex})) search(transaction, *text);
      }
    }
  }

  static std::vector<std::string> runs(const std::string& bytes, const char* letters,
                                       std::size_t least) {
    std::vector<std::string> found;
    for (auto from = bytes.find_first_of(letters); from != std::string::npos;) {
      const auto end = std::min(bytes.find_first_not_of(letters, from), bytes.size());
      if (end - from >= least) found.push_back(bytes.substr(from, end - from));
      from = bytes.find_first_of(letters, end);
    }
    return found;
  }

  breakroom::crypto::Keys keys_;
  std::map<std::int64_t, std::int64_t> owners_;
  std::map<std::int64_t, std::set<std::int64_t>> accounts_;  // That each transaction names.
  std::map<std::string, Thief::Pairs> rewrites_;
};
