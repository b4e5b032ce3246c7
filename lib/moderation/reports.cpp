#include "lib/moderation/reports.h"

#include <algorithm>

#include "lib/accounts/sanctions.h"
#include "lib/boards/reading.h"
#include "lib/boards/removal.h"
#include "lib/moderation/log.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"
#include "lib/site/rate_limit.h"

namespace breakroom::moderation {
namespace {

using boards::Sight;
using Kind = Refusal::Kind;

constexpr int kMaxNote = 2000;
constexpr const char* kOfPost = " WHERE board_id = $1 AND thread_id = $2 AND post_id = $3";

void insert(db::Tx& tx, const PostKey& key, std::optional<std::int64_t> reporter, bool counts,
            const Report& report) {
  tx.exec(
      R"(INSERT INTO reports (board_id, thread_id, post_id, reporter_id, counts_to_hide,
                              reason, note)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (board_id, thread_id, post_id, reporter_id)
         DO UPDATE SET reason = $6, note = $7)",
      {key.board_id, key.thread, key.post, reporter, counts, report.reason, report.note});
}

bool has_enough_reports(const Config& config, db::Tx& tx, const PostKey& key) {
  return config.moderation.reports_to_hide > 0 &&
         tx.one(std::string("SELECT count(*) >= $4 FROM reports") + kOfPost +
                    " AND counts_to_hide AND NOT EXISTS (SELECT FROM cleared_posts" + kOfPost + ")",
                {key.board_id, key.thread, key.post, config.moderation.reports_to_hide})
             .boolean(0);
}

Case read_case(db::Tx& tx, const PostKey& key, std::string title) {
  const db::Params params = {key.board_id, key.thread, key.post};
  const db::Rows context = tx.exec(
      R"(SELECT $1::int, $2::int, id FROM (
           SELECT 1 UNION SELECT max(id) FROM posts WHERE board_id = $1 AND thread_id = $2 AND id < $3
           UNION (SELECT target_post_id FROM backlinks
                  WHERE board_id = $1 AND thread_id = $2 AND post_id = $3
                    AND target_board_id = $1 AND target_thread_id = $2 LIMIT 3)) near (id)
         WHERE id < $3 ORDER BY id)",
      params);
  Case result{boards::read_posts(tx, {key}, Sight::kStaff).at(0), std::move(title),
              boards::read_posts(tx, boards::keys_of(context), Sight::kStaff)};
  for (const db::Row& row : tx.exec(std::string("SELECT reason, note FROM reports") + kOfPost +
                                        " ORDER BY note = '', id LIMIT 50",
                                    params)) {
    result.reports.push_back({row.text(0), row.text(1)});
  }
  return result;
}

}  // namespace

void report(const Site& site, db::Tx& tx, const accounts::Account& account, const PostKey& key,
            const Report& report) {
  if (std::find(kReasons.begin(), kReasons.end(), report.reason) == kReasons.end()) {
    throw Refusal(Kind::kInvalid, "field_missing", {{"field", "reason"}});
  }
  const std::string note = checked_text(report.note, "note", kMaxNote, Need::kOptional);
  if (account.reports_are_muted) throw Refusal(Kind::kForbidden, "reports_muted");
  accounts::require_unbanned(tx, account, key.board_id);
  boards::lock_post(tx, key);
  const auto posts = boards::read_posts(tx, {key}, Sight::kReader);
  if (posts.empty()) throw not_found();
  spend(site, tx, {"too_many_reports", site.config.limits.reports_per_hour, kHour},
        std::to_string(account.id));

  // One mailbox can hold any number of recovered accounts.
  const bool is_established =
      !account.was_recovered &&
      accounts::has_waited(site.config, account, site.config.moderation.established_days);
  insert(tx, key, account.id, is_established, {report.reason, note});
  if (!posts[0].by_staff && has_enough_reports(site.config, tx, key)) {
    boards::set_hidden(tx, key, "reported");
    record(tx, {}, "hide", key);
  }
}

void request_takedown(const Site& site, db::Tx& tx, const PostRef& post, std::string_view note) {
  const Report report{"takedown", checked_text(note, "note", kMaxNote, Need::kRequired)};
  spend(site, tx, {"too_many_takedowns_of_post", 3, kDay}, post.str());
  spend(site, tx, {"too_many_takedowns", 60, kHour}, "");
  const auto board = boards::find_board(tx, post.board);
  if (!board) return;
  const PostKey key{board->id, post.thread, post.post};
  if (!boards::read_posts(tx, {key}, Sight::kReader).empty()) {
    insert(tx, key, std::nullopt, false, report);
  } else if (board->is_public) {
    throw Refusal(Kind::kInvalid, "no_such_post");
  }
}

Queue read_queue(db::Tx& tx, const std::vector<int>& board_ids) {
  // A post that reports hid waits here even after they have gone with their reporters' accounts.
  const db::Rows rows = tx.exec(
      R"(SELECT r.board_id, r.thread_id, r.post_id, t.title, count(*) OVER ()
         FROM (SELECT board_id, thread_id, post_id, id, reason FROM reports UNION ALL
               SELECT board_id, thread_id, id, NULL, '' FROM posts WHERE hidden = 'reported') r
         JOIN threads t ON (t.board_id, t.id) = (r.board_id, r.thread_id)
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (r.board_id, r.thread_id, r.post_id)
         JOIN posts o ON (o.board_id, o.thread_id, o.id) = (r.board_id, r.thread_id, 1)
         WHERE r.board_id = ANY ($1) AND o.hidden IS DISTINCT FROM 'deleted'
         GROUP BY 1, 2, 3, 4, p.hidden
         ORDER BY p.hidden IS NULL, bool_or(reason IN ('takedown', 'private_person')) DESC,
                  count(r.id) DESC, min(r.id)
         LIMIT 100)",
      {board_ids});
  Queue queue;
  for (const db::Row& row : rows) {
    queue.cases.push_back(read_case(tx, boards::key_of(row), row.text(3)));
    queue.total = row.bigint(4);
  }
  return queue;
}

void close_reports(db::Tx& tx, const PostKey& key) {
  tx.exec(std::string("DELETE FROM reports") + kOfPost, {key.board_id, key.thread, key.post});
}

void keep_post(db::Tx& tx, const PostKey& key) {
  if (boards::lock_post(tx, key) == "reported") boards::set_hidden(tx, key, "");
  close_reports(tx, key);
  tx.exec("INSERT INTO cleared_posts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {key.board_id, key.thread, key.post});
}

void mute_reporters(db::Tx& tx, const PostKey& key) {
  tx.exec(std::string(R"(UPDATE accounts SET reports_muted_until = current_date + 30
                         WHERE id IN (SELECT reporter_id FROM reports)") +
              kOfPost + ")",
          {key.board_id, key.thread, key.post});
}

}  // namespace breakroom::moderation
