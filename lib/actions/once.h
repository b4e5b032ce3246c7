// A form that is sent twice is done once, and both sends get the same answer.
#pragma once

#include <functional>

#include "lib/answers/answers.h"

namespace breakroom::actions {

// What makes two sends the same.
struct Send {
  std::optional<AccountId> sender;
  Secret value;    // The random value that the page gave the form.
  Secret content;  // Its address and its fields.
};

// Returns the answer to the same send, and waits for one that is still on its way. Without one,
// runs `act` and keeps the answer that it gives. A refusal is not kept, so the send can be tried
// again. Refuses with `already_sent` once the answer has expired or its owner has signed out.
std::optional<std::string> run_once(const Context& context, const Send& send,
                                    const std::function<std::optional<answers::Answer>()>& act);

// Keeps what is shown once for as long as an answer, and returns the handle that recalls it.
Secret keep_shown(const Context& context, const answers::Answer& shown);
std::optional<std::string> recall_shown(const Context& context, const Secret& handle);

// The same for what an act of staff did, which only `owner` can recall.
Secret keep_receipt(const Context& context, AccountId owner, const std::string& text);
std::optional<std::string> recall_receipt(const Context& context, AccountId owner,
                                          const Secret& handle);

}  // namespace breakroom::actions
