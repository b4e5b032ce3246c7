// The opener of a thread pins a reply under its first post. Staff have an act for that.
#pragma once

#include "lib/app/consent.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::actions {

struct PinRequest {
  PostRef reply;
  bool pins = true;  // Or else it unpins that reply, and leaves any other.
  Consent consent;
};

// Asks the opener of a thread that was published later than it was sent. Returns where the reply is
// now. A repeat changes nothing.
PostRef pin_reply(const Context& context, const Member& member, const PinRequest& request);

}  // namespace breakroom::actions
