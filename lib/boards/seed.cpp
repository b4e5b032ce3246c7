#include "lib/boards/seed.h"

#include <fstream>

#include "lib/boards/made_up.h"
#include "lib/boards/post_rows.h"
#include "lib/boards/removal.h"
#include "lib/crypto/random.h"
#include "lib/markup/markup.h"
#include "lib/media/upkeep.h"
#include "lib/media/upload.h"

namespace breakroom::boards {
namespace {

namespace fs = std::filesystem;

// Runs the sample picture through the helper once, and then copies what came out.
class Pictures {
 public:
  Pictures(const Config& config, const Board& board)
      : folder_(media::Store(config.paths.media).served(board.name)),
        board_(board.name),
        bytes_(config.paths.share / "static" / "sample.jpg", std::ios::binary),
        upload_(config, "sample.jpg", bytes_) {
    upload_.prepare(config, false, false);
  }

  void add(db::Tx& tx, const PostKey& key) {
    const media::Owner owner{key.board_id, key.thread, key.post};
    if (last_.name.empty()) {
      upload_.attach(tx, board_, owner, 0);
      last_ = read_posts(tx, {key}, Sight::kReader).at(0).files.at(0);
      return;
    }
    media::File next = last_;
    next.name = crypto::random_name(last_.name.size());
    db::lock(tx, db::Lock::kFile, next.name);
    media::insert_file(tx, owner, 0, next);
    duplicate(last_.file_name(), next.file_name());
    duplicate(last_.thumb_name(), next.thumb_name());
    last_ = next;
  }

 private:
  // Links save space, but a file can have only so many.
  void duplicate(const std::string& from, const std::string& to) const {
    if (fs::hard_link_count(folder_ / from) < 1000)
      return fs::create_hard_link(folder_ / from, folder_ / to);
    fs::copy_file(folder_ / from, folder_ / to);
    media::seal_file(folder_ / to);
  }

  fs::path folder_;
  std::string board_;
  std::ifstream bytes_;
  media::Upload upload_;
  media::File last_;
};

void seed_thread(db::Tx& tx, const Board& board, int posts, Pictures& pictures) {
  db::lock(tx, db::Lock::kNewThread, board.id);
  const int thread =
      tx.one("UPDATE boards SET last_thread = last_thread + 1 WHERE id = $1 RETURNING last_thread",
             {board.id})
          .integer(0);
  std::minstd_rand random(std::mt19937(board.id * 1'000'003U + thread)());
  const std::string title = made_up_title(random);
  std::vector<std::string> sources;
  std::vector<std::string> htmls;
  std::vector<int> quoting;
  std::vector<int> quoted;
  for (int post = 1; post <= posts; ++post) {
    sources.push_back(made_up_post(random, post));
    htmls.push_back(markup::render(sources.back(), [&](const markup::Quote& quote) {
      quoting.push_back(post);
      quoted.push_back(quote.post);
      return post_path(board.name, thread, quote.post);
    }));
  }
  tx.exec(R"(WITH t AS (INSERT INTO threads (board_id, id, title, last_post, post_count, bump)
                        VALUES ($1, $2, $3, $4, $4, nextval('bumps')) RETURNING bump)
             INSERT INTO posts (board_id, thread_id, id, bump, source, html)
             SELECT $1, $2, n, bump, source, html
             FROM t, unnest($5::text[], $6::text[]) WITH ORDINALITY p (source, html, n))",
          {board.id, thread, title, posts, sources, htmls});
  tx.exec(R"(INSERT INTO backlinks SELECT DISTINCT $1::int, $2::int, quoted, $1, $2, quoting
             FROM unnest($3::int[], $4::int[]) l (quoted, quoting))",
          {board.id, thread, quoted, quoting});
  for (int post = 1; post <= posts; ++post) {
    if (random() % (post == 1 ? 2 : 12) == 0) pictures.add(tx, {board.id, thread, post});
  }
}

}  // namespace

void seed(const Config& config, db::Connection& connection, const Board& board, int threads,
          int posts, void (*progress)(int done, int total)) {
  Pictures pictures(config, board);
  for (int done = 1; done <= threads; ++done) {
    db::Tx tx(connection);
    tx.script("SET LOCAL synchronous_commit = off");
    seed_thread(tx, board, posts, pictures);
    tx.commit();
    progress(done, threads);
  }
  {
    db::Tx tx(connection);
    db::lock(tx, db::Lock::kNewThread, board.id);
    prune(tx, board.id, 0);
    tx.script("ANALYZE threads, posts, backlinks, files");
    tx.commit();
  }
  media::settle_files(connection, media::Store(config.paths.media));
}

}  // namespace breakroom::boards
