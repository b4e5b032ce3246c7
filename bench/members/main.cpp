// Makes accounts and prints a token for each: bench_members CONFIG COUNT [POSTS]. Signing up so
// many times would measure nothing but Argon2. Each becomes the author of POSTS seeded posts.
#include <algorithm>
#include <iostream>
#include <span>

#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/handles.h"
#include "lib/people/accounts/account.h"
#include "lib/people/accounts/credentials.h"
#include "lib/store/disclosure_keys.h"

using namespace breakroom;

namespace {

// They were written over three months.
void adopt(WriteTx& tx, const posts::Author& author, std::span<PostId> ids) {
  std::ranges::sort(ids);
  std::map<Date, int> counts;
  std::vector<Date> months;
  std::vector<std::int64_t> handles;
  std::vector<std::int64_t> nonces;
  std::vector<std::int64_t> tags;
  for (std::int64_t left = std::ssize(ids) - 1; left >= 0; --left) {
    const Date month =
        months.emplace_back(month_of(tx.clock.today() - Days(left * 85 / std::ssize(ids))));
    handles.push_back(posts::handle_of(author.key, month, ++counts[month]));
    const crypto::Tag tag = author.key.new_tag();
    nonces.push_back(tag.nonce);
    tags.push_back(tag.value);
  }
  const PostArrays posts({ids.begin(), ids.end()});
  tx.exec(
      R"(INSERT INTO authorships (handle, month, thread_id, post_number, nonce, tag, at_once, box)
             SELECT *, 0, $7 FROM unnest($1::bigint[], $2::date[], $3::bigint[], $4::int[], $5::bigint[], $6::bigint[]))",
      {handles, months, posts.threads, posts.numbers, nonces, tags,
       posts::box_of(disclosure_keys::newest(tx), author.account)});
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw std::runtime_error("usage: bench_members CONFIG COUNT [POSTS]");
  const std::size_t members = std::stoul(arguments[2]);
  const std::size_t each = count > 3 ? std::stoul(arguments[3]) : 0;
  const Config config = load_config(arguments[1]);
  const crypto::Keys keys = crypto::Keys::load(config.paths.keys);
  db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
  const Clock clock;
  const accounts::NewPassword password(accounts::generate_password());
  WriteTx tx({config, keys, connection, clock});
  std::vector<PostId> orphans =
      db::map(tx.exec(R"(SELECT thread_id, number AS post_number FROM posts p WHERE NOT EXISTS (
                           SELECT FROM authorships a WHERE (a.thread_id, post_number) = (p.thread_id, number))
                         ORDER BY random() LIMIT $1)",
                      {static_cast<std::int64_t>(members * each)}),
              to_post_id);
  if (orphans.size() < members * each) throw std::runtime_error("too few posts lack an author");
  for (std::size_t at = 0; at < members; ++at) {
    const auto made = accounts::create(tx, std::nullopt, password, {});
    if (each > 0) adopt(tx, {made.account, made.key}, std::span(orphans).subspan(at * each, each));
    std::cout << accounts::issue_token(tx, accounts::load(tx, made.account), made.key).reveal()
              << '\n';
  }
  tx.commit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
