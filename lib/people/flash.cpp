#include "lib/people/flash.h"
#include "lib/people/accounts/account.h"

#include <sstream>

namespace breakroom::flash {
namespace {

using TenMinutes = std::chrono::duration<std::int64_t, std::ratio<600>>;

constexpr Minutes kTextLifetime{30};
constexpr const char* kPurpose = "answer";
constexpr std::size_t kOwnerLine = 60;

std::string id_of(const Context& context, const Secret& secret) {
  return context.keys.hash("answer id", secret.reveal());
}

// The line before the text. It has one length, and is blank without an owner.
std::string line_of(ReadTx& tx, const std::optional<Owner>& owner) {
  std::string line;
  if (owner) {
    const auto account = accounts::find(tx, owner->account);
    line = owner->account.str() + " " + owner->token.str() + " " +
           (account ? account->epoch.str() : "0");
  }
  line.resize(kOwnerLine, ' ');
  return line;
}

bool has_signed_out(ReadTx& tx, const std::string& line) {
  std::int64_t account = 0;
  std::int64_t token = 0;
  std::int64_t epoch = 0;
  return std::istringstream(line) >> account >> token >> epoch &&
         !accounts::find_by_token(tx, {AccountId(account), TokenId(token), TokenId(epoch)});
}

}  // namespace

void save(WriteTx& tx, const Secret& secret, const Entry& entry) {
  const Time sent = std::chrono::ceil<TenMinutes>(tx.clock.now());
  tx.exec("INSERT INTO flash VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {id_of(tx, secret),
           tx.keys.seal_under(secret, kPurpose, line_of(tx, entry.owner) + entry.text), sent});
}

std::optional<Record> find(ReadTx& tx, const Secret& secret) {
  const auto row =
      tx.find("SELECT CASE WHEN sent_at > $2 THEN sealed END AS sealed FROM flash WHERE id = $1",
              {id_of(tx, secret), tx.clock.now() - kTextLifetime});
  if (!row) return std::nullopt;
  if (row->is_null("sealed")) return Record();
  const std::string text = tx.keys.open_under(secret, kPurpose, row->text("sealed")).value();
  if (has_signed_out(tx, text.substr(0, kOwnerLine))) return Record();
  return Record{text.substr(kOwnerLine)};
}

void expire(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM flash WHERE sent_at < $1", {now - Days(1)});
  tx.exec("UPDATE flash SET sealed = NULL WHERE sent_at <= $1 AND sealed IS NOT NULL",
          {now - kTextLifetime});
}

}  // namespace breakroom::flash
