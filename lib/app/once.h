// A form that is sent twice is done once, and both sends get the same reply.
#pragma once

#include <functional>

#include "lib/people/flash.h"

namespace breakroom::actions {

// What makes two sends the same.
struct Send {
  std::string sender;  // A name from their author key, if the form needs a sign-in.
  Secret value;        // The random value that the page gave the form.
  Secret content;      // Its address and its fields.
};

// Returns the reply to the same send, and waits for one that is still on its way. Without one, runs
// `act` and saves the reply that it gives. A refusal is not saved, so the send can be tried again.
// Refuses with `already_sent` once the reply has expired or its owner has signed out.
std::optional<std::string> run_once(const Context& context, const Send& send,
                                    const std::function<std::optional<flash::Entry>()>& act);

// Saves a text for half an hour, under a secret that is not stored. Returns false if the database
// is away, or if the `payer` has saved 10 MB within the hour.
bool save_flash(const Context& context, const Secret& secret, const flash::Entry& entry,
                const std::optional<std::string>& payer = std::nullopt);
std::optional<std::string> recall_flash(const Context& context, const Secret& secret);

}  // namespace breakroom::actions
