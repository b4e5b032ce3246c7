// Works through the queue of videos to convert, in the order of turns.h.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <stop_token>

#include "lib/forum/media/store.h"
#include "lib/forum/media/turns.h"
#include "lib/store/context.h"
#include "lib/store/faults.h"

namespace breakroom::media {

class VideoConverter {
 public:
  // Stores the conversions that have ended, stops those that have left the queue, and starts those
  // whose turn it is. It waits for none, and returns false once there is nothing more to do.
  // A video fails for good once the helper has refused it three times; a restart or a stop is not
  // one. Any other failure may be the host's, and mended: that video is reported, and waits for a
  // later call.
  bool advance(const Context& context);

  bool is_busy() const { return !conversions_.empty(); }
  bool has_passed_over_any() const { return !retry_at_.empty(); }

 private:
  using Instant = std::chrono::steady_clock::time_point;

  // A helper at work, and a thread that waits for it. Destroying it stops both.
  struct Conversion {
    Conversion(const Config& config, QueuedVideo queued, files::Descriptor locked_source);
    ~Conversion() { stop.request_stop(); }

    QueuedVideo video;
    files::Descriptor claim;
    JobFolder job;
    Instant start = std::chrono::steady_clock::now();
    std::stop_source stop;
    std::shared_future<void> outcome;  // Last, so that the thread ends before its folder goes.
  };

  void store_ended(const Context& context, faults::Run& run);
  // Returns false if it could do nothing with any of them.
  bool start_due(const Context& context, std::vector<QueuedVideo> waiting, faults::Run& run);
  // Takes a step of the try that began at `start`, and deals with its failure.
  void attempt(const Context& context, const File& file, Instant start, faults::Run& run,
               const std::function<void()>& step);

  std::list<Conversion> conversions_;
  std::map<std::string, Instant> retry_at_;  // By the file's name.
};

}  // namespace breakroom::media
