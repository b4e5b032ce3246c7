#include "lib/posting/submit.h"

#include "lib/accounts/companies.h"
#include "lib/accounts/sanctions.h"
#include "lib/markup/markup.h"
#include "lib/media/upkeep.h"
#include "lib/posting/authorship.h"
#include "lib/posting/filters.h"
#include "lib/posting/pending.h"
#include "lib/posting/polls.h"
#include "lib/posting/retention.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"
#include "lib/site/rate_limit.h"
#include "lib/text/text.h"

namespace breakroom::posting {
namespace {

using Kind = Refusal::Kind;

boards::Content checked_content(const Draft& draft, bool has_files) {
  boards::Content content{.title = draft.thread
                                       ? ""
                                       : markup::to_source(checked_line(
                                             draft.title, "title", kMaxTitle, Need::kOptional)),
                          .source = checked_source(draft.text),
                          .sage = draft.sage,
                          .by_opener = draft.as_opener,
                          .by_staff = draft.as_staff,
                          .poll = poll_options(draft.thread ? "" : draft.poll)};
  if (content.source.empty() && !has_files && content.poll.empty())
    throw Refusal(Kind::kInvalid, "empty");
  return content;
}

// One form on its way.
class Submission {
 public:
  Submission(const Site& site, const accounts::Account& account, const boards::Board& board,
             const Draft& draft, std::vector<media::Upload>& uploads)
      : site_(site),
        account_(account),
        board_(board),
        draft_(draft),
        uploads_(uploads),
        content_(checked_content(draft, !uploads.empty())),
        author_{account.id, form_hash()} {}

  std::optional<PostKey> run() {
    if (!uploads_.empty()) {
      {
        // A rehearsal, rolled back, so that a refusal comes before the slow part.
        db::Tx tx(site_.db);
        if (is_repeat(tx)) return key_;
        admit(tx);
        boards::require_open(tx, board_, draft_.thread, content_.by_staff);
      }
      prepare_uploads();
    }
    db::Tx tx(site_.db);
    if (is_repeat(tx)) return key_;
    admit(tx);
    store(tx);
    tx.commit();
    return key_;
  }

 private:
  std::string all_text() const {
    std::string text = content_.title + "\n" + content_.source;
    for (const std::string& option : content_.poll) text += "\n" + option;
    return text;
  }

  std::string form_hash() const {
    std::string form = std::to_string(account_.id) + " " + std::to_string(board_.id) + " " +
                       std::to_string(draft_.thread.value_or(0)) + " " +
                       std::to_string(draft_.delay_window);
    for (const bool option : {draft_.sage, draft_.badge, draft_.as_opener, draft_.as_staff,
                              draft_.spoiler, draft_.mute}) {
      form += option ? '+' : '-';
    }
    for (const media::Upload& upload : uploads_) form += " " + upload.input_hash();
    return site_.keys.hash("form", form + "\n" + all_text());
  }

  bool is_repeat(db::Tx& tx) {
    db::lock(tx, db::Lock::kSubmission, author_.form_hash);
    const auto first = tx.find(
        R"(SELECT thread_id, post_id FROM authorships a
           WHERE account_id = $1 AND form_hash = $2 AND created_at > now() - interval '11 minutes'
             AND NOT EXISTS (SELECT FROM posts WHERE hidden IS NOT NULL AND board_id = a.board_id
                               AND thread_id = a.thread_id AND (id = 1 OR id = a.post_id))
           UNION ALL
           SELECT NULL, NULL FROM pending_posts WHERE account_id = $1 AND form_hash = $2 AND failure IS NULL)",
        {account_.id, author_.form_hash});
    if (first && !first->is_null(0))
      key_ = PostKey{board_.id, first->integer(0), first->integer(1)};
    return first.has_value();
  }

  void admit(db::Tx& tx) {
    const accounts::Standing standing = accounts::require_unbanned(tx, account_, board_.id);
    if (standing.warned) throw Refusal(Kind::kForbidden, "warned");
    const Verdict verdict = screen(tx, board_.id, all_text());
    if (verdict == Verdict::kRefuse) throw Refusal(Kind::kInvalid, "filtered");
    is_held_ = verdict == Verdict::kHold || standing.mailbox_banned || account_.posts_are_held;
    if (draft_.badge) content_.badge = accounts::badge_of(site_, tx, account_);
    if (draft_.as_opener && draft_.thread &&
        author_of(tx, {board_.id, *draft_.thread, 1}) != account_.id) {
      throw Refusal(Kind::kForbidden, "not_the_opener");
    }
    spend_limits(tx);
  }

  // The longest limit comes first, so that the refusal names the real wait.
  void spend_limits(db::Tx& tx) const {
    const Config::Limits& limits = site_.config.limits;
    // Never the mailbox: whoever holds that would see each post as a wait.
    const std::string who = std::to_string(account_.id);
    if (!draft_.thread) {
      spend(site_, tx, {"too_many_threads", limits.threads_per_day, kDay}, who);
      spend(site_, tx, {"thread_too_soon", 1, limits.thread_seconds}, who);
    }
    if (!content_.by_staff) {
      spend(site_, tx, {"board_slowed", 1, board_.settings.slow_seconds}, who + " " + board_.name);
    }
    spend(site_, tx, {"post_too_soon", 1, limits.post_seconds}, who);
  }

  void prepare_uploads() {
    spend_now(site_, {"too_many_uploads", site_.config.limits.files_per_hour, kHour},
              std::to_string(account_.id), std::ssize(uploads_));
    for (media::Upload& upload : uploads_) {
      upload.prepare(site_.config, draft_.mute, draft_.spoiler);
      db::Tx tx(site_.db, db::Tx::Mode::kAutocommit);
      if (is_blocked(site_, tx, {upload.input_hash(), upload.likeness()})) {
        throw Refusal(Kind::kForbidden, "file_blocked", {{"file", upload.shown_name()}});
      }
    }
  }

  void store(db::Tx& tx) {
    const auto client = seal_client(site_, draft_.client);
    media::Owner owner{board_.id};
    if (is_held_ || draft_.delay_window > 0) {
      boards::require_open(tx, board_, draft_.thread, content_.by_staff);
      owner.pending_id = add_pending(
          tx, {board_.id, draft_.thread, content_, author_, client, is_held_}, draft_.delay_window);
    } else {
      const PostKey key = boards::publish(tx, board_, draft_.thread, content_, author_);
      keep_client(site_.config, tx, key, client);
      owner = {board_.id, key.thread, key.post};
      key_ = key;
    }
    int position = 0;
    for (media::Upload& upload : uploads_) upload.attach(tx, board_.name, owner, position++);
    if (!account_.has_posted)
      tx.exec("UPDATE accounts SET has_posted = true WHERE id = $1", {account_.id});
  }

  const Site& site_;
  const accounts::Account& account_;
  const boards::Board& board_;
  const Draft& draft_;
  std::vector<media::Upload>& uploads_;
  boards::Content content_;
  boards::Author author_;
  bool is_held_ = false;
  std::optional<PostKey> key_;
};

}  // namespace

std::string checked_source(std::string_view typed) {
  text::require_utf8(typed);
  if (const auto length = static_cast<std::int64_t>(text::length(typed)); length > kMaxText) {
    throw Refusal(Kind::kInvalid, "field_too_long",
                  {{"field", "text"}, {"limit", kMaxText}, {"length", length}});
  }
  std::string source = markup::to_source(typed);
  if (std::ssize(markup::find_quotes(source)) > kMaxQuotes) {
    throw Refusal(Kind::kInvalid, "too_many_quotes", {{"limit", kMaxQuotes}});
  }
  return markup::is_empty(source) ? "" : source;
}

std::optional<PostKey> submit(const Site& site, const accounts::Account& account,
                              const boards::Board& board, const Draft& draft,
                              std::vector<media::Upload>& uploads) {
  const auto key = Submission(site, account, board, draft, uploads).run();
  if (key && !draft.thread) media::settle_after_commit(site);
  return key;
}

}  // namespace breakroom::posting
