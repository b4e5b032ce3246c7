#include "lib/media/rows.h"

namespace breakroom::media {

File to_file(const db::Row& row) {
  const std::string state = row.text(10);
  return {.name = row.text(0),
          .extension = row.text(1),
          .thumb_extension = row.text(2),
          .width = row.integer(3),
          .height = row.integer(4),
          .thumb_width = row.integer(5),
          .thumb_height = row.integer(6),
          .bytes = row.bigint(7),
          .duration_ms = row.bigint(8),
          .spoiler = row.boolean(9),
          .state = state == "ready"    ? File::State::kReady
                   : state == "failed" ? File::State::kFailed
                                       : File::State::kConverting,
          .deleted = row.boolean(11)};
}

void insert_file(db::Tx& tx, const Owner& owner, int position, const File& file) {
  tx.exec(R"(INSERT INTO files (name, board_id, thread_id, post_id, pending_id, position, extension,
                                thumb_extension, width, height, thumb_width, thumb_height, bytes,
                                duration_ms, spoiler, state)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16))",
          {file.name, owner.board_id, owner.thread, owner.post, owner.pending_id, position,
           file.extension, file.thumb_extension, file.width, file.height, file.thumb_width,
           file.thumb_height, file.bytes, file.duration_ms, file.spoiler,
           file.state == File::State::kReady ? "ready" : "converting"});
}

std::optional<Owner> find_owner(db::Tx& tx, const std::string& file_name) {
  const auto row =
      tx.find("SELECT board_id, thread_id, post_id, pending_id FROM files WHERE name = $1",
              {stem_of(file_name)});
  if (!row) return std::nullopt;
  if (row->is_null(3)) return Owner{row->integer(0), row->integer(1), row->integer(2)};
  return Owner{.board_id = row->integer(0), .pending_id = row->bigint(3)};
}

std::string stem_of(const std::string& file_name) {
  return file_name.substr(0, file_name.find_first_of("-."));
}

}  // namespace breakroom::media
