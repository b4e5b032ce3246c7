#include "lib/moderation/staff/seats.h"

#include "lib/base/refusal/refusal.h"
#include "lib/store/crypto/random.h"

namespace breakroom::staff {
namespace {

constexpr Days kCodeLifetime{7};

std::string code_hash(const Context& context, const Secret& code) {
  return context.keys.hash("seat", crypto::canonical_code(code));
}

std::string feed_hash(const Context& context, const Secret& code) {
  return context.keys.hash("feed", code.reveal());
}

Seat to_seat(const db::Row& row) {
  return {row.get<SeatId>("id"),
          row.text("label"),
          {row.get<Role>("role"), row.maybe<BoardId>("board_id")},
          row.maybe<std::string>("board"),
          row.maybe<AccountId>("account_id")};
}

std::vector<Seat> list(ReadTx& tx, const std::string& condition, db::Params params) {
  return db::map(
      tx.exec(R"(SELECT id, label, role, board_id, account_id,
                                   (SELECT name FROM boards WHERE id = board_id) AS board
                            FROM seats WHERE )" +
                  condition + " ORDER BY role = 'admin' DESC, board NULLS FIRST, label, id",
              params),
      to_seat);
}

SeatId insert(WriteTx& tx, const std::string& label, const Position& position,
              std::optional<AccountId> holder, const std::optional<std::string>& hash, Date today) {
  if (position.role == Role::kAdmin && position.board) throw Refusal(Code::kAdminOfBoard);
  const SeatId id(crypto::random_id());
  tx.exec(R"(INSERT INTO seats (id, label, role, board_id, account_id, code_hash, created_on)
             VALUES ($1, $2, $3, $4, $5, $6, $7))",
          {id, label, position.role, position.board, holder, hash, today});
  return id;
}

}  // namespace

Secret add_vacant_seat(WriteTx& tx, const std::string& label, const Position& position) {
  Secret code = crypto::random_code(5);
  insert(tx, label, position, std::nullopt, code_hash(tx, code), tx.clock.today());
  return code;
}

Seat add_taken_seat(WriteTx& tx, const std::string& label, const Position& position,
                    AccountId holder, Date today) {
  return find_seat(tx, insert(tx, label, position, holder, std::nullopt, today)).value();
}

std::optional<Seat> take_seat(WriteTx& tx, AccountId holder, const Secret& code) {
  const auto row = tx.find(R"(UPDATE seats SET account_id = $1, code_hash = NULL
                 WHERE code_hash = $2 AND created_on >= $3 RETURNING id)",
                           {holder, code_hash(tx, code), tx.clock.today() - kCodeLifetime});
  return row ? find_seat(tx, row->get<SeatId>("id")) : std::nullopt;
}

void remove_seat(WriteTx& tx, SeatId id) {
  tx.exec("DELETE FROM seats WHERE id = $1", {id});
}

void expire_vacant_seats(WriteTx& tx, Date today) {
  tx.exec("DELETE FROM seats WHERE account_id IS NULL AND created_on < $1",
          {today - kCodeLifetime});
}

std::vector<Seat> list_seats(ReadTx& tx) {
  return list(tx, "true", {});
}

std::vector<Seat> seats_of(ReadTx& tx, AccountId holder) {
  return list(tx, "account_id = $1", {holder});
}

std::optional<Seat> find_seat(ReadTx& tx, SeatId id) {
  auto seats = list(tx, "id = $1", {id});
  return seats.empty() ? std::nullopt : std::optional(std::move(seats.front()));
}

void set_feed_code(WriteTx& tx, AccountId holder, const std::optional<Secret>& code) {
  tx.exec("UPDATE seats SET feed_hash = $2 WHERE account_id = $1",
          {holder, code ? std::optional(feed_hash(tx, *code)) : std::nullopt});
}

bool has_feed(ReadTx& tx, AccountId holder) {
  return tx.any("SELECT FROM seats WHERE account_id = $1 AND feed_hash IS NOT NULL", {holder});
}

std::optional<AccountId> find_feed_holder(ReadTx& tx, const Secret& code) {
  const auto row = tx.find(R"(SELECT a.id FROM seats JOIN accounts a ON a.id = account_id
                              WHERE feed_hash = $1 AND closed_on IS NULL)",
                           {feed_hash(tx, code)});
  return db::column<AccountId>(row, "id");
}

std::vector<SeatId> lock_active_admin_seats(WriteTx& tx) {
  const db::Rows rows = tx.exec(R"(SELECT s.id FROM seats s JOIN accounts a ON a.id = s.account_id
                 WHERE role = 'admin' AND closed_on IS NULL ORDER BY s.id FOR UPDATE OF s)");
  return db::column<SeatId>(rows, "id");
}

}  // namespace breakroom::staff
