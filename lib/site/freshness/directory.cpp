#include "lib/site/freshness/directory.h"

#include <nlohmann/json.hpp>

namespace breakroom::freshness {
namespace {

// During an upgrade, workers of the release before read this too. So a field may be added, with a
// new number here, but not dropped or given another meaning: a stamp of 0 is none.
constexpr int kFormat = 4;

}  // namespace

// Every worker parses this at each change, so it names only the busiest threads' stamps.
std::string directory_json(ReadTx& tx) {
  const db::Row row = tx.one(
      R"(SELECT json_build_object(
           'format', $1::int, 'closed', closed, 'release', release, 'pages_since', pages_since,
           'notice', notice, 'contact', contact,
           'busy_threads', ARRAY(
             SELECT ARRAY[t.board_id, (SELECT number FROM threads WHERE id = t.thread_id), t.modified]
             FROM (SELECT * FROM board_stamps WHERE modified > extract(epoch FROM now())::bigint - 300
                   ORDER BY modified DESC, board_id) b,
             LATERAL (SELECT * FROM current_thread_stamps
                      WHERE board_id = b.board_id AND modified > b.modified - 120
                      ORDER BY modified DESC LIMIT 100) t
             WHERE board_of(t.thread_id) = b.board_id
             LIMIT 300),
           'boards', ARRAY(
             SELECT to_json(board) FROM (
               SELECT b.*, s.removals, coalesce(s.modified, 0) AS modified
               FROM boards_with_audience b JOIN current_board_stamps s ON s.board_id = b.id) board
             ORDER BY name COLLATE "C")) AS directory
         FROM site)",
      {kFormat});
  return row.text("directory");
}

std::optional<Directory> Directory::parse(const std::string& json) {
  const auto root = nlohmann::json::parse(json);
  if (root.value("format", 1) < kFormat) return std::nullopt;
  Directory directory{root.at("closed"), root.at("release"), root.at("pages_since")};
  directory.notice = root.at("notice");
  directory.contact = root.at("contact");
  for (const auto& row : root.at("boards")) {
    const Board& board = directory.boards.emplace_back(access::to_board(row));
    const std::int64_t modified = row.at("modified");
    directory.stamps[board.id] = {modified == 0 ? Stamp() : modified, row.at("removals")};
  }
  for (const auto& stamp : root.at("busy_threads")) {
    directory.stamps.at(BoardId(stamp[0].get<int>()))
        .busy_threads[ThreadNumber(stamp[1].get<int>())] = stamp[2];
  }
  return directory;
}

Directory Directory::load(ReadTx& tx) {
  return parse(directory_json(tx)).value();
}

const Board* Directory::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(boards, name, {}, &Board::name);
  return found != boards.end() && found->name == name ? &*found : nullptr;
}

const BoardStamps& Directory::stamps_of(BoardId board) const {
  static const BoardStamps none;
  const auto found = stamps.find(board);
  return found == stamps.end() ? none : found->second;
}

}  // namespace breakroom::freshness
