#include <span>

#include <sstream>
#include "lib/forum/erasures.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/handles.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/forum/posts/poster_ids.h"
#include "lib/forum/posts/recent.h"
#include "lib/store/crypto/random.h"
#include "migrations/author_keys.h"
#include "migrations/old_erasures.h"

namespace breakroom::migrations {
namespace {

constexpr std::size_t kBatch = 5000;

struct Authorship {
  const OldLink* link;
  std::optional<PostId> post;  // Without it, the link's subject is a waiting post.
  Date day;
  bool by_staff = false;
  std::int64_t handle = 0;
  crypto::Tag tag;
};

std::vector<PostId> posts_in(const std::vector<OldLink>& links) {
  std::vector<PostId> posts;
  posts.reserve(links.size());
  for (const OldLink& link : links) posts.push_back(from_subject(link.subject));
  return posts;
}

// Those whose posts and accounts exist, the oldest first.
std::vector<Authorship> read_authorships(ReadTx& tx, const OldSite& site) {
  std::vector<Authorship> found;
  const std::vector<OldLink>& links = site.links_of("authorship");
  const std::vector<PostId> ids = posts_in(links);
  const PostArrays posts(ids);
  for (const db::Row& row : tx.exec(
           R"(SELECT n - 1 AS place, by_staff, (created_at AT TIME ZONE 'UTC')::date AS day
              FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY k (thread_id, number, n)
              JOIN posts USING (thread_id, number) ORDER BY serial)",
           {posts.threads, posts.numbers})) {
    const std::size_t place = row.bigint("place");
    found.push_back({&links[place], ids[place], row.date("day"), row.boolean("by_staff")});
  }
  for (const OldLink& link : site.links_of("pending")) {
    if (const auto row =
            tx.find("SELECT by_staff FROM pending_posts WHERE id = $1", {link.subject}))
      found.push_back({&link, std::nullopt, tx.clock.today(), row->boolean("by_staff")});
  }
  std::erase_if(found, [&](const Authorship& one) { return !site.keys.contains(one.link->owner); });
  return found;
}

void insert(WriteTx& tx, const OldSite& site, std::span<const Authorship> batch) {
  std::vector<std::string> rows;
  for (const auto& [link, post, day, by_staff, handle, tag] : batch) {
    const bool at_once = post && link->note == "at once";
    std::ostringstream row;
    row << '(' << handle << ',' << to_string(month_of(day)) << ','
        << (post ? post->thread.str() + "," + post->number.str() + "," : ",," + link->subject)
        << ',' << tag.nonce << ',' << tag.value << ",,"
        << (at_once ? posts::at_once_mark(site.keys.at(link->owner), tag) : crypto::random_id())
        << ',' << posts::box_of(site.disclosure_key, AccountId(link->owner)) << ')';
    rows.push_back(row.str());
  }
  tx.exec("INSERT INTO authorships SELECT * FROM unnest($1::authorships[])", {rows});
}

// What was checked when a post was published is now settled when it is sent.
void settle_waiting_post(WriteTx& tx, const Authorship& waiting, const crypto::AuthorKey& key,
                         const std::vector<std::string>& sanctions) {
  const OldLink& link = *waiting.link;
  // No row may say what its author has done or lost.
  const bool is_neutral = link.note.starts_with("thread_") || link.note == "filtered" ||
                          link.note == "has_blocked_file" || link.note == "board_full" ||
                          link.note == "not_the_opener";
  if (link.note != "rejected" && link.note != "banned_here") {
    tx.exec("UPDATE pending_posts SET failure = $2 WHERE id = $1 AND failure IS NOT NULL",
            {link.subject, is_neutral ? link.note : "other"});
  }
  tx.exec(R"(UPDATE recent_posts SET bans = ARRAY(
               SELECT nonce FROM sanctions WHERE id = ANY ($2) AND kind = 'ban' AND ends_at > $3) WHERE nonce = $1)",
          {waiting.tag.nonce, sanctions, tx.clock.now()});
  const auto thread =
      db::column<ThreadId>(tx.find("SELECT thread_id FROM pending_posts WHERE id = $1 AND "
                                   "poster_id = '' AND thread_id IS NOT NULL AND NOT by_staff",
                                   {link.subject}),
                           "thread_id");
  if (!thread) return;
  const auto earlier = posts::poster_id_in(tx, *thread, key);
  tx.exec("UPDATE pending_posts SET poster_id = $2 WHERE id = $1",
          {link.subject, earlier ? *earlier : posts::new_poster_id(tx, *thread)});
}

void convert_erasure_links(WriteTx& tx, const OldSite& site) {
  std::vector<std::string> notes;
  for (const OldLink& link : site.links_of("erasure")) notes.push_back(link.note);
  if (!notes.empty()) convert_erasures(tx, notes, posts_in(site.links_of("authorship")));
  const std::vector<PostId> queued = posts_in(site.links_of("withdrawal"));
  erasures::record_withdrawn(tx, queued);
  const PostArrays posts(queued);
  tx.exec(
      "INSERT INTO withdrawals SELECT DISTINCT * FROM unnest($1::bigint[], $2::int[]) ORDER BY 1, "
      "2",
      {posts.threads, posts.numbers});
}

}  // namespace

void convert_posts(WriteTx& tx, const OldSite& site) {
  std::vector<Authorship> all = read_authorships(tx, site);
  std::map<std::pair<std::int64_t, Date>, std::int64_t> counts;
  for (Authorship& one : all) {
    const crypto::AuthorKey& key = site.keys.at(one.link->owner);
    const Date month = month_of(one.day);
    one.handle = posts::handle_of(key, month, ++counts[{one.link->owner, month}]);
    one.tag = key.new_tag();
  }
  std::ranges::sort(all, {}, &Authorship::handle);
  for (std::size_t at = 0; at < all.size(); at += kBatch)
    insert(tx, site, std::span(all).subspan(at, std::min(kBatch, all.size() - at)));

  std::map<std::int64_t, std::vector<std::string>> sanctions;
  for (const OldLink& link : site.links_of("sanction"))
    sanctions[link.owner].push_back(link.subject);
  for (const Authorship& one : all) {
    const crypto::AuthorKey& key = site.keys.at(one.link->owner);
    if (one.day + Days(1) >= tx.clock.today())
      posts::add_recent(tx, {one.tag, posts::poster_name(key, one.by_staff), one.day});
    if (!one.post) settle_waiting_post(tx, one, key, sanctions[one.link->owner]);
  }
  convert_erasure_links(tx, site);
}

}  // namespace breakroom::migrations
