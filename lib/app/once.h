// A form that is sent twice is done once, and both sends get the same reply.
#pragma once

#include <functional>

#include "lib/people/flash.h"

namespace breakroom::actions {

// What makes two sends the same.
struct Send {
  std::optional<AccountId> sender;
  Secret value;    // The random value that the page gave the form.
  Secret content;  // Its address and its fields.
};

// Returns the reply to the same send, and waits for one that is still on its way. Without one, runs
// `act` and saves the reply that it gives. A refusal is not saved, so the send can be tried again.
// Refuses with `already_sent` once the reply has expired or its owner has signed out.
std::optional<std::string> run_once(const Context& context, const Send& send,
                                    const std::function<std::optional<flash::Entry>()>& act);

// Saves what a step of a form shows for as long as a reply, under a key that is not stored. Returns
// false if it cannot: the database is away, or the owner's steps, or those of all visitors, have
// taken 10 MB within the hour.
bool save_step(const Context& context, const Secret& key, const flash::Entry& step);
std::optional<std::string> recall_step(const Context& context, const Secret& key);

// Saves what an act of staff did for half an hour. Only `owner` can recall it, by the handle.
Secret save_receipt(const Context& context, AccountId owner, const std::string& text);
std::optional<std::string> recall_receipt(const Context& context, AccountId owner,
                                          const Secret& handle);

}  // namespace breakroom::actions
