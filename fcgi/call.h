// One request, as it came. The guard says who sent it: see guard.h.
#pragma once

#include "fcgi/budget.h"
#include "fcgi/http/form.h"
#include "fcgi/http/reply.h"
#include "fcgi/worker.h"
#include "lib/forum/media/upload.h"
#include "lib/people/flash.h"

namespace breakroom::web {

// What a route's path names.
struct PathArgs {
  std::string board;
  std::optional<ThreadNumber> thread;
  std::string name;

  PostRef ref(PostNumber post = kOpeningPost) const {
    return {BoardName::parse(board), thread.value_or(ThreadNumber(0)), post};
  }
};

// Which header and forms a page has. It grants nothing.
BREAKROOM_NAMED_ENUM(Role, kVisitor, kMember, kStaff)

struct Call {
  Call(Worker& owner, const Request& incoming);

  Context context() const;
  // A handler opens no transaction. It passes the context to an action, or a query to one of these.
  template <class Query, class... Args>
  auto query(const Query& read, Args&&... args) const {
    return breakroom::query(context(), read, std::forward<Args>(args)...);
  }
  template <class Query, class... Args>
  auto look_up(const Query& read, Args&&... args) const {
    return breakroom::look_up(context(), read, std::forward<Args>(args)...);
  }

  // Once this request has committed a write, it must not run again in another pool.
  bool has_written() const { return worker.db.writes() != writes_before; }

  const Phrases& phrases() const { return preferences.language.phrases; }
  std::string say(PhraseKey key, const PhraseArgs& values = {}) const;

  // Reads the `page` argument as nginx did, since it is part of the cache's key.
  int page_number() const;
  std::string ip_address() const { return std::string(request.param("REMOTE_ADDR")); }
  // The phrase that the `done` argument or the `fresh` cookie asks for.
  std::optional<std::string> notice() const;
  // The page is a form's reply, or is where its redirect led. A double tap may still be going on.
  bool follows_form() const;
  bool was_refused(Code code) const { return refusal && refusal->code() == code; }

  Worker& worker;
  const Config& config;
  const Request& request;
  const Preferences preferences;
  const std::uint64_t writes_before = worker.db.writes();
  PathArgs path;
  std::optional<Spending> spending;
  // Once it has been opened: see session.h.
  mutable std::optional<std::optional<accounts::KeyedToken>> keyed_token;
  // The role picks the page's header: see view/header.h.
  Role role = Role::kVisitor;
  bool is_shared = false;  // The page is for a cache, so it holds nothing personal.
  // The guard's, or else the snapshot's from when the page first needed one.
  mutable std::shared_ptr<const freshness::Directory> directory;
  std::optional<bool> is_staff;  // Set once this request has found out.
  Form form;
  bool is_step = false;  // The form's fields are a step's: see step.h.
  std::vector<media::Upload> uploads;
  std::vector<Refusal> refused_files;  // Why some files did not become uploads.
  std::string attachment;              // The bytes of a list's file.
  std::optional<Refusal> refusal;      // Set while the refused form is shown again.
  // The saved copy of the reply ends with this sign-in: see once.h.
  std::optional<flash::Owner> reply_owner;
  bool saves_reply = true;  // A form's button that only shows a page saves none.
  // The notice is from the guard's directory, which dates a cached page. A later one could differ.
  mutable std::optional<std::string> site_notice;

 private:
  mutable const crypto::Keys* keys_ = nullptr;  // A request looks at their file once.
};

}  // namespace breakroom::web
