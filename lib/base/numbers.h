// Sets of whole numbers, most of which come in runs.
#pragma once

#include <boost/icl/closed_interval.hpp>
#include <boost/icl/interval_set.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom {

using Run = boost::icl::closed_interval<std::int64_t>;
using Numbers = boost::icl::interval_set<std::int64_t, std::less, Run>;

// Closes the narrowest gaps, and of equal ones the lowest, until it has no more runs than that.
void limit_runs(Numbers& numbers, std::size_t most);

// Spells 1, 2, 3 and 7 as "1-3.7". Reading stops at the first thing that is no run.
std::string to_runs(const Numbers& numbers);
Numbers from_runs(std::string_view text);

// For each run, its distance from the run before and from its own first number. These are small.
std::vector<std::int64_t> to_steps(const Numbers& numbers);
Numbers from_steps(const std::vector<std::int64_t>& steps);

// As PostgreSQL spells a multirange: "{[1,4),[7,8)}".
std::string to_multirange(const Numbers& numbers);
Numbers from_multirange(const std::string& text);

}  // namespace breakroom
