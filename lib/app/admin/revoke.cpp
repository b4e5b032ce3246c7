// Revoking invites, and removing a seat from the staff.

#include "lib/app/acts/acting.h"
#include "lib/app/admin/seats.h"
#include "lib/people/accounts/invites.h"

namespace breakroom::acts {
namespace {

struct RevokeInvite : AdminRequest {
  InviteId id = fields.id<InviteId>();

  void run(Acting& acting) const {
    if (!accounts::revoke_admin_invite(acting.tx, id)) return;
    acting.ask_with("invites.revoke", "invites.ask_revoke");
    acting.log("act.revoke_invites");
    acting.say("invites.revoked");
  }
};

struct RevokeBatch : AdminRequest {
  std::string batch = fields.text("batch");

  void run(Acting& acting) const {
    const std::int64_t count = accounts::revoke_batch(acting.tx, batch);
    if (count == 0) return;
    acting.ask_with("invites.revoke_batch", "invites.ask_revoke_batch",
                    {{"batch", batch}, {"count", count}});
    acting.log("act.revoke_invites");
    acting.say("invites.batch_revoked", {{"batch", batch}});
  }
};

// Whoever made the invite.
struct RevokeCode : AdminRequest {
  Secret code{fields.text("code")};

  void run(Acting& acting) const {
    const auto invite = accounts::revoke_by_code(acting.tx, code);
    if (!invite) throw Refusal(Code::kUnknownInvite);
    if (invite->is_live) acting.log("act.revoke_invites");
    acting.say(invite->is_live ? PhraseKey("invites.code_revoked") : PhraseKey("invites.was_dead"),
               {{"used", invite->used}});
  }
};

struct RemoveSeat : AdminRequest {
  SeatId id = fields.id<SeatId>();

  void run(Acting& acting) const {
    const auto seat = staff::find_seat(acting.tx, id);
    if (!seat) throw not_found();
    actions::require_another_admin(acting.tx, {*seat});
    actions::remove_seats(acting.tx, {*seat});
    const PhraseArgs values{{"label", seat->label},
                            {"whose", seat->holder == acting.staff.account ? "own" : "other"}};
    acting.ask_with("mod.remove", "ask.seat", values);
    acting.log("act.remove_seat", {seat->position.board}, seat->label);
    acting.say("receipt.seat", values);
  }
};

}  // namespace

const Act kRevokeInvite{"invites.revoke", run<RevokeInvite>};
const Act kRevokeBatch{"invites.revoke_batch", run<RevokeBatch>};
const Act kRemoveSeat{"seats.remove", run<RemoveSeat>};
const Act kRevokeCode{"invites.revoke_code", run<RevokeCode>};

}  // namespace breakroom::acts
