// Closing and opening the site, its notice and its contact.

#include "lib/app/acts/acting.h"
#include "lib/site/site_state.h"

namespace breakroom::acts {
namespace {

struct Door {
  static constexpr Field kField = Field::kSite;

  bool closed = false;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Door, closed)

  static Door read(ReadTx& tx, const Subject& /*subject*/) { return {site_state::is_closed(tx)}; }

  void write(Acting& acting, const Subject& /*subject*/, const Door& /*before*/) const {
    site_state::set_closed(acting.tx, closed);
    acting.question.button = "boards.open_site";
    if (!closed) acting.lose("ask.open_site");
    acting.log(closed ? PhraseKey("act.close_site") : PhraseKey("act.open_site"));
    acting.say(closed ? PhraseKey("receipt.site_closed") : PhraseKey("receipt.site_opened"));
  }
};

struct ShownNotice {
  static constexpr Field kField = Field::kNotice;

  static Json read(ReadTx& tx, const Subject& /*subject*/) {
    const auto notice = site_state::find_notice(tx);
    return {{"notice", notice ? notice->text : ""}};
  }
};

struct Contact {
  static constexpr Field kField = Field::kContact;

  std::string contact;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Contact, contact)

  static Contact read(ReadTx& tx, const Subject& /*subject*/) { return {site_state::contact(tx)}; }

  // The log leaves the text out: one that named somebody must not outlive its removal.
  void write(Acting& acting, const Subject& /*subject*/, const Contact& /*before*/) const {
    site_state::set_contact(acting.tx, contact);
    acting.log("act.set_contact");
    acting.say(contact.empty() ? PhraseKey("receipt.contact_removed")
                               : PhraseKey("receipt.contact_saved"));
  }
};

struct SetContact : AdminRequest {
  std::string line = checked_line(fields.text("contact"), Field::kContact, 300, Need::kOptional);

  void run(Acting& acting) const {
    acting.change<Contact>({}, [&](Contact& present) { present.contact = line; });
  }
};

struct SwitchSite : AdminRequest {
  bool closed = fields.flag("closed");

  void run(Acting& acting) const {
    acting.change<Door>({}, [&](Door& door) { door.closed = closed; });
  }
};

// The notice replaces the one before.
struct SetNotice : AdminRequest {
  std::string line = checked_line(fields.text("text"), Field::kText, 300, Need::kRequired);
  int hours = fields.number(Field::kHours, 1, site_state::kMostNoticeHours);

  void run(Acting& acting) const {
    acting.require_seen(kNotice, {});
    site_state::set_notice(acting.tx, line, acting.tx.clock.now() + Hours(hours));
    acting.log("act.set_notice", {}, line);
    acting.say("done.notice_set");
  }
};

struct ClearNotice : AdminRequest {
  void run(Acting& acting) const {
    if (!site_state::find_notice(acting.tx)) return;
    acting.require_seen(kNotice, {});
    site_state::remove_notice(acting.tx);
    acting.ask_with("site_notice.clear", "ask.clear_notice");
    acting.log("act.clear_notice");
    acting.say("done.notice_cleared");
  }
};

}  // namespace

const Property kDoor = property<Door>();
const Property kNotice = property<ShownNotice>();
const Property kContact = property<Contact>();
const Act kSetContact{"contact.", run<SetContact>};
const Act kSwitchSite{"site.", run<SwitchSite>};
const Act kSetNotice{"notice.", run<SetNotice>};
const Act kClearNotice{"notice.clear", run<ClearNotice>};

}  // namespace breakroom::acts
