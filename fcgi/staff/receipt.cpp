#include "fcgi/staff/receipt.h"

#include <nlohmann/json.hpp>

#include "lib/app/account/once.h"

namespace breakroom::web {
namespace {

// A form's way back may still name the receipt before this one, which is then its last argument.
std::string with_receipt(const std::string& path, const Secret& handle) {
  const std::size_t anchor = std::min(path.find('#'), path.size());
  const std::string page =
      path.substr(0, std::min({anchor, path.find("?receipt="), path.find("&receipt=")}));
  return page + (page.find('?') == std::string::npos ? "?" : "&") + "receipt=" + handle.reveal() +
         path.substr(anchor);
}

}  // namespace

bool wants_receipt(const Call& call) {
  return !call.form.text("once").empty();
}

Reply redirect_with_receipt(const Call& call, const Staff& staff, const std::string& path,
                            const Receipt& receipt, std::optional<PhraseKey> plain) {
  if (!wants_receipt(call)) return plain ? redirect_done(path, *plain) : redirect(path);
  nlohmann::json kept{{"text", receipt.text}};
  if (const auto& undo = receipt.undo) {
    kept["action"] = undo->action;
    kept["fields"] = undo->fields;
    kept["button"] = call.say(undo->button);
  }
  return redirect(with_receipt(
      path, actions::save_receipt(call.context(), staff.account.value(), kept.dump())));
}

void load_receipt(Call& call, const Staff& staff) {
  const Secret handle = call.form.secret("receipt");
  if (!handle.reveal().empty())
    call.receipt = actions::recall_receipt(call.context(), staff.account.value(), handle);
}

void fill_receipt(const Call& call, const View& page) {
  if (!call.receipt) return;
  const auto kept = nlohmann::json::parse(*call.receipt);
  const View receipt = page.add("RECEIPT");
  receipt.set("TEXT", kept.value("text", ""));
  if (!kept.contains("action")) return;
  const View undo = receipt.add("UNDO");
  undo.set("ACTION", kept.value("action", "")).set("BUTTON", kept.value("button", ""));
  for (const auto& [name, value] : kept["fields"].get<std::vector<Form::Entry>>())
    undo.add("FIELDS").set("NAME", name).set("VALUE", value);
}

}  // namespace breakroom::web
