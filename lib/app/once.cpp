#include "lib/app/once.h"

#include "lib/base/log.h"
#include "lib/store/crypto/random.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

std::optional<flash::Record> find_record(const Context& context, const Secret& secret) {
  ReadTx tx(context, db::kAutocommit);
  return flash::find(tx, secret);
}

// The act is done, so its reply must go out even if it cannot be saved.
bool try_to_save(const Context& context, const Secret& secret, const flash::Entry& entry,
                 const std::optional<RateLimit>& kilobytes = std::nullopt) {
  try {
    WriteTx tx(context);
    if (kilobytes &&
        rate_limits::count(tx, *kilobytes, entry.owner ? entry.owner->str() : "visitors",
                           std::ssize(entry.text) / 1000 + 1)) {
      return false;
    }
    flash::save(tx, secret, entry);
    tx.commit();
    return true;
  } catch (const db::Unavailable& error) {
    log_event("answer not kept", error.what());
    return false;
  }
}

Secret step_secret(const Secret& key) {
  return Secret("step " + key.reveal());
}

Secret receipt_secret(AccountId owner, const Secret& handle) {
  return Secret("receipt " + owner.str() + " " + handle.reveal());
}

}  // namespace

std::optional<std::string> run_once(const Context& context, const Send& send,
                                    const std::function<std::optional<flash::Entry>()>& act) {
  const Secret secret("send " + (send.sender ? send.sender->str() : "") + " " +
                      context.keys.hash("send", send.value.reveal()) + send.content.reveal());
  const db::SessionLock only_one(context.db, db::Lock::kSend,
                                 context.keys.hash("send lock", secret.reveal()));
  if (const auto earlier = find_record(context, secret)) {
    if (!earlier->text) throw Refusal(Code::kAlreadySent);
    return earlier->text;
  }
  if (const auto entry = act()) try_to_save(context, secret, *entry);
  return std::nullopt;
}

bool save_step(const Context& context, const Secret& key, const flash::Entry& step) {
  return try_to_save(context, step_secret(key), step, RateLimit{"steps", 10'000, Hours(1)});
}

std::optional<std::string> recall_step(const Context& context, const Secret& key) {
  return find_record(context, step_secret(key)).value_or(flash::Record()).text;
}

Secret save_receipt(const Context& context, AccountId owner, const std::string& text) {
  Secret handle(crypto::random_name(26));
  try_to_save(context, receipt_secret(owner, handle), {text, owner});
  return handle;
}

std::optional<std::string> recall_receipt(const Context& context, AccountId owner,
                                          const Secret& handle) {
  return find_record(context, receipt_secret(owner, handle)).value_or(flash::Record()).text;
}

}  // namespace breakroom::actions
