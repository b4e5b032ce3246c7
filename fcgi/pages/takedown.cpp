// Someone who needs no account asks for a post to be removed.
#include "fcgi/handlers.h"
#include "fcgi/pools.h"
#include "fcgi/step.h"
#include "fcgi/view/posts.h"
#include "lib/app/posting/reporting.h"
#include "lib/app/reading/forms.h"
#include "lib/forum/posts/pasted.h"

namespace breakroom::web {
namespace {

std::optional<reading::ThreadPart> find_choice(const Call& call, const PostRef& pasted) {
  require_pool(call, Pool::kSlow);  // It renders a thread past the cache.
  refuse_if_late(call);
  return call.query(reading::read_choice, find_viewer(call).reader, pasted,
                    parse_id(call.form.text("part")).value_or(1));
}

Reply show_choice(Call& call) {
  const auto choice = find_choice(call, PostRef::parse(call.form.text("thread")));
  if (!choice) throw not_found();
  const Page page(call, "takedown_choice.html", call.say("title.takedown"));
  fill_thread(call, page, choice->thread, Setting::kList);
  for (int other = 1; choice->count > 1 && other <= choice->count; ++other)
    page.add("PARTS").set("PART", other).show("IS_CURRENT", other == choice->number);
  return page.reply();
}

}  // namespace

Reply show_takedown_form(Call& call) {
  if (call.is_step) return show_choice(call);
  return Page(call, "takedown.html", call.say("title.takedown")).reply();
}

// The page's form has `pick`. Without it, a thread's address stands for its opening post.
Reply request_takedown(Call& call) {
  const Form& form = call.form;
  const bool turns_page = !form.text("part").empty();
  const std::string typed = form.text(turns_page ? "thread" : "post");
  const auto file = turns_page ? std::nullopt : file_in_address(typed);
  const PastedAddress address =
      file ? PastedAddress{actions::post_of_file(call.context(), *file), true}
           : PastedAddress::parse(typed);
  if (turns_page || (form.flag("pick") && !address.names_post && find_choice(call, address.ref))) {
    std::vector<Form::Entry> fields = form.fields({"note", "part"});
    fields.emplace_back("thread", address.ref.str());
    return show_step(call, "/takedown", std::move(fields));
  }
  actions::request_takedown(call.context(), address.ref, form.text("note"));
  return redirect_done("/takedown", "done.takedown");
}

}  // namespace breakroom::web
