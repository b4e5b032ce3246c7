#include "lib/moderation/reports.h"

#include "lib/base/refusal/refusal.h"
#include "lib/forum/erasures.h"
#include "lib/store/tags.h"

namespace breakroom::reports {
namespace {

constexpr int kLongestNotes = 20'000;
const std::vector<std::string> kGravestFirst{"private_person", "illegal", "abuse", "spam", "other"};

// $1 and $2 are the post.
const std::string kOfPost = " WHERE (thread_id, post_number) = ($1, $2) ";

// The reports on a deleted thread's replies wait for its return, but a takedown request is always
// read.
const std::string kInQueue = R"(
  SELECT r.*, t.board_id FROM reports r JOIN threads t ON t.id = r.thread_id
  JOIN posts o ON (o.thread_id, o.number) = (t.id, 1)
  WHERE closed_at IS NULL AND (o.hidden IS DISTINCT FROM 'deleted' OR post_number = 1 OR reason = 'takedown'))";

Report to_report(const db::Row& row) {
  return {row.get<Reason>("reason"), row.text("note"), row.bigint("id")};
}

// Returns false if the first report is gone.
bool add_to_first(WriteTx& tx, std::int64_t id, const Report& report) {
  const auto row = tx.find(
      R"(UPDATE reports SET closed_at = NULL, reason = CASE
           WHEN closed_at IS NULL AND array_position($4::text[], reason) < array_position($4, $2::text)
           THEN reason ELSE $2 END, note = CASE
           WHEN strpos(note, $3) > 0 THEN note ELSE concat_ws(E'\n\n', nullif(note, ''), $3::text) END
         WHERE id = $1 RETURNING length(note))",
      {id, report.reason, report.note, kGravestFirst});
  if (row && row->integer("length") > kLongestNotes) {
    throw Refusal(Code::kFieldTooLong,
                  {{"field", "note"}, {"limit", kLongestNotes}, {"length", row->bigint("length")}});
  }
  return row.has_value();
}

// A row for each reason that a post is in the queue. One that reports hid waits there even if none
// of them is left.
const std::string kCauses = "SELECT thread_id, post_number, board_id, id, reason FROM (" +
                            kInQueue +
                            R"() q UNION ALL
  SELECT thread_id, h.number, board_id, NULL, '' FROM posts h JOIN threads t ON t.id = thread_id
  WHERE h.hidden = 'reported' AND NOT EXISTS (
    SELECT FROM posts WHERE (thread_id, number) = (t.id, 1) AND hidden = 'deleted'))";

}  // namespace

void add(WriteTx& tx, const LockedPost& post, const std::optional<Reporter>& reporter,
         const Report& report) {
  std::optional<crypto::Tag> tag;
  if (reporter) {
    const db::Rows own = tags::made_by(
        reporter->key,
        tx.exec("SELECT id, nonce, tag FROM reports" + kOfPost, {post.id.thread, post.id.number}));
    if (!own.empty() && add_to_first(tx, own[0].bigint("id"), report)) return;
    tag = reporter->key.new_tag();
  }
  tx.exec(
      R"(INSERT INTO reports (thread_id, post_number, counts_to_hide, reason, note, made_on, nonce, tag)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8))",
      {post.id.thread, post.id.number, reporter && reporter->counts_to_hide, report.reason,
       report.note, tx.clock.today(), tag ? std::optional(tag->nonce) : std::nullopt,
       tag ? std::optional(tag->value) : std::nullopt});
}

std::int64_t count_towards_hiding(ReadTx& tx, const PostId& post) {
  if (is_kept(tx, post)) return 0;
  return tx
      .one("SELECT count(*) FROM reports" + kOfPost + "AND counts_to_hide AND closed_at IS NULL",
           {post.thread, post.number})
      .bigint("count");
}

std::vector<Report> reports_of(ReadTx& tx, const PostId& post, std::optional<int> most_notes) {
  const std::string open = "(SELECT * FROM reports" + kOfPost + "AND closed_at IS NULL AND note ";
  return db::map(tx.exec(open + "<> '' ORDER BY id LIMIT $3) UNION ALL " + open + "= '')",
                         {post.thread, post.number, most_notes}),
                 to_report);
}

Tally tally_of(ReadTx& tx, const PostId& post) {
  Tally tally;
  for (const db::Row& row :
       tx.exec("SELECT reason, count(*), count(nullif(note, '')) AS notes FROM reports" + kOfPost +
                   "AND closed_at IS NULL GROUP BY 1",
               {post.thread, post.number})) {
    tally.reasons[row.get<Reason>("reason")] = row.bigint("count");
    tally.notes += row.bigint("notes");
  }
  return tally;
}

Paged<std::string> notes_of(ReadTx& tx, const PostId& post, int page) {
  const Paging paging(tally_of(tx, post).notes, page);
  const db::Rows rows =
      tx.exec("SELECT note FROM reports" + kOfPost +
                  "AND closed_at IS NULL AND note <> '' ORDER BY id LIMIT $3 OFFSET $4",
              {post.thread, post.number, kRowsPerPage, paging.offset()});
  return {paging, db::column<std::string>(rows, "note")};
}

std::vector<crypto::Tag> tags_of(ReadTx& tx, const std::vector<std::int64_t>& reports) {
  return db::map(
      tx.exec("SELECT nonce, tag FROM reports WHERE id = ANY ($1) AND tag IS NOT NULL", {reports}),
      tags::to_tag);
}

void rewrite_notes(WriteTx& tx, const LockedPost& post,
                   const std::function<std::string(const std::string&)>& rewrite) {
  for (const db::Row& row : tx.exec("SELECT id, note FROM reports" + kOfPost + "AND note <> ''",
                                    {post.id.thread, post.id.number})) {
    if (const std::string note = rewrite(row.text("note")); note != row.text("note")) {
      tx.exec("UPDATE reports SET note = $2 WHERE id = $1", {row.bigint("id"), note});
      erasures::record_rewritten(tx, post.id);
    }
  }
}

void set_open(WriteTx& tx, const LockedPost& post, const std::vector<std::int64_t>& reports) {
  tx.exec("UPDATE reports SET closed_at = CASE WHEN closed_at IS NULL THEN $4::timestamptz END" +
              kOfPost + "AND (closed_at IS NULL) <> (id = ANY ($3))",
          {post.id.thread, post.id.number, reports, tx.clock.minute()});
}

void expire_closed(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM reports WHERE closed_at < $1", {now - Hours(1)});
}

bool is_kept(ReadTx& tx, const PostId& post) {
  return tx.any("SELECT FROM kept_posts" + kOfPost, {post.thread, post.number});
}

void set_kept(WriteTx& tx, const LockedPost& post, bool kept) {
  tx.exec(kept ? "INSERT INTO kept_posts VALUES ($1, $2) ON CONFLICT DO NOTHING"
               : "DELETE FROM kept_posts" + kOfPost,
          {post.id.thread, post.id.number});
}

std::vector<PostId> queued_posts(ReadTx& tx, const std::vector<BoardId>& boards) {
  const db::Rows rows = tx.exec("SELECT r.thread_id, post_number FROM (" + kCauses + R"() r
         JOIN posts p ON (p.thread_id, p.number) = (r.thread_id, post_number)
         WHERE board_id = ANY ($1) GROUP BY 1, 2, p.hidden
         ORDER BY post_shows(p.hidden), bool_or(reason IN ($2, $3)) DESC, count(id) DESC, min(id), 1, 2)",
                                {boards, Reason::kTakedown, Reason::kPrivatePerson});
  return db::map(rows, to_post_id);
}

std::map<BoardId, std::int64_t> count_queued(ReadTx& tx, const std::vector<BoardId>& boards) {
  std::map<BoardId, std::int64_t> counts;
  for (const db::Row& row :
       tx.exec("SELECT board_id, count(DISTINCT (thread_id, post_number)) FROM (" + kCauses +
                   ") r WHERE board_id = ANY ($1) GROUP BY 1",
               {boards}))
    counts[row.get<BoardId>("board_id")] = row.bigint("count");
  return counts;
}

std::map<BoardId, Waiting> waiting_by_board(ReadTx& tx) {
  std::map<BoardId, Waiting> boards;
  for (const db::Row& row :
       tx.exec("SELECT board_id, min(made_on) AS since, max(id) AS newest FROM (" + kInQueue +
               ") r GROUP BY 1"))
    boards[row.get<BoardId>("board_id")] = {row.date("since"), row.bigint("newest")};
  return boards;
}

}  // namespace breakroom::reports
