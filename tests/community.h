#pragma once

#include <fstream>
#include <set>

#include "lib/app/acts/acts.h"
#include "lib/app/admin/seats.h"
#include "lib/app/posting/posting.h"
#include "lib/app/reading/threads.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/place.h"
#include "lib/people/accounts/credentials.h"
#include "tests/refusal_of.h"
#include "tests/test_site.h"

using namespace breakroom;
using boards::Access;
using staff::Role;

inline const Secret kPassword("correct horse battery");
inline const Staff kOperator = Staff::host_operator();

// The fields of a ban or a warning.
struct BanForm {
  std::string reason = "a reason";
  std::optional<int> days;
  bool site_wide = false;

  std::vector<Fields::Entry> fields() const {
    return {{"reason", reason},
            {"days", days ? std::to_string(*days) : ""},
            {"everywhere", site_wide ? "1" : ""}};
  }
};

// A site with the public board /b/, whose people act through lib/app. Each act loads its person
// afresh, as a request's guard does. Limits are off.
struct Community : TestSite {
  using Entries = std::vector<Fields::Entry>;

  // A site with an older schema has no board.
  explicit Community(int version = db::schema_version()) : TestSite(version) {
    config.limits.enabled = false;
    config.paths.media = media.path();
    config.paths.snapshot = media.path();
    config.paths.media_helper = BINARY_DIR "/breakroom-media";
    media::Store(config.paths.media).create();
    if (version == db::schema_version()) add_board("b");
  }

  acts::Outcome perform(const Staff& by, const acts::Act& what, const Entries& fields) {
    return last_outcome = acts::perform(context, by, what, fields);
  }

  // `attempt`, `act` and `undo` return the refusal's code, or "accepted".
  std::string attempt(const Staff& by, const acts::Act& what, const Entries& fields) {
    return refusal_of([&] { perform(by, what, fields); });
  }

  std::string act(const Staff& by, const acts::Act& what, const std::vector<std::string>& refs,
                  const BanForm& ban = {}) {
    Entries fields = ban.fields();
    for (const std::string& ref : refs) fields.emplace_back("post", ref);
    return attempt(by, what, fields);
  }

  std::string undo(const Staff& by, const acts::Outcome& outcome) {
    return refusal_of([&] { acts::undo(context, by, outcome.inverse, {}); });
  }

  void add_board(const std::string& name, boards::Settings settings = {}) {
    settings.title = name;
    Entries fields = acts::fields_of(settings);
    fields.emplace_back("name", name);
    perform(kOperator, acts::kSaveBoard, fields);
  }

  void change_board(const std::string& name, const boards::Settings& settings,
                    Entries fields = {}) {
    std::ranges::copy(acts::fields_of(settings), std::back_inserter(fields));
    fields.emplace_back("board", name);
    perform(kOperator, acts::kSaveBoard, fields);
  }

  void add_domain(const std::string& domain, const std::string& company) {
    perform(kOperator, acts::kAddDomain, {{"domain", domain}, {"company", company}});
  }

  void remove_domain(const std::string& domain) {
    perform(kOperator, acts::kRemoveDomain, {{"domain", domain}});
  }

  // `verdict` is "hold" or "refuse".
  void add_filter(const std::string& word, const std::string& verdict) {
    perform(kOperator, acts::kAddFilter, {{"pattern", word}, {"verdict", verdict}});
  }

  void approve_held(PendingId id) { perform(kOperator, acts::kApprove, {{"id", id.str()}}); }

  Board board(const std::string& name = "b") {
    ReadTx tx(context);
    return access::require_board(tx, BoardName::parse(name));
  }

  // An invited account, or one on that mailbox, whose domain this lists.
  AccountId join(const std::string& address = "") {
    static const accounts::PasswordHash hash(kPassword);
    std::optional<accounts::Mailbox> mailbox;
    if (!address.empty()) {
      const Email email = Email::parse(address);
      add_domain(email.domain().ascii(), email.domain().ascii());
      write([&](WriteTx& tx) { mailbox = accounts::store_mailbox(tx, email); });
    }
    WriteTx tx(context);
    const AccountId id = accounts::create(tx, mailbox, hash).account;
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
    ReadTx tx(context);
    return {accounts::load(tx, id)};
  }

  Staff as_staff(AccountId id) {
    ReadTx tx(context);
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
    const auto posted =
        actions::submit_post(context, member(author), BoardName::parse(name), request, uploads)
            .post;
    return posted ? posted->str() : "pending";
  }

  PostId id_of(const std::string& ref) {
    return query(context, access::require_place, PostRef::parse(ref)).post;
  }

  std::optional<reading::Post> read(const std::string& ref) {
    const PostId wanted = id_of(ref);
    ReadTx tx(context);
    const auto found = reading::read_posts(tx, {wanted}, Include::kShown);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  bool shows(const std::string& ref) { return read(ref).has_value(); }

  // Of each post that is not published: "waiting", "held", or why it failed.
  std::multiset<std::string> pending_states() {
    std::multiset<std::string> states;
    ReadTx tx(context);
    for (const std::string& id : posts::all_pending_ids(tx)) {
      const auto pending = posts::find_pending(tx, PendingId(std::stoll(id))).value();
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
  acts::Outcome last_outcome;
  int posts_made = 0;
};
