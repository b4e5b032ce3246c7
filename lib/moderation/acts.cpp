#include "lib/moderation/acts.h"

#include <algorithm>
#include <set>

#include "lib/boards/reading.h"
#include "lib/boards/removal.h"
#include "lib/crypto/digest.h"
#include "lib/media/upload.h"
#include "lib/moderation/blackout.h"
#include "lib/moderation/log.h"
#include "lib/moderation/reports.h"
#include "lib/posting/filters.h"
#include "lib/posting/pending.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::moderation {
namespace {

// One act on one post, which is locked.
struct Target {
  const Site& site;
  db::Tx& tx;
  const Staff& staff;
  const Order& order;
  const boards::Board& board;
  const PostKey& key;
  const std::string& hidden;
};

bool change_thread(const Target& t, const std::string& column, bool value) {
  return t.tx
      .find("UPDATE threads SET " + column + " = $3 WHERE board_id = $1 AND id = $2 AND " + column +
                " <> $3 RETURNING id",
            {t.key.board_id, t.key.thread, value})
      .has_value();
}

bool change_files(const Target& t, const std::string& statement, const std::string& condition) {
  return t.tx
      .find(
          statement +
              " WHERE board_id = $1 AND thread_id = $2 AND post_id = $3 AND $4 IN ('', name) AND " +
              condition + " RETURNING name",
          {t.key.board_id, t.key.thread, t.key.post, t.order.file})
      .has_value();
}

void delete_post(db::Tx& tx, const PostKey& key) {
  boards::set_hidden(tx, key, "deleted");
  close_reports(tx, key);
}

bool remove(const Target& t) {
  delete_post(t.tx, t.key);
  return t.hidden != "deleted";
}

bool restore(const Target& t) {
  if (t.hidden.empty()) return false;
  boards::set_hidden(t.tx, t.key, "");
  keep_post(t.tx, t.key);
  return true;
}

bool purge(const Target& t) {
  boards::purge_post(t.tx, t.key);
  t.tx.exec(
      R"(UPDATE sanctions SET post_source = ''
         WHERE board_id = $1 AND thread_id = $2 AND $3 IN (1, post_id))",
      {t.key.board_id, t.key.thread, t.key.post});
  return true;
}

bool keep(const Target& t) {
  keep_post(t.tx, t.key);
  return true;
}

bool keep_and_mute(const Target& t) {
  mute_reporters(t.tx, t.key);
  return keep(t);
}

bool remove_files(const Target& t) {
  return change_files(t, "UPDATE files SET deleted_at = date_trunc('minute', now())",
                      "deleted_at IS NULL");
}

bool block_files(const Target& t) {
  const media::Store store(t.site.config.paths.media);
  db::lock(t.tx, db::Lock::kSettling, 0);  // Keeps each file where it is.
  const auto posts = boards::read_posts(t.tx, {t.key}, boards::Sight::kStaff);
  std::vector<std::string> marks;
  for (const media::File& file : posts.at(0).files) {
    if (!t.order.file.empty() && file.name != t.order.file) continue;
    for (const files::Path& folder : {store.served(t.board.name), store.withheld()}) {
      if (exists(folder / file.thumb_name()))
        marks.push_back(media::likeness(file, folder / file.thumb_name()));
      if (exists(folder / file.file_name()))
        marks.push_back(crypto::sha256_of_file(folder / file.file_name()));
    }
  }
  posting::block_file(t.site, t.tx, marks);
  return remove_files(t) || !marks.empty();
}

bool black_out_name(const Target& t) {
  const std::string name = checked_line(t.order.name, "name", 200, Need::kRequired);
  if (!black_out_post(t.tx, t.board, t.key, name)) return false;
  keep_post(t.tx, t.key);
  return true;
}

// `sanction` logs it, in words that depend on the sentence.
template <bool kIsBan>
bool sentence_author(const Target& t) {
  Sentence sentence = t.order.sentence;
  sentence.is_ban = kIsBan;
  const db::Row post =
      t.tx.one("SELECT source FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = $3",
               {t.key.board_id, t.key.thread, t.key.post});
  sanction(t.site, t.tx, t.staff, require_author(t.tx, t.key), t.key, post.text(0), sentence);
  return true;
}

bool delete_and_ban(const Target& t) {
  sentence_author<true>(t);
  if (remove(t)) record(t.tx, t.staff, "delete", t.key);
  return true;
}

// The one act that links posts: they leave together. The log names only the post that led to them.
bool clear_author(const Target& t) {
  if (!t.staff.is_admin) throw Refusal(Refusal::Kind::kForbidden, "admins_only");
  const std::int64_t author = require_author(t.tx, t.key);
  const std::vector<int> boards = t.staff.board_ids(boards::Directory::load(t.tx));
  for (const PostKey& key : boards::keys_of(t.tx.exec(
           R"(SELECT board_id, thread_id, post_id FROM authorships
              WHERE account_id = $1 AND board_id = ANY ($2)
                AND created_at > now() - interval '24 hours 1 minute'
              ORDER BY 1, 2, 3)",
           {author, boards}))) {
    delete_post(t.tx, key);
  }
  for (const db::Row& pending : t.tx.exec(
           R"(SELECT id FROM pending_posts WHERE account_id = $1 AND board_id = ANY ($2)
                AND failure IS NULL FOR UPDATE)",
           {author, boards})) {
    posting::fail_pending(t.tx, pending.bigint(0), "rejected");
  }
  return true;
}

enum class Logged { kForPost, kForThread, kByItself };

struct Act {
  std::string_view name;
  bool (*apply)(const Target&);  // False if there was nothing to do.
  Logged logged = Logged::kForPost;
};

constexpr Act kActs[] = {
    {"delete", remove},
    {"restore", restore},
    {"purge", purge},
    {"keep", keep},
    {"keep_and_mute", keep_and_mute},
    {"black_out", black_out_name},
    {"pin", [](const Target& t) { return change_thread(t, "pinned", true); }, Logged::kForThread},
    {"unpin", [](const Target& t) { return change_thread(t, "pinned", false); },
     Logged::kForThread},
    {"lock", [](const Target& t) { return change_thread(t, "locked", true); }, Logged::kForThread},
    {"unlock", [](const Target& t) { return change_thread(t, "locked", false); },
     Logged::kForThread},
    {"spoiler",
     [](const Target& t) {
       return change_files(t, "UPDATE files SET spoiler = true", "NOT spoiler");
     }},
    {"unspoiler",
     [](const Target& t) {
       return change_files(t, "UPDATE files SET spoiler = false", "spoiler");
     }},
    {"delete_file", remove_files},
    {"restore_file",
     [](const Target& t) {
       return change_files(t, "UPDATE files SET deleted_at = NULL", "deleted_at IS NOT NULL");
     }},
    {"purge_file", [](const Target& t) { return change_files(t, "DELETE FROM files", "true"); }},
    {"block_file", block_files},
    {"warn", sentence_author<false>, Logged::kByItself},
    {"ban", sentence_author<true>, Logged::kByItself},
    {"delete_and_ban", delete_and_ban, Logged::kByItself},
    {"clear_author", clear_author},
};

}  // namespace

std::optional<std::string> lock_if_there(db::Tx& tx, const PostKey& key) {
  try {
    return boards::lock_post(tx, key);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

void carry_out(const Site& site, db::Tx& tx, const Staff& staff, const Order& order) {
  const Act* act = std::find_if(std::begin(kActs), std::end(kActs),
                                [&](const Act& known) { return known.name == order.act; });
  if (order.posts.empty() || std::ssize(order.posts) > kMaxPostsAtOnce) {
    throw Refusal(Refusal::Kind::kInvalid, "choose_posts", {{"limit", kMaxPostsAtOnce}});
  }
  if (act == std::end(kActs))
    throw Refusal(Refusal::Kind::kInvalid, "field_missing", {{"field", "act"}});
  bool found = false;
  bool changed = false;
  // In one order, so that two moderators cannot deadlock.
  for (const PostKey& key : std::set(order.posts.begin(), order.posts.end())) {
    const boards::Board board = require_moderated(tx, staff, key.board_id);
    const auto hidden = lock_if_there(tx, key);
    if (!hidden) continue;
    found = true;
    if (!act->apply({site, tx, staff, order, board, key, *hidden})) continue;
    changed = true;
    if (act->logged == Logged::kByItself) continue;
    record(tx, staff, order.act,
           {key.board_id, key.thread, act->logged == Logged::kForThread ? 1 : key.post});
  }
  if (!found) throw Refusal(Refusal::Kind::kNotFound, "no_such_post");
  if (!changed && act->apply == black_out_name)
    throw Refusal(Refusal::Kind::kInvalid, "name_not_found");
}

}  // namespace breakroom::moderation
