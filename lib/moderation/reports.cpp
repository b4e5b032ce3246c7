#include "lib/moderation/reports.h"

#include "lib/forum/posts/state.h"
#include "lib/store/links.h"

namespace breakroom::reports {
namespace {

constexpr links::Kind kReport = links::Kind::kReport;

// $1 to $3.
std::string of_post() {
  return " WHERE board_id = $1 AND thread_id = $2 AND post_id = $3 ";
}

// By which a second report of theirs finds the first.
std::string alias_of(AccountId reporter, const PostId& post) {
  return "report " + reporter.str() + " " + to_subject(post);
}

Report to_report(const db::Row& row) {
  return {row.get<Reason>("reason"), row.text("note")};
}

}  // namespace

void add(const Context& context, db::Tx& tx, const PostId& post,
         const std::optional<Reporter>& reporter, const Report& report) {
  const std::string alias = reporter ? alias_of(reporter->account, post) : "";
  const auto first = reporter ? links::find_by_alias(context, tx, alias) : std::nullopt;
  if (first && tx.any("UPDATE reports SET reason = $2, note = $3 WHERE id = $1 RETURNING 1",
                      {first->subject, report.reason, report.note})) {
    return;
  }
  const db::Row row =
      tx.one(R"(INSERT INTO reports (board_id, thread_id, post_id, counts_to_hide, reason, note,
                                     made_on)
                VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id)",
             {post.board, post.thread, post.post, reporter && reporter->counts_to_hide,
              report.reason, report.note, context.clock.today()});
  if (reporter) links::add(context, tx, {kReport, reporter->account}, {row.text("id")}, alias);
}

void note_move(const Context& context, db::Tx& tx, const ThreadId& to) {
  for (const db::Row& row : tx.exec(
           R"(SELECT * FROM (SELECT id, board_id, thread_id, post_id FROM reports UNION ALL
                             SELECT id, board_id, thread_id, post_id FROM closed_reports) r
              WHERE board_id = $1 AND thread_id = $2 ORDER BY id)",
           {to.board, to.thread})) {
    if (const auto link = links::find(context, tx, kReport, row.text("id")))
      links::add(context, tx, link->list, *link,
                 alias_of(AccountId(link->list.owner), to_key(row)));
  }
}

std::int64_t count_towards_hiding(db::Tx& tx, const PostId& post) {
  const db::Row row =
      tx.one("SELECT count(*) FROM reports" + of_post() +
                 "AND counts_to_hide AND NOT EXISTS (SELECT FROM cleared_posts" + of_post() + ")",
             {post.board, post.thread, post.post});
  return row.bigint("count");
}

std::vector<Report> reports_of(db::Tx& tx, const PostId& post) {
  return db::map(
      tx.exec("SELECT reason, note FROM reports" + of_post() + "ORDER BY note = '', id LIMIT 50",
              {post.board, post.thread, post.post}),
      to_report);
}

std::vector<AccountId> reporters_of(const Context& context, db::Tx& tx, const PostId& post) {
  const db::Rows rows =
      tx.exec("SELECT id FROM reports" + of_post(), {post.board, post.thread, post.post});
  std::vector<AccountId> reporters;
  for (const links::Link& link :
       links::find_all(context, tx, kReport, db::column<std::string>(rows, "id")))
    reporters.emplace_back(link.list.owner);
  std::ranges::sort(reporters);
  return reporters;
}

void rewrite_notes(db::Tx& tx, const PostId& post,
                   const std::function<std::string(const std::string&)>& rewrite) {
  for (const db::Row& row : tx.exec("SELECT id, note FROM reports" + of_post() + "AND note <> ''",
                                    {post.board, post.thread, post.post})) {
    if (const std::string note = rewrite(row.text("note")); note != row.text("note"))
      tx.exec("UPDATE reports SET note = $2 WHERE id = $1", {row.bigint("id"), note});
  }
}

bool close(db::Tx& tx, const PostId& post, Time minute) {
  forget_closed(tx, post);
  return tx.any("WITH closed AS (DELETE FROM reports" + of_post() + R"(RETURNING *)
                 INSERT INTO closed_reports
                 SELECT id, board_id, thread_id, post_id, to_jsonb(closed), $4 FROM closed RETURNING 1)",
                {post.board, post.thread, post.post, minute});
}

// The post may have moved since.
bool reopen(db::Tx& tx, const PostId& post) {
  return tx.any("WITH closed AS (DELETE FROM closed_reports" + of_post() + R"(RETURNING *)
                 INSERT INTO reports OVERRIDING SYSTEM VALUE
                 SELECT r.* FROM closed, jsonb_populate_record(NULL::reports, report ||
                   jsonb_build_object('board_id', closed.board_id, 'thread_id', closed.thread_id)) r
                 RETURNING 1)",
                {post.board, post.thread, post.post});
}

void forget_closed(db::Tx& tx, const PostId& post) {
  tx.exec("DELETE FROM closed_reports" + of_post(), {post.board, post.thread, post.post});
}

void expire_closed(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM closed_reports WHERE closed_at < $1", {now - Hours(1)});
}

bool unmark_kept(db::Tx& tx, const PostId& post) {
  return tx.any("DELETE FROM cleared_posts" + of_post() + "RETURNING 1",
                {post.board, post.thread, post.post});
}

bool mark_kept(db::Tx& tx, const PostId& post) {
  return tx.any("INSERT INTO cleared_posts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1",
                {post.board, post.thread, post.post});
}

void remove_those_by(const Context& context, db::Tx& tx, AccountId reporter) {
  tx.exec(R"(WITH closed AS (DELETE FROM closed_reports WHERE id = ANY ($1))
             DELETE FROM reports WHERE id = ANY ($1))",
          {links::subjects_of(links::clear(context, tx, {kReport, reporter}))});
}

std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& ids) {
  return db::column<std::string>(tx.exec(R"(SELECT id FROM reports WHERE id = ANY ($1)
                 UNION SELECT id FROM closed_reports WHERE id = ANY ($1))",
                                         {ids}),
                                 "id");
}

Queue read_queue(db::Tx& tx, const std::vector<BoardId>& boards) {
  // A post that reports hid waits here even after they have gone with their reporters' accounts.
  const db::Rows rows = tx.exec(
      R"(SELECT r.board_id, r.thread_id, r.post_id, count(*) OVER () AS total
         FROM (SELECT board_id, thread_id, post_id, id, reason FROM reports UNION ALL
               SELECT board_id, thread_id, id, NULL, '' FROM posts WHERE hidden = $2) r
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (r.board_id, r.thread_id, r.post_id)
         JOIN posts o ON (o.board_id, o.thread_id, o.id) = (r.board_id, r.thread_id, 1)
         WHERE r.board_id = ANY ($1) AND o.hidden IS DISTINCT FROM $3
         GROUP BY 1, 2, 3, p.hidden
         ORDER BY post_shows(p.hidden), bool_or(reason IN ($4, $5)) DESC, count(r.id) DESC, min(r.id)
         LIMIT 100)",
      {boards, PostState::kReported, PostState::kDeleted, Reason::kTakedown,
       Reason::kPrivatePerson});
  return {db::map(rows, to_key), rows.empty() ? 0 : rows[0].bigint("total")};
}

std::map<BoardId, Waiting> waiting_by_board(db::Tx& tx) {
  std::map<BoardId, Waiting> boards;
  for (const db::Row& row : tx.exec(
           R"(SELECT r.board_id, min(made_on) AS since, max(r.id) AS newest FROM reports r
              JOIN posts o ON (o.board_id, o.thread_id, o.id) = (r.board_id, r.thread_id, 1)
              WHERE o.hidden IS DISTINCT FROM $1 GROUP BY 1)",
           {PostState::kDeleted})) {
    boards[row.get<BoardId>("board_id")] = {row.date("since"), row.bigint("newest")};
  }
  return boards;
}

}  // namespace breakroom::reports
