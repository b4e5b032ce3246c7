// Pinning a reply under its thread's first post. The opener cannot change what staff have chosen.

#include "lib/app/acts/post_request.h"
#include "lib/forum/posts/pinned_replies.h"

namespace breakroom::acts {
namespace {

struct PinnedReply {
  static constexpr Field kField = Field::kPinnedReply;

  std::pair<std::optional<PostNumber>, bool> pin;  // One member, since the two change together.
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(PinnedReply, pin)

  static PinnedReply read(ReadTx& tx, const Subject& subject) {
    const auto [reply, by_staff] = posts::pin_of(tx, subject.post.value().thread);
    return {{reply, by_staff}};
  }

  // The board's log must not have it, or a pin that it lacks would be known as the opener's.
  void write(Acting& acting, const Subject& /*subject*/, const PinnedReply& /*before*/) const {
    const auto& [reply, by_staff] = pin;
    const LockedPost opener = acting.post();
    posts::set_pin(acting.tx, opener, {reply, by_staff});
    const PhraseKey act = !by_staff ? PhraseKey("act.release_pin")
                          : reply   ? PhraseKey("act.pin_reply")
                                    : PhraseKey("act.unpin_reply");
    const PostRef ref = opener.address.ref(by_staff ? reply.value_or(kOpeningPost) : kOpeningPost);
    acting.log(act, {}, ref.str());
    acting.say_done(act, ref);
  }
};

struct PinReply : PostRequest {
  void run(Acting& acting) const {
    if (posts.size() > 1 || posts[0].post == kOpeningPost) throw Refusal(Code::kNotAReply);
    for_each(acting, Needs::kThread, [&](const LockedPost& opener) {
      const PostId reply{opener.id.thread, posts[0].post};
      if (posts::those_that_show(acting.tx, {reply}).empty()) throw Refusal(Code::kNoSuchPost);
      acting.change<PinnedReply>({.post = opener.id}, [&](PinnedReply& present) {
        present.pin = {reply.number, true};
      });
    });
  }
};

// Any post of the thread names it.
template <bool kStands>
struct ChangePin : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kThread, [&](const LockedPost& opener) {
      acting.change<PinnedReply>({.post = opener.id}, [](PinnedReply& present) {
        present.pin = {kStands ? std::nullopt : present.pin.first, kStands};
      });
    });
  }
};

}  // namespace

const Property kPinnedReply = property<PinnedReply>();
const Act kPinReply{"post.pin_reply", run<PinReply>};
const Act kUnpinReply{"post.unpin_reply", run<ChangePin<true>>};
const Act kReleasePin{"post.release_pin", run<ChangePin<false>>};

}  // namespace breakroom::acts
