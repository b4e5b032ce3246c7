// Listing, moving and unlisting a domain, and changing a company.

#include "lib/people/companies/companies.h"
#include "lib/app/acts/acting.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/companies/requests.h"

namespace breakroom::acts {
namespace {

// The domain's members still have their accounts, but lose their company and their tokens.
void unlist(Acting& acting, const Domain& domain) {
  companies::remove_domain(acting.tx, domain);
  accounts::revoke_invites_to(acting.tx, domain.ascii());
  acting.ask_with("companies.remove", "companies.ask_remove", {{"domain", domain.display()}});
  acting.ask();
  accounts::revoke_tokens_at(acting.tx, domain.ascii());
  acting.log("act.remove_domain", {}, domain.ascii());
  acting.say("companies.removed", {{"domain", domain.display()}});
}

// The domain's members stay signed in and still read their boards. Their badge changes.
void move_to(Acting& acting, const Domain& domain, const std::string& company) {
  const auto from = companies::owner_of(acting.tx, domain);
  if (companies::move_domain(acting.tx, domain, company))
    acting.log("act.move_domain", {}, domain.ascii());
  if (from && !from->networks.empty() && !companies::find(acting.tx, from->name)) {
    acting.ask_with("companies.move", "companies.ask_merge",
                    {{"from", from->name}, {"to", company}});
    acting.forbid_undo();
  }
  acting.say("companies.moved", {{"domain", domain.display()}, {"company", company}});
}

struct Listing {
  static constexpr Field kField = Field::kCompany;

  std::optional<std::string> company;
  std::optional<CompanyId> owner;  // The company may have another name by the time of an Undo.
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Listing, company, owner)

  static Listing read(ReadTx& tx, const Subject& subject) {
    const auto found = companies::owner_of(tx, Domain::parse(subject.item));
    return found ? Listing{found->name, found->id} : Listing();
  }

  void write(Acting& acting, const Subject& subject, const Listing& /*before*/) const {
    const Domain domain = Domain::parse(subject.item);
    if (!company) return unlist(acting, domain);
    const auto present = companies::find(acting.tx, owner.value());
    move_to(acting, domain, present ? present->name : *company);
  }
};

struct Details {
  static constexpr Field kField = Field::kNetworks;

  std::string name;
  std::string networks;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Details, name, networks)

  static Details read(ReadTx& tx, const Subject& subject) {
    const auto company = companies::find(tx, CompanyId(std::stoi(subject.item)));
    if (!company) throw not_found();
    return {company->name, company->networks};
  }

  void write(Acting& acting, const Subject& subject, const Details& /*before*/) const {
    const CompanyId id(std::stoi(subject.item));
    const bool is_renamed = companies::rename(acting.tx, id, name);
    if (!companies::set_networks(acting.tx, id, networks) && !is_renamed) return;
    acting.log("act.change_company", {}, name);
    acting.say("companies.changed", {{"company", name}});
  }
};

struct DomainRequest : AdminRequest {
  Domain domain = Domain::parse(fields.text("domain"));
  PhraseArgs named{{"domain", domain.display()}};
};

struct AddDomain : DomainRequest {
  std::string company = fields.text("company");

  void run(Acting& acting) const {
    acting.track(kListing, {.item = domain.ascii()}, [&] {
      if (!companies::add_domain(acting.tx, domain, company))
        return acting.say("companies.listed_before", named);
      acting.log("act.add_domain", {}, domain.ascii());
      acting.say("companies.added", named);
    });
    acting.outcome.undo_button = "companies.remove";
  }
};

struct MoveDomain : AdminRequest {
  Domain domain = Domain::parse(fields.text("moved"));
  std::string company = fields.text("to");

  void run(Acting& acting) const {
    acting.track(kListing, {.item = domain.ascii()}, [&] { move_to(acting, domain, company); });
  }
};

struct RemoveDomain : DomainRequest {
  void run(Acting& acting) const { unlist(acting, domain); }
};

struct DismissDomain : DomainRequest {
  void run(Acting& acting) const {
    if (!companies::dismiss_request(acting.tx, domain)) return;
    acting.ask_with("companies.dismiss", "companies.ask_dismiss", named);
    acting.log("act.dismiss_domain", {}, domain.ascii());
    acting.say("companies.dismissed", named);
  }
};

struct ChangeCompany : AdminRequest {
  CompanyId id = fields.id<CompanyId>();
  Details typed{
      checked_line(fields.text("name"), Field::kCompany, companies::kMaxName, Need::kRequired),
      checked_text(fields.text("networks"), Field::kNetworks, 50'000, Need::kOptional)};

  void run(Acting& acting) const {
    acting.change<Details>({.item = id.str()}, [&](Details& present) { present = typed; });
  }
};

}  // namespace

const Property kListing = property<Listing>();
const Property kCompanyDetails = property<Details>();
const Act kAddDomain{"companies.add_domain", run<AddDomain>};
const Act kMoveDomain{"companies.move_domain", run<MoveDomain>};
const Act kRemoveDomain{"companies.remove_domain", run<RemoveDomain>};
const Act kDismissDomain{"companies.dismiss_domain", run<DismissDomain>};
const Act kChangeCompany{"companies.change_company", run<ChangeCompany>};

}  // namespace breakroom::acts
