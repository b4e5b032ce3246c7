#include "lib/posting/polls.h"

#include <algorithm>
#include <sstream>

#include "lib/accounts/sanctions.h"
#include "lib/markup/markup.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::posting {
namespace {

using Kind = Refusal::Kind;

constexpr int kMaxOptions = 10;
constexpr int kMaxOptionLength = 100;

}  // namespace

std::vector<std::string> poll_options(std::string_view typed) {
  std::istringstream lines(checked_text(typed, "poll", 4000, Need::kOptional));
  std::vector<std::string> options;
  bool has_twins = false;
  for (std::string line; std::getline(lines, line);) {
    std::string option =
        markup::to_source(checked_line(line, "option", kMaxOptionLength, Need::kOptional));
    has_twins |= std::find(options.begin(), options.end(), option) != options.end();
    if (!option.empty()) options.push_back(std::move(option));
  }
  if (has_twins || options.size() == 1 || std::ssize(options) > kMaxOptions) {
    throw Refusal(Kind::kInvalid, "poll_options", {{"limit", kMaxOptions}});
  }
  return options;
}

void vote(const Site& site, db::Tx& tx, const accounts::Account& account,
          const boards::Board& board, int thread, std::string_view option) {
  const auto poll = tx.find(
      R"(SELECT p.serial, cardinality(p.options), t.locked,
                p.serial > (SELECT last_older_poll FROM accounts WHERE id = $3)
         FROM polls p JOIN threads t ON (t.board_id, t.id) = ($1, $2) AND NOT t.hidden
         WHERE p.board_id = $1 AND p.thread_id = $2 FOR NO KEY UPDATE OF p)",
      {board.id, thread, account.id});
  if (!poll) throw not_found();
  if (option.empty()) throw Refusal(Kind::kInvalid, "field_missing", {{"field", "option"}});
  const int choice = checked_number(option, "option", 1, poll->integer(1));
  if (board.settings.read_only) throw Refusal(Kind::kForbidden, "board_read_only");
  if (poll->boolean(2)) throw Refusal(Kind::kForbidden, "thread_locked");
  accounts::require_counted(account);
  if (!poll->boolean(3)) throw Refusal(Kind::kForbidden, "newer_than_poll");
  accounts::require_unbanned(tx, account, board.id);
  if (!tx.find("INSERT INTO voters VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
               {poll->bigint(0),
                site.keys.hash("voter", poll->text(0) + " " + std::to_string(account.id))})) {
    throw Refusal(Kind::kConflict, "already_voted");
  }
  tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1",
          {poll->bigint(0), choice});
}

void forget_old_counts(db::Connection& connection) {
  db::Tx(connection, db::Tx::Mode::kAutocommit).script("VACUUM (FULL, SKIP_LOCKED) polls");
}

}  // namespace breakroom::posting
