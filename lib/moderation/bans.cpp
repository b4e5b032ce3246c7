#include "lib/moderation/bans.h"

#include "lib/accounts/invites.h"
#include "lib/boards/reading.h"
#include "lib/crypto/random.h"
#include "lib/moderation/log.h"
#include "lib/posting/authorship.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::moderation {
namespace {

constexpr int kWarningDays = 90;

void require_reach(const Staff& staff, bool site_wide) {
  if (site_wide && !staff.is_site_wide)
    throw Refusal(Refusal::Kind::kForbidden, "board_staff_only");
}

void review(db::Tx& tx, const Staff& staff, std::int64_t id, const std::string& act,
            const std::string& statement) {
  const auto row = tx.find(
      statement +
          " WHERE id = $1 AND kind = 'ban' RETURNING board_id, thread_id, post_id, site_wide",
      {id});
  if (!row) throw not_found();
  require_moderated(tx, staff, row->integer(0));
  require_reach(staff, row->boolean(3));
  record(tx, staff, act, boards::key_of(row.value()));
}

}  // namespace

std::int64_t require_author(db::Tx& tx, const PostKey& key) {
  const auto author = posting::author_of(tx, key);
  if (!author) throw Refusal(Refusal::Kind::kConflict, "no_author");
  return *author;
}

void sanction(const Site& site, db::Tx& tx, const Staff& staff, std::int64_t account_id,
              const PostKey& key, const std::string& source, const Sentence& sentence) {
  const bool site_wide = sentence.is_ban && sentence.site_wide;
  require_reach(staff, site_wide);
  const std::optional<int> days = sentence.is_ban ? sentence.days : kWarningDays;
  tx.exec(
      R"(INSERT INTO sanctions (id, kind, account_id, mailbox_id, site_wide, board_id,
                                thread_id, post_id, post_source, reason, ends_at)
         SELECT $2, $3, id, CASE WHEN $3 = 'ban' THEN mailbox_id END, $4, $5,
                nullif($6, 0), nullif($7, 0), $8, $9,
                coalesce(now() + make_interval(days => $10), 'infinity')
         FROM accounts WHERE id = $1)",
      {account_id, crypto::random_id(), sentence.is_ban ? "ban" : "warning", site_wide,
       key.board_id, key.thread, key.post, source,
       checked_line(sentence.reason, "reason", 500, Need::kRequired), days});
  if (sentence.is_ban) accounts::revoke_invites_of(tx, account_id);
  if (site_wide) accounts::revoke_all_tokens(site, tx, account_id);
  record(tx, staff, !sentence.is_ban ? "warn" : site_wide ? "ban_everywhere" : "ban", key);
}

std::vector<accounts::Sanction> list_bans(db::Tx& tx, const std::vector<int>& board_ids) {
  const std::string bans =
      R"(s.kind = 'ban' AND s.board_id = ANY ($1)
         AND (s.appeal IS NOT NULL AND NOT s.appeal_denied) = $2)";
  auto listed = accounts::list_sanctions(tx, bans, {board_ids, true});
  for (auto& ban : accounts::list_sanctions(tx, bans, {board_ids, false}))
    listed.push_back(std::move(ban));
  return listed;
}

std::int64_t count_open_appeals(db::Tx& tx, const std::vector<int>& board_ids) {
  return tx
      .one(R"(SELECT count(*) FROM sanctions WHERE board_id = ANY ($1) AND ends_at > now()
                AND appeal IS NOT NULL AND NOT appeal_denied)",
           {board_ids})
      .bigint(0);
}

void lift_ban(db::Tx& tx, const Staff& staff, std::int64_t id) {
  review(tx, staff, id, "lift_ban", "DELETE FROM sanctions");
}

void deny_appeal(db::Tx& tx, const Staff& staff, std::int64_t id) {
  review(tx, staff, id, "deny_appeal", "UPDATE sanctions SET appeal_denied = appeal IS NOT NULL");
}

int lift_bans_for(db::Tx& tx, const Staff& staff, const PostKey& key) {
  const db::Rows bans = tx.exec(
      R"(SELECT id FROM sanctions
         WHERE kind = 'ban' AND board_id = $1 AND thread_id = $2 AND post_id = $3)",
      {key.board_id, key.thread, key.post});
  for (const db::Row& ban : bans) lift_ban(tx, staff, ban.bigint(0));
  return static_cast<int>(bans.size());
}

}  // namespace breakroom::moderation
