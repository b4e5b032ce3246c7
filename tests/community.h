#pragma once

#include <fstream>
#include <set>

#include "lib/app/admin/seats.h"
#include "lib/app/posting/posting.h"
#include "lib/app/reading/threads.h"
#include "lib/forum/posts/pending.h"
#include "lib/people/accounts/credentials.h"
#include "tests/refusal_of.h"
#include "tests/test_site.h"

using namespace breakroom;
using boards::Access;
using staff::Role;

inline const Secret kPassword("correct horse battery");
inline const Staff kOperator = Staff::host_operator();

// A site with the public board /b/, whose people act through lib/actions. Each act loads its
// person and its board afresh, as a request's guard does. Limits are off.
struct Community : TestSite {
  Community() {
    config.limits.enabled = false;
    config.paths.media = media.path();
    config.paths.media_helper = BINARY_DIR "/breakroom-media";
    media::Store(config.paths.media).create();
    add_board("b");
  }

  void add_board(const std::string& name, boards::Settings settings = {}) {
    settings.title = name;
    actions::add_board(context, kOperator, BoardName::parse(name), settings);
  }

  Board board(const std::string& name = "b") {
    Tx tx(connection);
    return access::require_board(tx, BoardName::parse(name));
  }

  // An invited account, or one on that mailbox, whose domain this lists.
  AccountId join(const std::string& address = "") {
    static const accounts::PasswordHash hash(kPassword);
    std::optional<accounts::Mailbox> mailbox;
    if (!address.empty()) {
      const Email email = Email::parse(address);
      actions::add_domain(context, kOperator, email.domain(), email.domain().ascii());
      write([&](Tx& tx) { mailbox = accounts::store_mailbox(context, tx, email); });
    }
    Tx tx(connection);
    const AccountId id = accounts::create(context, tx, mailbox, hash).account;
    tx.commit();
    return id;
  }

  AccountId seat(std::optional<Role> role, const std::string& on = "",
                 std::optional<AccountId> holder = {}) {
    const AccountId id = holder ? *holder : join();
    actions::set_role(context, kOperator, id, role, BoardName::match(on));
    return id;
  }

  Member member(AccountId id) {
    Tx tx(connection);
    return {accounts::load(context, tx, id)};
  }

  Staff as_staff(AccountId id) {
    Tx tx(connection);
    return access::find_staff(tx, id).value();
  }

  // `place` is "b" or "b/1". Returns the post as "b/1/2", or "pending". `files` are media cases.
  std::string post(AccountId author, const std::string& place, actions::PostRequest request = {},
                   const std::vector<std::string>& files = {}) {
    const std::string name = place.substr(0, place.find('/'));
    if (name != place) request.thread = PostRef::parse(place).thread;
    if (request.text.empty()) request.text = "post " + std::to_string(++posts_made);
    std::vector<media::Upload> uploads;
    for (const std::string& file : files) {
      std::ifstream bytes(files::Path(SOURCE_DIR "/tests/convert/cases") / file, std::ios::binary);
      uploads.emplace_back(config, file, bytes);
    }
    const auto key =
        actions::submit_post(context, member(author), board(name), request, uploads).key;
    return key ? PostRef{BoardName::parse(name), key->thread, key->post}.str() : "pending";
  }

  // Returns the refusal's code, or "accepted".
  std::string act(const Staff& by, Act what, const std::vector<std::string>& refs,
                  const actions::BanRequest& ban = {"a reason"}) {
    actions::PostActRequest request{.act = what, .ban = ban};
    for (const std::string& ref : refs) request.posts.push_back(PostRef::parse(ref));
    return refusal_of([&] { actions::act_on_posts(context, by, request); });
  }

  PostId key(const std::string& ref) {
    const PostRef parsed = PostRef::parse(ref);
    return {board(parsed.board.str()).id, parsed.thread, parsed.post};
  }

  std::optional<reading::Post> read(const std::string& ref) {
    const PostId wanted = key(ref);
    Tx tx(connection);
    const auto found = reading::read_posts(tx, {wanted}, Include::kShown);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  bool shows(const std::string& ref) { return read(ref).has_value(); }

  // Of each post that is not published: "waiting", "held", or why it failed.
  std::multiset<std::string> pending_states() {
    std::multiset<std::string> states;
    Tx tx(connection);
    for (const std::string& id : posts::all_pending_ids(tx)) {
      const auto pending = posts::find_pending(context, tx, PendingId(std::stoll(id))).value();
      states.insert(pending.failure.value_or(pending.held ? "held" : "waiting"));
    }
    return states;
  }

  // The acts that were logged since the last call, oldest first.
  std::string new_log() {
    return value(R"(WITH taken AS (DELETE FROM moderation_log RETURNING id, act)
                    SELECT coalesce(string_agg(act, ' ' ORDER BY id), '') FROM taken)");
  }

  const media::JobFolder media{[] {
    media::Store temporary(std::filesystem::temp_directory_path() /
                           ("breakroom-tests-" + std::to_string(::getuid())));
    temporary.create();
    return temporary;
  }()};
  int posts_made = 0;
};
