#include "lib/app/once.h"

#include "lib/base/log.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {

// The act is done, so its reply must go out even if it cannot be saved.
bool save_flash(const Context& context, const Secret& secret, const flash::Entry& entry,
                const std::optional<std::string>& payer) {
  try {
    WriteTx tx(context);
    if (payer && rate_limits::count(tx, {"steps", 10'000, Hours(1)}, *payer,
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

std::optional<std::string> run_once(const Context& context, const Send& send,
                                    const std::function<std::optional<flash::Entry>()>& act) {
  const Secret secret("send " + send.sender + " " + context.keys.hash("send", send.value.reveal()) +
                      send.content.reveal());
  const db::SessionLock only_one(context.db, db::Lock::kSend,
                                 context.keys.hash("send lock", secret.reveal()));
  if (const auto earlier = look_up(context, flash::find, secret)) {
    if (!earlier->text) throw Refusal(Code::kAlreadySent);
    return earlier->text;
  }
  if (const auto entry = act()) save_flash(context, secret, *entry);
  return std::nullopt;
}

std::optional<std::string> recall_flash(const Context& context, const Secret& secret) {
  return look_up(context, flash::find, secret).value_or(flash::Record()).text;
}

}  // namespace breakroom::actions
