#include "lib/boards/board.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lib/refusal/refusal.h"

namespace breakroom::boards {
namespace {

// The snapshot file holds this too, so a later release may add a field but not drop one.
constexpr const char* kBoardJson = R"(json_build_object(
  'id', b.id, 'name', b.name, 'title', b.title, 'rules', b.rules, 'access', b.access,
  'domains', b.domains, 'max_threads', b.max_threads, 'bump_limit', b.bump_limit,
  'post_limit', b.post_limit, 'poster_ids', b.poster_ids, 'read_only', b.read_only,
  'slow_seconds', b.slow_seconds,
  'is_public', b.access = 'public' AND NOT (SELECT closed FROM site),
  'moderators', ARRAY(SELECT account_id FROM seats
                      WHERE board_id = b.id AND account_id IS NOT NULL ORDER BY 1),
  'removals', (SELECT removals FROM board_stamps WHERE board_id = b.id),
  'modified', coalesce((SELECT modified FROM board_stamps WHERE board_id = b.id AND NOT EXISTS (
                         SELECT FROM changes WHERE board_id = b.id AND in_place)), 0)))";

Board to_board(const nlohmann::json& json) {
  return {.id = json.at("id"),
          .name = json.at("name"),
          .settings = {.title = json.at("title"),
                       .rules = json.at("rules"),
                       .access = parse_access(json.at("access").get<std::string>()),
                       .domains = json.at("domains"),
                       .max_threads = json.at("max_threads"),
                       .bump_limit = json.at("bump_limit"),
                       .post_limit = json.at("post_limit"),
                       .poster_ids = json.at("poster_ids"),
                       .read_only = json.at("read_only"),
                       .slow_seconds = json.at("slow_seconds")},
          .is_public = json.at("is_public"),
          .moderators = json.at("moderators"),
          .modified = json.at("modified"),
          .removals = json.at("removals")};
}

std::optional<Board> find_by(db::Tx& tx, const std::string& column, const db::Param& value) {
  const auto row = tx.find(
      std::string("SELECT ") + kBoardJson + " FROM boards b WHERE b." + column + " = $1", {value});
  if (!row) return std::nullopt;
  return to_board(nlohmann::json::parse(row->text(0)));
}

Board required(std::optional<Board> board) {
  if (!board) throw not_found();
  return std::move(*board);
}

}  // namespace

const char* name_of(Access access) {
  return access == Access::kPublic ? "public" : access == Access::kMembers ? "members" : "domains";
}

Access parse_access(std::string_view name) {
  for (const Access access : {Access::kPublic, Access::kMembers, Access::kDomains}) {
    if (name == name_of(access)) return access;
  }
  throw Refusal(Refusal::Kind::kInvalid, "field_missing", {{"field", "access"}});
}

bool Board::admits(const Reader& reader) const {
  if (is_public) return true;
  if (reader.account_id == 0) return false;
  return settings.access != Access::kDomains ||
         std::count(settings.domains.begin(), settings.domains.end(), reader.domain) > 0 ||
         std::count(moderators.begin(), moderators.end(), reader.account_id) > 0;
}

std::vector<int> Directory::ids_for(const Reader& reader) const {
  std::vector<int> ids;
  for (const auto& [name, board] : boards) {
    if (board.admits(reader)) ids.push_back(board.id);
  }
  return ids;
}

std::string directory_json(db::Tx& tx) {
  return tx
      .one(std::string(R"(SELECT json_build_object(
                            'closed', closed, 'release', release, 'pages_since', pages_since,
                            'busy_threads', ARRAY(
                              SELECT ARRAY[t.board_id, t.thread_id, t.modified] FROM board_stamps b,
                              LATERAL (SELECT * FROM thread_stamps
                                       WHERE board_id = b.board_id AND modified > b.modified - 120
                                       ORDER BY modified DESC LIMIT 100) t
                              WHERE b.modified > extract(epoch FROM now())::bigint - 300 AND NOT EXISTS (
                                SELECT FROM changes WHERE board_id = t.board_id AND thread_id = t.thread_id)),
                            'boards', ARRAY(SELECT )") +
           kBoardJson + " FROM boards b ORDER BY b.id)) FROM site")
      .text(0);
}

Directory Directory::parse(const std::string& json) {
  const auto root = nlohmann::json::parse(json);
  Directory directory{root.at("closed"), root.at("release"), root.at("pages_since")};
  std::map<int, Board*> by_id;
  for (const auto& board : root.at("boards"))
    by_id[board.at("id")] = &(directory.boards[board.at("name")] = to_board(board));
  for (const auto& stamp : root.at("busy_threads"))
    by_id.at(stamp[0])->busy_threads[stamp[1]] = stamp[2];
  return directory;
}

Directory Directory::load(db::Tx& tx) {
  return parse(directory_json(tx));
}

std::optional<Board> find_board(db::Tx& tx, const BoardName& name) {
  return find_by(tx, "name", name.str());
}

Board require_board(db::Tx& tx, const BoardName& name) {
  return required(find_board(tx, name));
}

Board require_board(db::Tx& tx, int id) {
  return required(find_by(tx, "id", id));
}

}  // namespace breakroom::boards
