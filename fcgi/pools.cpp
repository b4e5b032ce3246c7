#include "fcgi/pools.h"

#include <algorithm>

namespace breakroom::web {

using namespace std::chrono_literals;

bool may_hand_over(const Call& call) {
  return call.request.pool() == Pool::kPages && !call.has_written();
}

void require_pool(const Call& call, Pool pool) {
  if (may_hand_over(call)) throw HandOver{pool};
}

Reply hand_over(const Call& call, Pool pool) {
  if (pool != Pool::kBulk) return pass_to("@" + name_of(pool));
  if (!call.is_shared) return pass_to("@bulk_uncached");
  return pass_to(call.request.param("PRIVATE").empty() ? "@bulk" : "@bulk_private");
}

void refuse_if_late(const Call& call) {
  const Request& request = call.request;
  const std::chrono::milliseconds longest = !call.config.limits.enabled       ? 30s
                                            : request.pool() == Pool::kSearch ? 2s
                                                                              : 4s;
  if (request.wait() > longest || request.has_client_left()) throw Refusal(Code::kBusy);
}

std::vector<Turn> take_upload_turn(const Call& call, AccountId member) {
  std::vector<Turn> turns;
  const auto is_stashed = [](const Form::Entry& field) {
    return field.first.starts_with("stashed");
  };
  if (call.uploads.empty() && std::ranges::none_of(call.form.fields(), is_stashed)) return turns;
  require_pool(call, Pool::kUploads);
  if (!call.config.limits.enabled) return turns;
  std::string form = member.str();
  form.append(call.request.path());
  for (const auto& [name, value] : call.form.fields()) form.append(name).append(value);
  for (const media::Upload& upload : call.uploads) form += upload.input_hash();

  const auto has_left = [&] { return call.request.has_client_left(); };
  const Turn& same_form = turns.emplace_back(call.worker, "form " + form);
  if (!same_form.try_take()) {
    // After a third tap, the second send is about to notice that its client has left.
    const Turn waiting(call.worker, "waiting " + member.str());
    if (!waiting.take(200ms) || !same_form.take(280s, has_left))
      throw Refusal(Code::kUploadRunning);
  }
  if (!turns.emplace_back(call.worker, "uploading " + member.str()).take(200ms))
    throw Refusal(Code::kUploadRunning);
  return turns;
}

}  // namespace breakroom::web
