// Pinning, preserving, locking and retitling a thread.

#include "lib/app/acts/post_request.h"
#include "lib/app/posting/posting.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/pasted.h"
#include "lib/moderation/access/place.h"
#include "lib/prose/text/text.h"

namespace breakroom::acts {
namespace {

struct Marks {
  static constexpr Field kField = Field::kMarks;

  bool pinned = false;
  bool preserved = false;
  std::pair<bool, std::optional<ThreadId>> lock;  // With the thread that this one repeats.
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Marks, pinned, preserved, lock)

  static Marks read(ReadTx& tx, const Subject& subject) {
    const posts::Marks marks = posts::marks_of(tx, subject.post.value().thread);
    return {marks.pinned, marks.preserved, {marks.locked, marks.original}};
  }

  void write(Acting& acting, const Subject& /*subject*/, const Marks& before) const {
    const LockedPost post = acting.post();
    const ThreadId thread = post.id.thread;
    const auto& [locked, original] = lock;
    const auto status = posts::find_status(acting.tx, thread);
    if (pinned > before.pinned && status && status->archived) throw Refusal(Code::kThreadArchived);
    if (original && lock != before.lock) {
      // A board that is missing and one that is private get the same refusal.
      if (!posts::may_link(acting.tx, thread, *original)) throw Refusal(Code::kNoSuchOriginal);
      if (posts::original_of(acting.tx, *original)) throw Refusal(Code::kOriginalIsDuplicate);
    }
    posts::set_marks(acting.tx, post, {pinned, preserved, locked, original});

    if (pinned != before.pinned)
      acting.did(pinned ? PhraseKey("act.pin") : PhraseKey("act.unpin"), post);
    if (lock != before.lock)
      acting.did(original ? PhraseKey("act.lock_duplicate")
                 : locked ? PhraseKey("act.lock")
                          : PhraseKey("act.unlock"),
                 post);
    if (preserved == before.preserved) return;
    acting.did(preserved ? PhraseKey("act.keep_for_good") : PhraseKey("act.stop_keeping"), post);
    if (posts::has_expired(acting.tx, thread)) acting.lose("ask.expire", {{"count", 1}});
  }
};

struct Title {
  static constexpr Field kField = Field::kTitle;

  std::string title;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Title, title)

  static Title read(ReadTx& tx, const Subject& subject) {
    return {posts::content_of(tx, subject.post.value()).title};
  }

  void write(Acting& acting, const Subject& /*subject*/, const Title& /*before*/) const {
    posts::set_title(acting.tx, acting.post(), title);
    acting.did("act.retitle", acting.post());
  }
};

template <bool Marks::*kMark, bool kValue>
struct SetMark : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kThread, [&](const LockedPost& post) {
      acting.change<Marks>({.post = post.id}, [](Marks& marks) { marks.*kMark = kValue; });
    });
  }
};

template <bool kLocked>
struct SetLock : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kThread, [&](const LockedPost& post) {
      acting.change<Marks>({.post = post.id}, [](Marks& marks) {
        if (marks.lock.first != kLocked) marks.lock = {kLocked, std::nullopt};
      });
    });
  }
};

struct LockDuplicate : PostRequest {
  std::string typed = text::trim(fields.text("original"));
  // A number alone is a thread of the board that the sender saw.
  PostRef original =
      PastedAddress::parse(parse_id(typed) ? posts[0].board.str() + "/" + typed : typed).ref;

  void run(Acting& acting) const {
    for_each(acting, Needs::kThread, [&](const LockedPost& post) {
      const auto place = access::locate(acting.tx, original);
      if (!place) throw Refusal(Code::kNoSuchOriginal);
      acting.change<Marks>({.post = post.id}, [&](Marks& marks) {
        marks.lock = {true, place->post.thread};
      });
    });
  }
};

struct Retitle : PostRequest {
  Title title{actions::checked_title(fields.text("title"))};

  void run(Acting& acting) const {
    for_each(acting, Needs::kThread, [&](const LockedPost& post) {
      acting.change<Title>({.post = post.id}, [&](Title& present) { present = title; });
    });
  }
};

}  // namespace

const Property kMarks = property<Marks>();
const Property kTitle = property<Title>();
const Act kPin{"post.pin", run<SetMark<&Marks::pinned, true>>};
const Act kUnpin{"post.unpin", run<SetMark<&Marks::pinned, false>>};
const Act kPreserve{"post.keep_for_good", run<SetMark<&Marks::preserved, true>>};
const Act kStopPreserving{"post.stop_keeping", run<SetMark<&Marks::preserved, false>>};
const Act kLock{"post.lock", run<SetLock<true>>};
const Act kUnlock{"post.unlock", run<SetLock<false>>};
const Act kLockDuplicate{"post.lock_duplicate", run<LockDuplicate>};
const Act kRetitle{"post.retitle", run<Retitle>};

}  // namespace breakroom::acts
