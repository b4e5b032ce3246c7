// Warning and banning a post's author, and reviewing a ban.

#include "lib/app/acts/post_request.h"
#include "lib/app/moderation/steps.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/access/place.h"

namespace breakroom::acts {
namespace {

using sanctions::Sanction;

constexpr int kWarningDays = 90;

staff::LogSubject subject_of(const Sanction& sanction) {
  return {sanction.board_id, sanction.post, sanction.thread};
}

void lift(Acting& acting, const Sanction& sanction, const std::string& answer = "") {
  access::require_reviewer(acting.tx, acting.staff, sanction);
  sanctions::lift(acting.tx, sanction, answer);
  acting.log(
      sanction.kind == sanctions::Kind::kBan ? PhraseKey("act.lift_ban") : PhraseKey("act.unwarn"),
      subject_of(sanction));
}

// Only the list of bans shows an appeal, so this sender may not know of it.
void lift_through_post(Acting& acting, const Sanction& sanction, const PostRef& post) {
  lift(acting, sanction);
  acting.say_done(
      sanction.kind == sanctions::Kind::kBan ? PhraseKey("act.unban") : PhraseKey("act.unwarn"),
      post);
  if (sanction.appeal && !sanction.appeal_denied) acting.say("receipt.appeal_granted");
}

// The terms of a post's sanctions, by their ids.
struct PostSanctions : std::map<std::string, std::string> {
  static constexpr Field kField = Field::kSanctions;

  static PostSanctions read(ReadTx& tx, const Subject& subject) {
    return {sanctions::saved_terms(tx, subject.post.value())};
  }

  void write(Acting& acting, const Subject& /*subject*/, const PostSanctions& before) const {
    const LockedPost post = acting.post();
    for (const Sanction& given : sanctions::given_anywhere_for(acting.tx, post.id)) {
      const auto wanted = find(given.id.str());
      if (wanted == end()) {
        lift_through_post(acting, given, post.ref());
      } else if (wanted->second != before.at(wanted->first)) {
        access::require_reviewer(acting.tx, acting.staff, given);
        sanctions::restore_terms(acting.tx, wanted->second);
        acting.did("act.restore_ban", post);
      }
    }
  }
};

// What the list of bans shows of one.
struct ShownBan {
  static constexpr Field kField = Field::kBan;

  static Json read(ReadTx& tx, const Subject& subject) {
    const auto ban = sanctions::find_ban(tx, SanctionId(std::stoll(subject.item)));
    if (!ban) return Json::object();
    return {{"terms", Json::array({ban->site_wide, ban->ends, ban->reason})},
            {"appeal", ban->appeal},
            {"denied", ban->appeal_denied}};
  }
};

struct Warn : PostRequest {
  sanctions::Terms terms{sanctions::Kind::kWarning, false, checked_reason(fields, Need::kRequired),
                         kWarningDays};

  void run(Acting& acting) const {
    for_each_author(acting, [&](const LockedPost& post, const crypto::Tag& author) {
      acting.require_seen(kText, {.post = post.id});
      acting.track(kSanctions, {.post = post.id}, [&] {
        sanctions::add(acting.tx, author, {post.address, post.id}, terms);
      });
      acting.did("act.warn", post);
    });
  }
};

template <bool kDeletes>
struct Ban : PostRequest {
  sanctions::Terms terms = ban_terms(fields);

  void run(Acting& acting) const {
    access::require_reach(acting.staff, terms.site_wide);
    for_each_author(acting, [&](const LockedPost& post, const crypto::Tag& author) {
      acting.require_seen(kText, {.post = post.id});
      if (!terms.site_wide) require_board_seen(acting, post);
      if (kDeletes) delete_post(acting, post, terms.reason);
      acting.track(kSanctions, {.post = post.id}, [&] {
        ban(acting, author, {post.address, post.id}, terms);
      });
    });
  }
};

// Lifts each ban that was given for the posts, which may be gone.
struct Unban : PostRequest {
  void run(Acting& acting) const {
    for (const Place& place : access::moderated_places(acting.tx, acting.staff, posts)) {
      for (const Sanction& given : sanctions::given_for(acting.tx, {place.post})) {
        if (given.kind == sanctions::Kind::kBan) lift_through_post(acting, given, place.ref());
      }
    }
  }
};

struct Review : Request {
  SanctionId id = fields.id<SanctionId>();
  std::string answer = checked_text(fields.text("answer"), Field::kAnswer, 2000, Need::kOptional);

  Sanction lock(Acting& acting) const {
    db::lock(acting.tx, db::Lock::kSite, 0);  // `require_seen` needs it, and it precedes any row.
    auto ban = sanctions::lock_ban(acting.tx, id);
    if (!ban) throw Refusal(Code::kNoSuchBan);
    access::require_reviewer(acting.tx, acting.staff, *ban);
    return std::move(*ban);
  }

  void require_seen(Acting& acting) const { acting.require_seen(kShownBan, {.item = id.str()}); }
};

struct LiftBan : Review {
  void run(Acting& acting) const {
    const Sanction ban = lock(acting);
    require_seen(acting);
    lift(acting, ban, answer);
    acting.ask_with("mod.lift", "ask.lift");
    acting.say("receipt.lifted");
  }
};

struct DenyAppeal : Review {
  void run(Acting& acting) const {
    const Sanction ban = lock(acting);
    if (ban.appeal_denied) return acting.say("receipt.denied_before");
    require_seen(acting);
    if (!ban.appeal) throw Refusal(Code::kNoAppeal);
    sanctions::deny_appeal(acting.tx, ban, answer);
    acting.ask_with("mod.deny", "ask.deny");
    acting.log("act.deny_appeal", subject_of(ban));
    acting.say("receipt.denied");
  }
};

}  // namespace

sanctions::Terms ban_terms(const Fields& fields) {
  return {sanctions::Kind::kBan, fields.flag("everywhere"), checked_reason(fields, Need::kRequired),
          fields.optional_number(Field::kDays, 1, kMostDays)};
}

void ban(Acting& acting, const crypto::Tag& author, const sanctions::Offence& offence,
         const sanctions::Terms& terms) {
  WriteTx& tx = acting.tx;
  const auto& [address, post, pending] = offence;
  const auto ref = post ? std::optional(address.ref(post->number)) : std::nullopt;
  std::optional<Sanction> replaced;
  for (const Sanction& given : post ? sanctions::given_for(tx, {*post}) : std::vector<Sanction>()) {
    if (given.kind != sanctions::Kind::kBan) continue;
    if (given.cover(terms)) return acting.say("receipt.banned_before", {}, ref);
    if (terms.cover(given) && (!replaced || given.site_wide)) replaced = given;
  }
  // Another moderator may be lifting it.
  if (replaced && sanctions::lock_ban(tx, replaced->id)) {
    access::require_reviewer(tx, acting.staff, *replaced);
    sanctions::change_terms(tx, replaced->id, terms);
    posts::note_ban(tx, author, replaced->tag.nonce);
  } else {
    sanctions::add(tx, author, offence, terms);
    posts::note_ban(tx, author, author.nonce);
  }
  acting.log(terms.site_wide ? PhraseKey("act.ban_everywhere") : PhraseKey("act.ban"),
             {address.board_id, post, address.thread});
  acting.say("receipt.banned",
             {{"what", post ? "posts" : "held"},
              {"reach", terms.site_wide ? "site" : "board"},
              {"days", std::int64_t{terms.days.value_or(0)}}},
             ref);
}

const Property kSanctions = property<PostSanctions>();
const Property kShownBan = property<ShownBan>();
const Act kWarn{"post.warn", run<Warn>};
const Act kBan{"post.ban", run<Ban<false>>};
const Act kDeleteAndBan{"post.delete_and_ban", run<Ban<true>>};
const Act kUnban{"post.unban", run<Unban>};
const Act kLiftBan{"bans.lift", run<LiftBan>};
const Act kDenyAppeal{"bans.deny", run<DenyAppeal>};

}  // namespace breakroom::acts
