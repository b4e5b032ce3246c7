#include "lib/store/crypto/random.h"

#include <openssl/rand.h>

#include <cstring>
#include <limits>
#include <random>
#include <stdexcept>

#include "lib/prose/text/codes.h"
#include "lib/prose/text/numerals.h"

namespace breakroom::crypto {
namespace {

struct Generator {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() const {
    result_type value = 0;
    std::memcpy(&value, random_bytes(sizeof value).data(), sizeof value);
    return value;
  }
};

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) != 1) {
    throw std::runtime_error("OpenSSL has no randomness");
  }
  return bytes;
}

std::int64_t random_below(std::int64_t bound) {
  Generator generator;
  return std::uniform_int_distribution<std::int64_t>(0, bound - 1)(generator);
}

std::int64_t random_id() {
  return 1 + random_below(std::numeric_limits<std::int64_t>::max());
}

std::string random_name(std::size_t length) {
  using text::kCodeAlphabet;
  std::string name(length, '\0');
  for (char& letter : name) letter = kCodeAlphabet[random_below(std::ssize(kCodeAlphabet))];
  return name;
}

Secret random_code(int groups) {
  std::string code = random_name(text::kCodeGroupLength);
  for (int group = 1; group < groups; ++group) code += "-" + random_name(text::kCodeGroupLength);
  return Secret(code);
}

std::string canonical_code(const Secret& typed) {
  std::string code = text::fold_digits(typed.reveal());
  std::erase_if(code, [](char c) { return (c < '0' || c > '9') && (c < 'a' || c > 'z'); });
  return code;
}

}  // namespace breakroom::crypto
