// What the timers run.
#include <atomic>
#include <csignal>
#include <thread>

#include "cmd/admin/handlers.h"
#include "lib/app/jobs/housekeeping.h"
#include "lib/base/ticks.h"
#include "lib/forum/media/videos.h"
#include "lib/people/companies/companies.h"
#include "lib/people/mail/outbox.h"

namespace breakroom::admin {
namespace {

using namespace std::chrono_literals;

// A distant relay takes most of a second for each mail, and one mail can hang.
constexpr int kMailSenders = 4;

db::Connection connect(const Config& config) {
  return {config.database.connection, db::Connection::Use::kBatch};
}

}  // namespace

void send_mail(Call& call) {
  call.db().connect();
  if (call.has("--once")) return mail::deliver_due(call.context(), companies::count_code_refused);
  // libcurl's own way around this signal is not safe in threads.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const Config& config = call.config();
  const auto send = [&](int number) {
    db::Connection connection = connect(config);
    crypto::KeyFile key_file(config.paths.keys);
    on_each_tick("mail", {1s, number * 1000ms / kMailSenders}, lasting(59s), [&] {
      mail::deliver_due({config, key_file.keys(), connection, Clock()},
                        companies::count_code_refused);
    });
  };
  std::array<std::jthread, kMailSenders> senders;
  for (int number = 0; std::jthread & sender : senders) sender = std::jthread(send, number++);
}

// Two at a time, so that a short video does not wait for a long one. Neither stops while the other
// is at work, since the timer starts no new run until then.
void convert_videos(Call& call) {
  call.db().connect();
  const Config& config = call.config();
  std::atomic<int> at_work = 0;
  const Context shared = call.context_without_keys();
  const auto drain = [&](media::VideoConverter& converter, db::Connection& connection) {
    ++at_work;
    const std::shared_ptr<void> leave(nullptr, [&](void*) { --at_work; });
    while (converter.convert_next({config, shared.keys, connection, shared.clock})) {
    }
  };
  if (call.has("--once")) {
    media::VideoConverter converter;
    drain(converter, call.db());
    if (converter.has_passed_over_any()) throw std::runtime_error("some videos still wait");
    return;
  }
  const auto convert = [&](db::Connection& connection) {
    media::VideoConverter converter;
    const auto in_time = lasting(59s);
    on_each_tick(
        "videos", {}, [&] { return in_time() || at_work > 0; },
        [&] { drain(converter, connection); });
  };
  const std::jthread second([&] {
    db::Connection connection = connect(config);
    convert(connection);
  });
  convert(call.db());
}

void run_housekeeping(Call& call) {
  actions::run_housekeeping(call.context());
}

}  // namespace breakroom::admin
