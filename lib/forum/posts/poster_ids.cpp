#include "lib/forum/posts/poster_ids.h"

#include <set>

#include "lib/store/crypto/random.h"

namespace breakroom::posts {

PosterLook look_of(std::string_view poster_id) {
  int number = 0;
  for (const unsigned char letter : poster_id) number = (number * 131 + letter) % 1'000'003;
  return {number % kPosterColours, number / kPosterColours % kPosterWords};
}

std::string new_poster_id(ReadTx& tx, ThreadId thread) {
  constexpr int kTries = 200;
  std::set<PosterLook> taken;
  for (const db::Row& row : tx.exec(R"(SELECT poster_id FROM posts WHERE thread_id = $1
                  UNION SELECT poster_id FROM pending_posts WHERE thread_id = $1 AND poster_id <> '')",
                                    {thread}))
    taken.insert(look_of(row.text("poster_id")));
  std::string id = crypto::random_name(6);
  for (int tries = 0; tries < kTries && taken.contains(look_of(id)); ++tries)
    id = crypto::random_name(6);
  return id;
}

}  // namespace breakroom::posts
