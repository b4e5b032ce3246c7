#pragma once

#include <string>
#include <string_view>

namespace breakroom {

// A mail domain, in lower case and in its ASCII (xn--) spelling.
class Domain {
 public:
  // Takes any case and any IDN spelling, with spaces around it, a leading @ or a final dot.
  static Domain parse(std::string_view typed);

  const std::string& ascii() const { return ascii_; }
  std::string display() const;  // In its own script.

 private:
  explicit Domain(std::string ascii) : ascii_(std::move(ascii)) {}

  std::string ascii_;
};

// One mailbox, whatever its case, +tag or IDN spelling. It cannot be printed.
class Email {
 public:
  // Takes a bare address, one as in `Cy Lee <cy@example.org>`, or one with a phone's apostrophe.
  static Email parse(std::string_view typed);

  const Domain& domain() const { return domain_; }

  // Mail goes here, without the +tag: where a server knows no tags, bob+x is not Bob, and must not
  // get the code that resets Bob's password.
  std::string reveal() const { return local_ + "@" + domain_.ascii(); }

 private:
  Email(std::string local, Domain domain) : local_(std::move(local)), domain_(std::move(domain)) {}

  std::string local_;
  Domain domain_;
};

}  // namespace breakroom
