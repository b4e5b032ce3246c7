// What the timers run.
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

}  // namespace

void send_mail(Call& call) {
  call.db().connect();
  if (call.has("--once")) return mail::deliver_due(call.context(), companies::count_code_refused);
  // libcurl's own way around this signal is not safe in threads.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const Config& config = call.config();
  const auto send = [&](int number) {
    db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
    crypto::KeyFile key_file(config.paths.keys);
    on_each_tick("mail", {1s, number * 1000ms / kMailSenders}, lasting(59s), [&] {
      mail::deliver_due({config, key_file.keys(), connection, Clock()},
                        companies::count_code_refused);
    });
  };
  std::array<std::jthread, kMailSenders> senders;
  for (int number = 0; std::jthread & sender : senders) sender = std::jthread(send, number++);
}

// A run outlasts its minute while it has work, which the next would have to start again.
void convert_videos(Call& call) {
  call.db().connect();
  const Context context = call.context_without_keys();
  media::VideoConverter converter;
  const auto drain = [&] {
    while (converter.advance(context)) std::this_thread::sleep_for(200ms);
  };
  if (call.has("--once")) {
    drain();
    if (converter.has_passed_over_any()) throw std::runtime_error("some videos still wait");
    return;
  }
  const auto in_time = lasting(59s);
  on_each_tick(
      "videos", {500ms}, [&] { return in_time() || converter.is_busy(); }, drain);
}

void run_housekeeping(Call& call) {
  actions::run_housekeeping(call.context());
}

}  // namespace breakroom::admin
