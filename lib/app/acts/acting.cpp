#include "lib/app/acts/acting.h"

#include "lib/app/acts/history.h"
#include "lib/forum/posts/moves.h"
#include "lib/prose/text/text.h"

namespace breakroom::acts {
namespace {

#define BREAKROOM_ACT(name) &(name),
#define BREAKROOM_PROPERTY(name)
constexpr const Act* kActs[] = {
#include "acts.inc"
};
#undef BREAKROOM_ACT
#undef BREAKROOM_PROPERTY

#define BREAKROOM_ACT(name)
#define BREAKROOM_PROPERTY(name) &(name),
constexpr const Property* kProperties[] = {
#include "acts.inc"
};

Json json_of(const Subject& subject) {
  return Json::array({subject.boards, subject.post ? to_subject(*subject.post) : "", subject.item});
}

Subject subject_in(const Json& json) {
  Subject subject{.item = json[2]};
  for (const Json& board : json[0]) subject.boards.push_back(board.get<BoardId>());
  if (const std::string post = json[1]; !post.empty()) subject.post = from_subject(post);
  return subject;
}

// Names a property in the history. A post's subject lists boards only to lock them.
std::string history_name(const Property& property, Subject subject) {
  if (subject.post) subject.boards.clear();
  return Json::array({property.field, json_of(subject)}).dump();
}

// A mark is keyed, since ids would tell how busy other boards are. With no member, it says only
// that the page showed the property.
std::string mark_of(const Context& context, const Property& property, const Subject& subject,
                    const std::string& member = "", const Json& value = {}) {
  return context.keys
      .hash("seen", Json::array({property.field, json_of(subject), member, value}).dump())
      .substr(0, 10);
}

// A member that is absent counts as null.
Json member_of(const Json& values, const std::string& name) {
  return values.value(name, Json());
}

void set_member(Json& values, const std::string& name, const Json& value, const Json& model) {
  values[name] = value;
  if (!model.contains(name)) values.erase(name);
}

std::set<std::string> differing_members(const Json& one, const Json& other) {
  std::set<std::string> names;
  for (const Json* values : {&one, &other}) {
    for (const auto& member : values->items()) {
      if (member_of(one, member.key()) != member_of(other, member.key()))
        names.insert(member.key());
    }
  }
  return names;
}

// Names the member, and quotes its present value if people type that.
PhraseArgs describe(const Property& property, const std::string& member, const Json& value) {
  const auto field = enum_named<Field>(member);
  std::string now;
  if (field && field != Field::kBoard) {
    for (const Json& part : value)  // A single value is a list of one, and null a list of none.
      now += (now.empty() ? "" : ", ") + (part.is_string() ? part.get<std::string>() : part.dump());
  }
  return {{"field", name_of(field.value_or(property.field))},
          {"length", std::ssize(now)},
          {"value", text::truncate(now, 4000)}};
}

}  // namespace

const Act& find_act(const std::string& form, const std::string& value) {
  for (const std::string& name : {form + "." + value, form + "."}) {
    const auto* found = std::ranges::find(kActs, name, &Act::name);
    if (found != std::end(kActs)) return **found;
  }
  throw missing(Field::kAct);
}

Outcome perform(const Context& context, const Staff& staff, const Act& act, const Fields& fields) {
  Acting acting(context, staff, fields);
  act.run(acting);
  return acting.commit();
}

Outcome undo(const Context& context, const Staff& staff, const std::string& inverse,
             const Fields& fields) {
  Acting acting(context, staff, fields);
  acting.revert(Json::parse(inverse));
  return acting.commit();
}

std::string seen(ReadTx& tx, const Property& property, const Subject& subject) {
  std::string marks = mark_of(tx, property, subject) + " ";
  const Json values = property.read(tx, subject);
  for (const auto& member : values.items())
    marks += mark_of(tx, property, subject, member.key(), member.value()) + " ";
  return marks;
}

std::optional<BoardName> chosen_board(const Fields& fields) {
  const std::string name = fields.text("board");
  return name.empty() ? std::nullopt : std::optional(BoardName::parse(name));
}

Acting::Acting(const Context& context, const Staff& by, const Fields& form)
    : tx(context), staff(by), fields(form) {
  for (const std::string& marks : form.all("seen")) {
    for (std::string& mark : text::split(marks, " ")) seen_.insert(std::move(mark));
  }
}

std::optional<LockedPost> Acting::lock(const PostId& id) {
  if (post_ && post_->id == id) return post_;
  post_ = LockedPost::lock(tx, id);
  if (post_ && moderated_.insert(post_->address.board_id).second)
    access::require_moderator(staff, access::load_board(tx, post_->address.board_id));
  return post_;
}

void Acting::lock_thread_lists(const std::set<PostId>& ids) {
  std::vector<ThreadId> threads;
  for (const PostId& id : ids) {
    if (id.opens_thread()) threads.push_back(id.thread);
  }
  if (ids.size() < 2 || threads.empty()) return;
  std::set<BoardId> lists;
  for (const auto& [thread, address] : posts::addresses_of(tx, threads))
    lists.insert(address.board_id);
  for (const BoardId id : lists) boards::lock_thread_list(tx, id);
}

void Acting::lock(const Subject& subject) {
  for (const BoardId id : subject.boards) board(id);
  if (subject.post && !lock(*subject.post)) throw Refusal(Code::kNoSuchPost);
  if (subject.boards.empty() && !subject.post) db::lock(tx, db::Lock::kSite, 0);
}

bool Acting::was_shown(const Property& property, const Subject& subject) const {
  return seen_.contains(mark_of(tx, property, subject));
}

bool Acting::has_seen(const Property& property, const Subject& subject, const std::string& member,
                      const Json& value) const {
  return !was_shown(property, subject) ||
         seen_.contains(mark_of(tx, property, subject, member, value));
}

void Acting::require_same_board(const Property& property, BoardId id) const {
  if (!fields.text("seen").empty() && !was_shown(property, {{id}}))
    throw Refusal(Code::kAnotherBoard);
}

void Acting::require_seen(const Property& property, const Subject& subject) {
  lock(subject);
  const Json values = property.read(tx, subject);
  for (const auto& member : values.items()) {
    if (!has_seen(property, subject, member.key(), member.value()))
      throw Refusal(Code::kChangedMeanwhile, describe(property, member.key(), member.value()));
  }
}

void Acting::change(const Property& property, const Subject& subject,
                    const std::function<void(Json&)>& edit) {
  lock(subject);
  const Json before = property.read(tx, subject);
  Json after = before;
  edit(after);
  if (after == before) return confirm(property, subject);
  std::vector<Refusal> conflicts;
  if (was_shown(property, subject)) {
    for (const std::string& member : differing_members(before, after)) {
      const Json present = member_of(before, member);
      if (has_seen(property, subject, member, member_of(after, member))) {
        set_member(after, member, present, before);
        say("receipt.left_alone", describe(property, member, present));
      } else if (!has_seen(property, subject, member, present)) {
        conflicts.emplace_back(Code::kChangedMeanwhile, describe(property, member, present));
      }
    }
  }
  if (!conflicts.empty()) throw Refusal(std::move(conflicts));
  if (after == before) return;
  property.write(*this, subject, after, before);
  post_.reset();
  record(property, subject, before, property.read(tx, subject));
}

void Acting::track(const Property& property, const Subject& subject,
                   const std::function<void()>& work) {
  lock(subject);
  const Json before = property.read(tx, subject);
  work();
  const Json after = property.read(tx, subject);
  after == before ? confirm(property, subject) : record(property, subject, before, after);
}

void Acting::confirm(const Property& property, const Subject& subject, Binds binds) {
  if (is_undo_) return;
  const std::int64_t number =
      history::add(tx, history_name(property, subject),
                   differing_members(property.read(tx, subject), Json::object()),
                   binds == Binds::kOthers ? staff.account : std::nullopt);
  changes_.push_back(
      Json::array({property.field, json_of(subject), Json::object(), Json::object(), number}));
}

void Acting::record(const Property& property, const Subject& subject, const Json& before,
                    const Json& after) {
  if (before == after || is_undo_) return;
  const std::int64_t number =
      history::add(tx, history_name(property, subject), differing_members(before, after));
  changes_.push_back(Json::array({property.field, json_of(subject), before, after, number}));
}

void Acting::revert(const Json& inverse) {
  is_undo_ = true;
  if (inverse.at("is_for_admins").get<bool>()) access::require_admin(staff);
  std::set<PostId> ids;
  for (const Json& one : inverse.at("changes")) {
    if (const auto post = subject_in(one[1]).post) ids.insert(*post);
  }
  lock_thread_lists(ids);
  for (const Json& one : inverse.at("changes")) {
    const Property& property =
        **std::ranges::find(kProperties, one[0].get<Field>(), &Property::field);
    const Subject subject = subject_in(one[1]);
    const Json& before = one[2];
    const Json& after = one[3];
    change(property, subject, [&](Json& values) {
      if (post_) concerns(*post_);
      const auto own =
          history::take_back(tx, history_name(property, subject), one[4], staff.account);
      for (const std::string& member : differing_members(before, after)) {
        const Json present = member_of(values, member);
        const bool is_as_left = own.contains(member) && present == member_of(after, member);
        if (!is_as_left && present != member_of(before, member))
          throw Refusal(Code::kChangedMeanwhile, describe(property, member, present));
        set_member(values, member, member_of(before, member), before);
      }
    });
  }
}

void Acting::log(PhraseKey act, const staff::LogSubject& subject, const std::string& detail) {
  staff::add_to_log(tx, staff.label, act, subject, detail);
  outcome.has_changed = true;
}

void Acting::log(PhraseKey act, const LockedPost& post, const std::string& detail) {
  log(act, {post.address.board_id, post.id, post.address.thread}, detail);
}

void Acting::say_done(PhraseKey act, const PostRef& post) {
  PhraseArgs args{{"act", act.name()}};
  if (act.name() != "delete")
    args.emplace_back("threads", 0);  // Only a deletion names the threads that go along.
  say("receipt.acted", args, post);
}

void Acting::did(PhraseKey act, const LockedPost& post) {
  log(act, post);
  say_done(act, post.ref());
}

void Acting::lose(const posts::Pruning& pruning) {
  for (const bool is_archived : {false, true}) {
    std::string names;
    std::int64_t count = 0;
    for (const posts::PrunedThread& thread : pruning.threads) {
      if (thread.is_archived != is_archived) continue;
      names += (count++ == 0 ? "" : ", ") + thread.address.path();
      if (!thread.title.empty()) names += " (" + thread.title + ")";
    }
    if (count > 0)
      lose("ask.prune",
           {{"fate", is_archived ? "archived" : "erased"}, {"count", count}, {"names", names}});
  }
}

Outcome Acting::commit() {
  ask();
  if (outcome.said.empty()) {
    if (concerned_.empty()) say("receipt.unchanged");
    for (const LockedPost& post : concerned_) say("receipt.nothing", {}, post.ref());
  }
  if (!concerned_.empty()) {
    const auto [thread, number] = concerned_[0].id;
    for (const auto& [id, address] : posts::addresses_of(tx, {thread}))
      outcome.post = address.ref(number);
  }
  if (may_undo_ && outcome.has_changed && !changes_.empty())
    outcome.inverse = Json{{"is_for_admins", is_for_admins}, {"changes", changes_}}.dump();
  tx.commit();
  return outcome;
}

}  // namespace breakroom::acts
