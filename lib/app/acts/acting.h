// How to write an act of staff.
//
// An act is a request: a struct whose members are read from the form's fields, with a method `run`.
// It changes the site through properties. A property is a struct of values with `kField`, `read`
// and `write`. Since each change is recorded member by member, no act has code for its own undoing
// or for a stale page.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "lib/app/acts/acts.h"
#include "lib/app/acts/json.h"
#include "lib/forum/posts/archive.h"
#include "lib/forum/posts/lock.h"
#include "lib/moderation/staff/log.h"

namespace breakroom::acts {

using Json = nlohmann::json;

struct Property {
  Field field;  // Names it in an inverse, and to a user.
  Json (*read)(ReadTx&, const Subject&);
  void (*write)(Acting&, const Subject&, const Json& after, const Json& before);
};

// A property without `write` can only be seen.
template <class State>
constexpr Property property() {
  return {State::kField,
          [](ReadTx& tx, const Subject& subject) -> Json { return State::read(tx, subject); },
          []([[maybe_unused]] Acting& acting, [[maybe_unused]] const Subject& subject,
             [[maybe_unused]] const Json& after, [[maybe_unused]] const Json& before) {
            if constexpr (requires { &State::write; })
              after.get<State>().write(acting, subject, before.get<State>());
          }};
}

// One act on its way.
class Acting {
 public:
  Acting(const Context& context, const Staff& by, const Fields& form);

  // Lets `edit` change the property, and writes what differs. A member that the sender saw and left
  // alone retains its present value. One that they changed must still be as they saw it.
  template <class State, class Edit>
  void change(const Subject& subject, const Edit& edit) {
    change(property<State>(), subject, [&](Json& values) {
      auto state = values.get<State>();
      edit(state);
      values = state;
    });
  }

  // Makes undoable whatever `work` does to the property.
  void track(const Property& property, const Subject& subject, const std::function<void()>& work);
  // Notes that the sender wants the property as it is, so that no Undo of an earlier act changes
  // it. A change that finds nothing to do confirms by itself.
  enum class Binds { kOthers, kSenderToo };
  void confirm(const Property& property, const Subject& subject, Binds binds = Binds::kOthers);
  // Makes the act's inverse set the members that differ from `after` back to `before`.
  void record(const Property& property, const Subject& subject, const Json& before,
              const Json& after);

  bool was_shown(const Property& property, const Subject& subject) const;
  // Returns true for a sender who was shown nothing of the property, too.
  bool has_seen(const Property& property, const Subject& subject, const std::string& member,
                const Json& value) const;
  void require_seen(const Property& property, const Subject& subject);
  // A form names a board, and that name may have passed to a new one.
  void require_same_board(const Property& property, BoardId id) const;

  // Locks a post on a board that the sender moderates. Gives nothing if it is gone.
  std::optional<LockedPost> lock(const PostId& id);
  // An act on several posts calls this first, since a list is locked before any thread.
  void lock_thread_lists(const std::set<PostId>& ids);
  // Within a property's `write`, its subject is locked.
  LockedPost post() const { return post_.value(); }
  const boards::LockedBoard& board(BoardId id) {
    return boards_.try_emplace(id, tx, id).first->second;
  }

  void log(PhraseKey act, const staff::LogSubject& subject = {}, const std::string& detail = "");
  void log(PhraseKey act, const LockedPost& post, const std::string& detail = "");
  void say(PhraseKey key, const PhraseArgs& args = {}, const std::optional<PostRef>& post = {}) {
    outcome.said.add(key, args, post);
  }
  void say_done(PhraseKey act, const PostRef& post);
  void did(PhraseKey act, const LockedPost& post);  // Logs it, and says it.

  // Notes something that no later act takes back. The sender is asked about all of it at once,
  // before the commit, or sooner by `ask`.
  void lose(PhraseKey key, const PhraseArgs& args = {}, const std::optional<PostRef>& post = {}) {
    question.losses.add(key, args, post);
  }
  void lose(const posts::Pruning& pruning);
  // Notes a loss, and names the button that accepts it.
  void ask_with(PhraseKey button, PhraseKey loss, const PhraseArgs& args = {}) {
    question.button = button;
    lose(loss, args);
  }
  void ask() const { Consent(fields).require(question); }

  // The receipt leads to the first post that an act is about.
  void concerns(const LockedPost& post) { concerned_.push_back(post); }
  void forbid_undo() { may_undo_ = false; }

  void revert(const Json& inverse);
  Outcome commit();

  WriteTx tx;
  const Staff& staff;
  const Fields& fields;
  bool is_for_admins = false;
  Question question;
  Outcome outcome;

 private:
  void lock(const Subject& subject);
  void change(const Property& property, const Subject& subject,
              const std::function<void(Json&)>& edit);

  std::set<std::string> seen_;
  std::map<BoardId, boards::LockedBoard> boards_;
  std::set<BoardId> moderated_;
  std::optional<LockedPost> post_;  // The last that was locked, until it is changed.
  std::vector<LockedPost> concerned_;
  Json changes_ = Json::array();
  bool may_undo_ = true;
  bool is_undo_ = false;  // An Undo is not recorded, so it has no Undo.
};

struct Request {
  const Fields& fields;
};

struct AdminRequest : Request {};

template <class Typed>
void run(Acting& acting) {
  acting.is_for_admins = std::derived_from<Typed, AdminRequest>;
  if (acting.is_for_admins) access::require_admin(acting.staff);
  Typed{acting.fields}.run(acting);
}

}  // namespace breakroom::acts
