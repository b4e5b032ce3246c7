#include "lib/site/backup/age_identity.h"

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstdint>
#include <vector>

namespace breakroom::backup {
namespace {

using Digits = std::vector<std::uint32_t>;  // Each digit has five bits.

Digits digits_of(std::string_view bytes) {
  Digits digits((bytes.size() * 8 + 4) / 5);
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    const unsigned value = (static_cast<unsigned char>(bytes[bit / 8]) >> (7 - bit % 8)) & 1U;
    digits[bit / 5] |= value << (4 - bit % 5);
  }
  return digits;
}

std::uint32_t bech32_checksum(std::string_view prefix, const Digits& data) {
  constexpr std::array<std::uint32_t, 5> kGenerator{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                                    0x2a1462b3};
  Digits all;
  for (const char letter : prefix) all.push_back(letter >> 5);
  all.push_back(0);
  for (const char letter : prefix) all.push_back(letter & 31);
  for (const std::uint32_t digit : data) all.push_back(digit);
  all.resize(all.size() + 6);
  std::uint32_t sum = 1;
  for (const std::uint32_t digit : all) {
    const std::uint32_t top = sum >> 25;
    sum = ((sum & 0x1ffffff) << 5) ^ digit;
    for (std::size_t bit = 0; bit < kGenerator.size(); ++bit) {
      if (((top >> bit) & 1) != 0) sum ^= kGenerator[bit];
    }
  }
  return sum ^ 1;
}

// BIP 173, which is how age spells its keys.
std::string bech32(std::string_view prefix, std::string_view bytes) {
  constexpr std::string_view kAlphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
  const Digits data = digits_of(bytes);
  std::string text = std::string(prefix) + '1';
  for (const std::uint32_t digit : data) text += kAlphabet[digit];
  const std::uint32_t sum = bech32_checksum(prefix, data);
  for (int shift = 25; shift >= 0; shift -= 5) text += kAlphabet[(sum >> shift) & 31];
  return text;
}

}  // namespace

std::map<int, Secret> age_identities(const crypto::Keys& keys) {
  std::map<int, Secret> identities;
  for (const auto& [id, key] : keys.exported_keys("breakroom backup age identity")) {
    identities[id] = Secret(boost::to_upper_copy(bech32("age-secret-key-", key.reveal())));
  }
  return identities;
}

}  // namespace breakroom::backup
