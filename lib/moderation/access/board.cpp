#include "lib/moderation/access/board.h"

#include <nlohmann/json.hpp>

#include "lib/base/refusal/refusal.h"

namespace breakroom::access {
namespace {

Board from_json_column(const db::Row& row) {
  return to_board(nlohmann::json::parse(row.text("board")));
}

Board required(std::optional<Board> board) {
  if (!board) throw not_found();
  return std::move(*board);
}

}  // namespace

Board to_board(const nlohmann::json& row) {
  Board board{
      .id = BoardId(row.at("id").get<int>()),
      .name = row.at("name"),
      .settings = {.title = row.at("title"),
                   .rules = row.at("rules"),
                   .access =
                       enum_named<boards::Access>(row.at("access").get<std::string>()).value(),
                   .domains = row.at("domains"),
                   .max_threads = row.at("max_threads"),
                   .bump_limit = row.at("bump_limit"),
                   .post_limit = row.at("post_limit"),
                   .poster_ids = row.at("poster_ids"),
                   .archive_days = row.at("archive_days")},
      .restrictions = {row.at("read_only"), row.at("slow_seconds")},
      .audience = {row.at("is_public"), row.at("admits_all_members"), row.at("domains")}};
  for (const auto& id : row.at("moderators"))
    board.audience.moderators.emplace_back(id.get<std::int64_t>());
  return board;
}

std::optional<Board> find_board(ReadTx& tx, const BoardName& name) {
  return db::map(tx.find(R"(SELECT to_json(b) AS board FROM boards_with_audience b
                            WHERE id = (SELECT board_named($1)))",
                         {name.str()}),
                 from_json_column);
}

std::vector<Board> list_boards(ReadTx& tx) {
  return db::map(
      tx.exec(
          R"(SELECT to_json(b) AS board FROM boards_with_audience b ORDER BY name COLLATE "C")"),
      from_json_column);
}

Board require_board(ReadTx& tx, const BoardName& name) {
  return required(find_board(tx, name));
}

Board load_board(ReadTx& tx, BoardId id) {
  return required(
      db::map(tx.find("SELECT to_json(b) AS board FROM boards_with_audience b WHERE id = $1", {id}),
              from_json_column));
}

std::optional<BoardId> id_of(ReadTx& tx, const std::optional<BoardName>& name) {
  return name ? std::optional(require_board(tx, *name).id) : std::nullopt;
}

bool is_public_now(ReadTx& tx, BoardId id) {
  return tx.any("SELECT FROM boards_with_audience WHERE id = $1 AND is_public", {id});
}

}  // namespace breakroom::access
