#include "fcgi/visit.h"

#include "fcgi/session.h"
#include "lib/accounts/totp.h"
#include "lib/site/fields.h"

namespace breakroom::web {

using Kind = Refusal::Kind;
using Mode = db::Tx::Mode;

Visit::Visit(Worker& owner, const Request& incoming)
    : worker(owner),
      config(owner.config),
      request(incoming),
      preferences(owner.looks.preferences(incoming.param("VIEW"))) {}

std::string Visit::say(const std::string& key, const PhraseArgs& values) const {
  return preferences.language.phrases.say(key, values);
}

bool Visit::uses_snapshot() {
  if (!trusts_snapshot_) trusts_snapshot_ = worker.snapshot.catch_up();
  return *trusts_snapshot_;
}

const boards::Directory& Visit::directory() {
  if (uses_snapshot()) return worker.snapshot.directory();
  if (!directory_) {
    db::Tx tx(worker.db, Mode::kAutocommit);
    directory_ = boards::Directory::load(tx);
  }
  return *directory_;
}

const std::optional<accounts::Token>& Visit::token() {
  if (token_) return *token_;
  const Secret jwt = presented_token(request);
  auto token = jwt.reveal().empty() ? std::nullopt : worker.tokens.verify(config, site().keys, jwt);
  if (token && uses_snapshot()) {
    if (worker.snapshot.is_revoked(*token)) token.reset();
  } else if (token) {
    db::Tx tx(worker.db, Mode::kAutocommit);
    account_ = accounts::find_account(site(), tx, *token);
    if (!account_) token.reset();
  }
  return token_.emplace(std::move(token));
}

boards::Reader Visit::reader() {
  const auto& valid = token();
  if (!valid) return {};
  return {valid->account_id, account_ ? account_->domain : valid->domain};
}

const accounts::Account& Visit::account() {
  ask_database();
  if (!token() || !account_) throw Refusal(Kind::kSignedOut, "signed_out");
  return *account_;
}

const moderation::Staff& Visit::staff() {
  if (staff_) return *staff_;
  const std::int64_t id = account().id;
  db::Tx tx(worker.db, Mode::kAutocommit);
  auto found = moderation::find_staff(tx, id);
  if (!found) throw Refusal(Kind::kForbidden, "staff_only");
  if (config.moderation.require_totp && !accounts::has_totp(tx, id))
    throw Refusal(Kind::kForbidden, "totp_required");
  return staff_.emplace(std::move(*found));
}

const boards::Board& Visit::board() {
  if (board_ != nullptr) return *board_;
  if (uses_snapshot()) {
    const auto& boards = directory().boards;
    const auto known = boards.find(path.board);
    if (known != boards.end() && (known->second.is_public || known->second.admits(reader()))) {
      return *(board_ = &known->second);
    }
  }
  // A board or a seat can be newer than the snapshot.
  return *(board_ = &fresh_board_.emplace(readable_board(BoardName::parse(path.board))));
}

boards::Board Visit::readable_board(const BoardName& name) {
  const boards::Reader who = reader();
  db::Tx tx(worker.db, Mode::kAutocommit);
  boards::Board found = boards::require_board(tx, name);
  if (!found.admits(who)) throw not_found();
  return found;
}

int Visit::page_number() const {
  const std::string_view typed = request.param("PAGE");
  const auto number = typed.empty() ? 1 : parse_id(typed);
  if (!number || *number > 1'000'000) throw not_found();
  return *number;
}

}  // namespace breakroom::web
