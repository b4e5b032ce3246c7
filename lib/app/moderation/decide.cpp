// Deciding on a post: keeping, deleting, restoring and purging it.

#include "lib/app/acts/post_request.h"
#include "lib/app/moderation/steps.h"
#include "lib/app/posting/publishing.h"
#include "lib/app/posting/reporting.h"
#include "lib/forum/posts/changes.h"
#include "lib/moderation/reports.h"

namespace breakroom::acts {
namespace {

constexpr int kMuteDays = 30;

// What a page shows of a post's open reports.
struct ShownReports {
  static constexpr Field kField = Field::kReports;

  static Json value_of(const reports::Report& report) {
    return name_of(report.reason) + report.note;
  }

  static Json read(ReadTx& tx, const Subject& subject) {
    Json shown = Json::object();
    for (const auto& report : reports::reports_of(tx, subject.post.value()))
      shown[std::to_string(report.id)] = value_of(report);
    return shown;
  }
};

// An author can edit a post while a moderator reads it.
struct ShownText {
  static constexpr Field kField = Field::kText;

  static Json read(ReadTx& tx, const Subject& subject) {
    return {{"content", actions::all_text(posts::content_of(tx, subject.post.value()))}};
  }
};

// Restoring or purging a post answers the deletion that its sender saw, and no later one.
struct ShownDeletion {
  static constexpr Field kField = Field::kDeletion;

  static Json read(ReadTx& tx, const Subject& subject) {
    const PostId& id = subject.post.value();
    const bool is_deleted = posts::state_of(tx, id).first == PostState::kDeleted;
    return {{"entry", is_deleted ? staff::last_entry(tx, id, "act.delete") : -1}};
  }
};

struct Decision {
  static constexpr Field kField = Field::kDecision;

  PostState state = PostState::kShown;
  std::string why;  // The reason for a deletion.
  bool is_kept = false;
  std::vector<std::int64_t> open;  // Its reports.

  // Each report is a member of its own, so that a new one is in no other's way. The reason is part
  // of the state, so that undoing one deletion spares another.
  friend void to_json(Json& json, const Decision& decision) {
    json = {{"state", Json::array({decision.state, decision.why})}, {"is_kept", decision.is_kept}};
    for (const std::int64_t id : decision.open) json["#" + std::to_string(id)] = id;
  }

  friend void from_json(const Json& json, Decision& decision) {
    decision = {json.at("state").at(0), json.at("state").at(1), json.at("is_kept")};
    for (const auto& member : json.items()) {
      if (member.key().starts_with('#')) decision.open.push_back(member.value());
    }
  }

  static Decision read(ReadTx& tx, const Subject& subject) {
    const PostId& id = subject.post.value();
    const auto [state, why] = posts::state_of(tx, id);
    Decision decision{state, why, reports::is_kept(tx, id)};
    for (const auto& report : reports::reports_of(tx, id, std::nullopt))
      decision.open.push_back(report.id);
    return decision;
  }

  // Closes the reports that the sender's page showed, and returns them. A command or a program has
  // no page, and closes all.
  std::vector<std::int64_t> close_reports(Acting& acting, const LockedPost& post) {
    std::vector<std::int64_t> closed;
    if (std::exchange(open, {}).empty()) return closed;
    const Subject subject{.post = post.id};
    const bool is_blind = Consent(acting.fields).asks() && !acting.was_shown(kReports, subject);
    for (const auto& report : reports::reports_of(acting.tx, post.id, std::nullopt)) {
      const bool is_seen =
          !is_blind && acting.has_seen(kReports, subject, std::to_string(report.id),
                                       ShownReports::value_of(report));
      (is_seen ? closed : open).push_back(report.id);
    }
    if (!open.empty()) acting.say("receipt.more_reports", {}, post.ref());
    return closed;
  }

  // Once all its reports are closed, the post shows, and later ones do not hide it.
  std::vector<std::int64_t> keep(Acting& acting, const LockedPost& post) {
    acting.require_seen(kText, {.post = post.id});
    auto closed = close_reports(acting, post);
    if (open.empty()) *this = {.is_kept = true};
    return closed;
  }

  void store(Acting& acting, const LockedPost& post, const Decision& before) const {
    if (open != before.open) reports::set_open(acting.tx, post, open);
    if (is_kept != before.is_kept) reports::set_kept(acting.tx, post, is_kept);
    if (state != before.state) acting.lose(posts::set_state(acting.tx, post, state, why));
  }

  void write(Acting& acting, const Subject& /*subject*/, const Decision& before) const {
    const LockedPost post = acting.post();
    const bool reopens = open.size() > before.open.size() || is_kept < before.is_kept;
    const bool is_deleted = state == PostState::kDeleted;
    const bool was_deleted = before.state == PostState::kDeleted;
    if (reopens && is_deleted && was_deleted) throw Refusal(Code::kPostDeleted);
    store(acting, post, before);
    acting.did(is_deleted                        ? PhraseKey("act.delete")
               : was_deleted                     ? PhraseKey("act.restore")
               : reopens || state > before.state ? PhraseKey("act.reopen")
                                                 : PhraseKey("act.keep"),
               post);
    if (reopens || was_deleted) actions::hide_if_reported(acting.tx, post);
  }
};

// Whoever finds the post in the state that they want has decided on that state too.
template <class Edit>
void decide(Acting& acting, const LockedPost& post, const Edit& edit) {
  acting.change<Decision>({.post = post.id}, [&](Decision& decision) {
    const PostState found = decision.state;
    edit(decision);
    if (decision.state == found) acting.confirm(kDecision, {.post = post.id});
  });
}

struct Keep : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kNotDeleted, [&](const LockedPost& post) {
      decide(acting, post, [&](Decision& decision) { decision.keep(acting, post); });
    });
  }
};

struct KeepAndMute : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kNotDeleted, [&](const LockedPost& post) {
      const Decision before = Decision::read(acting.tx, {.post = post.id});
      Decision after = before;
      const auto reporters = reports::tags_of(acting.tx, after.keep(acting, post));
      if (reporters.empty()) throw Refusal(Code::kNoReporters);
      for (const crypto::Tag& reporter : reporters)
        sanctions::add(acting.tx, reporter, {post.address},
                       {.kind = sanctions::Kind::kMute, .days = kMuteDays});
      after.store(acting, post, before);
      acting.confirm(kDecision, {.post = post.id});
      acting.forbid_undo();
      acting.lose("ask.keep_and_mute", {}, post.ref());
      acting.did("act.keep_and_mute", post);
    });
  }
};

struct Delete : PostRequest {
  std::string reason = checked_reason(fields, Need::kOptional);

  void run(Acting& acting) const {
    for_each(acting, Needs::kAnyState,
             [&](const LockedPost& post) { delete_post(acting, post, reason); });
  }
};

struct Restore : PostRequest {
  void run(Acting& acting) const {
    for_each(acting, Needs::kOpensOrInShown, [&](const LockedPost& post) {
      decide(acting, post, [&](Decision& decision) {
        if (decision.state == PostState::kReported) decision.keep(acting, post);
        if (decision.state != PostState::kDeleted) return;
        acting.require_seen(kDeletion, {.post = post.id});
        decision = {.is_kept = decision.is_kept || decision.open.empty(), .open = decision.open};
        if (!decision.open.empty()) acting.say("receipt.open_reports", {}, post.ref());
      });
    });
  }
};

struct Purge : PostRequest {
  void run(Acting& acting) const {
    acting.question.button = "mod.purge";
    for_each(acting, Needs::kAnyState, [&](const LockedPost& post) {
      acting.require_seen(kDeletion, {.post = post.id});
      posts::purge(acting.tx, post);
      acting.lose("ask.purge", {}, post.ref());
      acting.did("act.purge", post);
    });
  }
};

}  // namespace

std::string checked_reason(const Fields& fields, Need need) {
  return checked_line(fields.text("reason"), Field::kReason, 500, need);
}

void delete_post(Acting& acting, const LockedPost& post, const std::string& reason) {
  decide(acting, post, [&](Decision& decision) {
    decision.close_reports(acting, post);
    if (std::exchange(decision.state, PostState::kDeleted) != PostState::kDeleted)
      decision.why = reason;
  });
}

void undo_by_deleting(Acting& acting, const PostId& post) {
  acting.record(kDecision, {.post = post}, Decision{PostState::kDeleted}, Decision{});
  acting.outcome.undo_button = "queue.delete_post";
}

const Property kDecision = property<Decision>();
const Property kDeletion = property<ShownDeletion>();
const Property kText = property<ShownText>();
const Property kReports = property<ShownReports>();
const Act kKeep{"post.keep", run<Keep>};
const Act kKeepAndMute{"post.keep_and_mute", run<KeepAndMute>};
const Act kDelete{"post.delete", run<Delete>};
const Act kRestore{"post.restore", run<Restore>};
const Act kPurge{"post.purge", run<Purge>};

}  // namespace breakroom::acts
