#include "lib/moderation/report_notes.h"

namespace breakroom::reports {

std::map<PostId, Notes> read_notes(ReadTx& tx, const std::vector<PostId>& posts) {
  const PostArrays ids(posts);
  std::map<PostId, Notes> notes;
  for (const db::Row& row : tx.exec(R"(SELECT thread_id, post_number, id, note FROM reports
        JOIN unnest($1::bigint[], $2::int[]) p (thread_id, post_number) USING (thread_id, post_number)
        WHERE note <> '')",
                                    {ids.threads, ids.numbers}))
    notes[to_post_id(row)][row.bigint("id")] = row.text("note");
  return notes;
}

void replace_notes(WriteTx& tx, const LockedPost& post, const Notes& notes) {
  for (const db::Row& row :
       tx.exec("SELECT id, note FROM reports WHERE (thread_id, post_number) = ($1, $2)",
               {post.id.thread, post.id.number})) {
    const auto found = notes.find(row.bigint("id"));
    const std::string note = found == notes.end() ? "" : found->second;
    if (note == row.text("note")) continue;
    tx.exec("UPDATE reports SET note = $2 WHERE id = $1", {row.bigint("id"), note});
  }
}

}  // namespace breakroom::reports
