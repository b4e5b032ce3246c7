#pragma once

#include <random>
#include <string>
#include <vector>

// Up to `most` of the pieces, in any order.
inline std::string random_text(std::minstd_rand& random, const std::vector<std::string>& pieces,
                               unsigned most) {
  std::string text;
  for (auto count = random() % (most + 1); count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}
