#include "cmd/admin/demo/seed.h"

#include <fstream>

#include "cmd/admin/demo/sample_text.h"
#include "lib/forum/media/upload.h"
#include "lib/forum/posts/archive.h"
#include "lib/prose/markup/markup.h"
#include "lib/store/crypto/random.h"

namespace breakroom::demo {
namespace {

namespace fs = std::filesystem;

// Runs the sample picture through the helper once, and then copies what came out.
class Pictures {
 public:
  Pictures(const Config& config, const Board& board)
      : folder_(media::Store(config.paths.media).served(board.name)),
        board_(board),
        bytes_(config.paths.share / "static" / "sample.jpg", std::ios::binary),
        upload_(config, "sample.jpg", bytes_) {
    upload_.prepare(config);
  }

  void add(WriteTx& tx, const PostId& id) {
    const media::Owner owner{board_.id, id};
    if (last_.name.empty()) {
      upload_.attach(tx, board_.name, owner, 0);
      last_ = media::read_files(tx, id, Include::kShown).at(0).second;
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
  const Board& board_;
  std::ifstream bytes_;
  media::Upload upload_;
  media::File last_;
};

void seed_thread(WriteTx& tx, const Board& board, int count, Pictures& pictures) {
  const auto opened = posts::open_thread(tx, board.id, "");
  const ThreadId thread = opened.first;
  const ThreadNumber number = opened.second;
  std::minstd_rand random(std::mt19937(board.id.value() * 1'000'003U + number.value())());
  const std::string title = sample_title(random);
  std::vector<posts::Content> contents;
  std::vector<posts::Rendered> rendered(count);
  for (posts::Rendered& post : rendered) {
    contents.push_back({contents.empty() ? title : "",
                        sample_post(random, static_cast<int>(contents.size()) + 1)});
    post.html = markup::render(contents.back().source, [&](const markup::Quote& quote) {
      post.quoted.push_back({thread, PostNumber(quote.post)});
      return post_path(board.name, number, PostNumber(quote.post));
    });
  }
  posts::insert_in_bulk(tx, thread, contents, rendered);
  for (int post = 1; post <= count; ++post) {
    if (random() % (post == 1 ? 2 : 12) == 0) pictures.add(tx, {thread, PostNumber(post)});
  }
}

}  // namespace

void seed(const Context& context, const Board& board, int threads, int posts,
          void (*progress)(int done, int total)) {
  Pictures pictures(context.config, board);
  for (int done = 1; done <= threads; ++done) {
    WriteTx tx(context);
    tx.script("SET LOCAL synchronous_commit = off");
    seed_thread(tx, board, posts, pictures);
    tx.commit();
    progress(done, threads);
  }
  WriteTx tx(context);
  posts::prune(tx, board.id, std::nullopt);
  tx.script("ANALYZE threads, posts, backlinks, files");
  tx.commit();
}

}  // namespace breakroom::demo
