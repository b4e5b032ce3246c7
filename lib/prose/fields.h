// Checks for the small things that people type.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/refusal/refusal.h"

namespace breakroom {

// What a refusal can name. Each is a field of a form, and the phrase `field.NAME` words it.
BREAKROOM_NAMED_ENUM(Field, kAccess, kAct, kAddress, kAnswer, kAppeal, kArchiveDays, kBatch, kBoard,
                     kBumpLimit, kCompany, kContact, kCount, kDays, kDescription, kDomains, kHours,
                     kLabel, kMaxThreads, kName, kNetworks, kNote, kOption, kPattern, kPoll,
                     kPollNumber, kNumber, kGroup, kPostLimit, kReason, kRules, kSearch,
                     kSlowSeconds, kText, kTitle, kUses, kId, kThread, kVersion,
                     // What staff can change, as a refusal of a stale page names it.
                     kBan, kDecision, kDeletion, kFile, kFilter, kMarks, kNotice, kPinnedReply,
                     kReports, kRestrictions, kSanctions, kSettings, kSite)

Refusal missing(Field field);

// Digits alone, from 1 to the largest int, with no leading zero.
std::optional<int> parse_id(std::string_view digits);

inline constexpr int kMostDays = 36'500;

// A whole number in a range, or a refusal that states the range.
int checked_number(std::string_view typed, Field field, int least, int most);
int checked_option(std::string_view typed, const std::string& option, int least, int most);
void require_range(int number, Field field, int least, int most);

enum class Need { kOptional, kRequired };

// Whoever reads a recovery code can take its account. The shape alone counts: a look-up would tell
// the sender whether a code is real.
void refuse_recovery_code(std::string_view typed, Field field);

// Cleaned text of at most `limit` characters, on one line or several, with no recovery code in it.
std::string checked_line(std::string_view typed, Field field, int limit, Need need);
std::string checked_text(std::string_view typed, Field field, int limit, Need need);

// A list parted by spaces, commas, semicolons or lines, of at most 50,000 characters.
std::vector<std::string> checked_words(std::string_view typed, Field field);

}  // namespace breakroom
