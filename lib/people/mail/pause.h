// The whole queue waits while the relay turns the site itself away. Each try with a wrong password
// would bring the relay's account closer to a lockout.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::mail {

enum class Pause {
  kNone,
  kInForce,
  kOver,  // This transaction alone may try the relay again.
};

// A pause that began under other settings is over.
Pause check_pause(WriteTx& tx);

// Pauses for a minute, and twice as long after each further failure, up to a quarter of an hour.
void extend_pause(WriteTx& tx, Pause found);
void end_pause(WriteTx& tx);

}  // namespace breakroom::mail
