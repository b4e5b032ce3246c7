// One connection to the SMTP relay, reused while it lasts.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lib/base/config/config.h"

namespace breakroom::mail {

// Its text has the relay's codes, but never its words, which would quote the address.
struct RelayError : std::runtime_error {
  enum class Kind {
    kPassing,      // No connection, or a "try later".
    kNoTls,        // The relay offers none.
    kCertificate,  // It is not the relay's, or no known authority signed it.
    kLogin,        // The login failed, or is missing.
    kSite,         // The relay refuses this host or sender, whatever the mail.
    kMail,         // It refuses this mail for good.
  };

  RelayError(Kind of, const std::string& what, std::string enhanced)
      : runtime_error(what), kind(of), status(std::move(enhanced)) {}

  Kind kind;
  std::string status;  // Such as 5.7.30, if the relay gave one.
};

class Relay {
 public:
  explicit Relay(const Config::Mail& config);
  ~Relay();

  void send(const std::string& to, std::string_view bytes);

  // Goes as far as a mail would before it names its sender: the greeting, TLS and the login.
  // Returns false if the relay took no login.
  bool greet();

  struct Dialogue;

 private:
  void perform(long timeout_seconds);

  const Config::Mail& config_;
  std::unique_ptr<Dialogue> dialogue_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace breakroom::mail
