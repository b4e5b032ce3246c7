#include "lib/app/posting/voting.h"

#include <limits>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/once.h"
#include "fcgi/pages/post.h"
#include "fcgi/session.h"
#include "fcgi/step.h"
#include "fcgi/view/polls.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/reading/forms.h"
#include "lib/moderation/access/place.h"

namespace breakroom::web {
namespace {

actions::VoteRequest vote_request(const Form& form) {
  // With six decimals, 2.125 cannot be taken for thousands.
  const auto real = form.real("number");
  return {form.text("option"), real ? std::to_string(*real) : form.text("number"),
          form.text("group")};
}

// Reads the post from the body, where a vote is too, since a proxy may log the address.
actions::Agreed change_agreement(const Call& call, const Member& member) {
  const Form& form = call.form;
  const bool takes_back = form.has("take_back");
  const auto number = parse_id(form.text(takes_back ? "take_back" : "to"));
  if (!number) throw Refusal(Code::kNoSuchPost);
  const PostRef post = call.path.ref(PostNumber(*number));
  if (takes_back) return actions::take_back_agreement(call.context(), member, post);
  return actions::agree(call.context(), member, post,
                        form.optional_number(Field::kVersion, 1, std::numeric_limits<int>::max()));
}

// It has one size, since a proxy could tell the group from it.
Reply answer_page(Call& call, const Member& member, const PostRef& thread,
                  const std::optional<polls::Answer>& understood) {
  const reading::Post opener = call.query(reading::read_post, member.as_reader(), thread).post;
  if (!polls::asks_number(opener.poll)) throw not_found();
  Page page(call, "answer.html", call.say("title.answer"));
  page.set("THREAD_PATH", opener.address.path());
  fill_answer_form(call, page, opener.poll, understood);
  if (understood) page.set("CONFIRMED", actions::spell(*understood));
  Reply reply = page.reply();
  reply.padding = Padding{16 << 10, 4 << 10};
  return reply;
}

// A browser's history would keep the form of a page that is drawn in reply to it, so a browser gets
// a step. The script has no history, and its answer is stored nowhere.
Reply ask_to_confirm(Call& call, const Member& member, const PostRef& thread,
                     const polls::Answer& understood) {
  call.saves_reply = false;
  if (!call.request.is_page_load()) return answer_page(call, member, thread, understood);
  std::vector<Form::Entry> fields = call.form.fields({"number", "group"});
  fields.emplace_back("thread", thread.str());
  return show_step(call, "/_answer", std::move(fields));
}

}  // namespace

Reply vote(Call& call, const Member& member) {
  const PostRef thread =
      call.look_up(access::readable_place, member.as_reader(), call.path.ref()).ref();
  const bool has_value = once_value(call).has_value();
  actions::VoteRequest request = vote_request(call.form);
  request.confirmed = call.form.text("confirmed");
  try {
    if (const auto understood = actions::vote(call.context(), member, thread, request))
      return ask_to_confirm(call, member, thread, *understood);
  } catch (const Refusal& refusal) {
    // Without a random value, a cached page's form asks for this reply to a repeat.
    if (refusal.code() != Code::kAlreadyVoted || has_value || !call.form.flag("cached")) throw;
    return redirect_to_post(call, thread, PhraseKey("done.voted_before"));
  }
  // The script gives its form a random value, and shows a notice of its own.
  const bool is_from_script = has_value && !call.request.is_page_load();
  return redirect_to_post(call, thread,
                          is_from_script ? std::nullopt : std::optional(PhraseKey("done.voted")));
}

Reply show_answer(Call& call, const Member& member) {
  require_step(call);
  const PostRef thread = PostRef::parse(call.form.text("thread"));
  actions::VoteRequest request = vote_request(call.form);
  request.confirmed = "";
  return answer_page(call, member, thread, actions::vote(call.context(), member, thread, request));
}

// Only a slip in the answer is worth another try.
Reply show_answer_form(Call& call, const Member& member) {
  if (call.refusal.value().kind() != Refusal::Kind::kInvalid) throw not_found();
  return answer_page(call, member, call.path.ref(), std::nullopt);
}

Reply agree(Call& call, const Member& member) {
  return redirect_to_post(
      call, change_agreement(call, member).post,
      call.form.has("take_back") ? PhraseKey("done.taken_back") : PhraseKey("done.agreed"));
}

Reply api::vote(Call& call, const Member& member) {
  actions::vote(call.context(), member, call.path.ref(), vote_request(call.form));
  return {.status = 204};
}

Reply api::agree(Call& call, const Member& member) {
  return api::json_reply({{"agreed", change_agreement(call, member).count}});
}

Reply api::show_agreements(Call& call, const Viewer& viewer, const Board& /*board*/) {
  const auto member = viewer.reader ? presented_member(call) : std::nullopt;
  const Place place = call.look_up(access::readable_place, viewer.reader, call.path.ref());
  std::vector<reading::Voice> voices;
  if (member) {
    voices = call.query(reading::read_voices, *member, std::vector{place.address()},
                        reading::Extent::kWhole);
  }
  Json numbers = Json::array();
  for (const reading::Voice& voice : voices) {
    for (const auto& [number, version] : voice.agreed) numbers.push_back(number.value());
  }
  Reply reply = json_reply({{"posts", numbers}});
  const std::size_t posts = room_for_marks(voices);
  reply.padding = Padding{64 + 6 * posts, 128 + 3 * posts};
  return reply;
}

// It has one size either way, since a proxy sees sizes.
Reply api::show_vote(Call& call, const Viewer& viewer, const Board& /*board*/) {
  const auto token = presented_keyed_token(call);
  const bool has_voted =
      viewer.reader && token &&
      call.look_up(actions::has_voted, *viewer.reader, token->key, call.path.ref());
  return {has_voted ? R"({"voted": true})" : R"({"voted":false})", kJson};
}

}  // namespace breakroom::web
