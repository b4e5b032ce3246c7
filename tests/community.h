#pragma once

#include <fstream>
#include <set>

#include "lib/app/acts/acts.h"
#include "lib/app/admin/disclosure.h"
#include "lib/app/admin/seats.h"
#include "lib/app/posting/posting.h"
#include "lib/app/reading/threads.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/place.h"
#include "lib/people/accounts/credentials.h"
#include "lib/store/disclosure_keys.h"
#include "tests/refusal_of.h"
#include "tests/test_site.h"

using namespace breakroom;
using boards::Access;
using staff::Role;

inline const Secret kPassword("k3mq-7xtd-9vhe-2rwa");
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
    if (version < db::schema_version()) return;
    write([&](WriteTx& tx) { disclosure_keys::add(tx, disclosure_key.public_key()); });
    add_board("b");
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

  // An account by a member's invite, or one on that mailbox, whose domain this lists.
  AccountId join(const std::string& address = "") {
    static const accounts::NewPassword password(kPassword);
    std::optional<accounts::Mailbox> mailbox;
    if (!address.empty()) {
      const Email email = Email::parse(address);
      add_domain(email.domain().ascii(), email.domain().ascii());
      write([&](WriteTx& tx) { mailbox = accounts::store_mailbox(tx, email); });
    }
    WriteTx tx(context);
    accounts::Standing standing = accounts::first_standing(tx);
    mailbox ? standing.take_mailbox(tx, accounts::count_taker(tx, mailbox->id))
            : standing.restart_voice(tx);
    const auto made = accounts::create(tx, mailbox, password, standing);
    tx.commit();
    author_keys.emplace(made.account, made.key);
    return made.account;
  }

  AccountId seat(std::optional<Role> role, const std::string& on = "",
                 std::optional<AccountId> holder = {}) {
    const AccountId id = holder ? *holder : join();
    actions::set_role(context, kOperator, id, role, BoardName::match(on));
    return id;
  }

  Member member(AccountId id) {
    const crypto::AuthorKey key = key_of(id);
    return access::as_member(context, query(context, accounts::load, id), key).value();
  }

  // An account that `join` did not make must have kPassword.
  crypto::AuthorKey key_of(AccountId id) {
    if (!author_keys.contains(id))
      author_keys.emplace(
          id, accounts::open_key(context, query(context, accounts::find_login_of, id), kPassword)
                  .value());
    return author_keys.at(id);
  }

  std::vector<sanctions::Sanction> sanctions_of(AccountId id) {
    return query(context, sanctions::sanctions_of, member(id));
  }
  sanctions::Status status_of(AccountId id) {
    return query(context, sanctions::status_of, member(id), BoardId(1));
  }

  actions::DisclosureRequest order_for(const std::string& ref) const {
    return {PostRef::parse(ref), "an order", {disclosure_key}};
  }

  // The address behind the post, or "".
  std::string disclosed(const std::string& ref) {
    return actions::disclose(context, kOperator, order_for(ref))
        .address.value_or(Secret())
        .reveal();
  }

  Staff as_staff(AccountId id) {
    Staff staff = query(context, access::find_staff, id).value();
    staff.key = key_of(id);
    return staff;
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
    for (const PendingId id : posts::all_pending_ids(tx)) {
      const auto pending = posts::find_pending(tx, id).value();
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
  const crypto::DisclosureKey disclosure_key = crypto::DisclosureKey::generate();
  std::map<AccountId, crypto::AuthorKey> author_keys;
  acts::Outcome last_outcome;
  int posts_made = 0;
};
