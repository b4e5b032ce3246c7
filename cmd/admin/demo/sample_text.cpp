#include "cmd/admin/demo/sample_text.h"

#include <cctype>
#include <vector>

namespace breakroom::demo {
namespace {

using Words = std::vector<const char*>;

const Words kWho = {"my manager",
                    "the new director",
                    "finance",
                    "half of the platform team",
                    "our recruiter",
                    "somebody in legal",
                    "the intern",
                    "a contractor",
                    "support",
                    "the Berlin office",
                    "my skip-level",
                    "nobody",
                    "the on-call engineer",
                    "procurement",
                    "sales",
                    "the security team",
                    "a customer",
                    "the founder"};
const Words kDid = {
    "cancelled",       "quietly approved", "forgot about", "rewrote",    "froze",     "renamed",
    "outsourced",      "complained about", "doubled",      "postponed",  "automated", "audited",
    "took credit for", "asked about",      "defended",     "gave up on", "inherited"};
const Words kWhat = {"the bonus pool",       "the return-to-office plan",
                     "our hiring budget",    "the coffee machine",
                     "the quarterly review", "the billing migration",
                     "the parking rota",     "the salary bands",
                     "the Friday demo",      "the pager schedule",
                     "the offsite",          "the expense policy",
                     "the promotion list",   "the dental plan",
                     "the legacy monolith",  "the team calendar",
                     "the stock refresh",    "the wiki"};
const Words kWhen = {"last week",
                     "without telling anyone",
                     "right before the holidays",
                     "again",
                     "in a five-minute call",
                     "after the all-hands",
                     "for the third time this year",
                     "on a Sunday",
                     "while I was on leave",
                     "over lunch",
                     "by accident",
                     "to save money",
                     "and it actually worked",
                     "two days after the reorg"};
const Words kAside = {"Is that normal?",
                      "**Get it in writing.**",
                      "Same here.",
                      "Not *my* problem.",
                      "||I already have another offer.||",
                      "It was ~~optional~~ mandatory.",
                      "Try `git blame` first.",
                      "У нас то же самое.",
                      "Good luck 🙂",
                      "See https://example.org/handbook for the rules.",
                      "Ask for the numbers."};

const char* pick(std::minstd_rand& random, const Words& words) {
  return words[random() % words.size()];
}

std::string clause(std::minstd_rand& random) {
  std::string text = pick(random, kWho);
  for (const Words* words : {&kDid, &kWhat}) text.append(" ").append(pick(random, *words));
  return text;
}

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

std::string sentence(std::minstd_rand& random) {
  switch (random() % 6) {
    case 0:
      return pick(random, kAside);
    case 1:
      return "That is " + std::to_string(random() % 9000 + 100) + " a year, give or take.";
    default:
      std::string text = capitalised(clause(random));
      return text.append(" ").append(pick(random, kWhen)).append(".");
  }
}

}  // namespace

std::string sample_title(std::minstd_rand& random) {
  return capitalised(clause(random));
}

std::string sample_post(std::minstd_rand& random, int post) {
  std::string text;
  if (post > 1 && random() % 5 < 2) text += ">>" + std::to_string(1 + random() % (post - 1)) + "\n";
  if (random() % 6 == 0) text += ">" + clause(random) + "\n";
  text += sentence(random);
  for (auto more = random() % (post == 1 ? 6 : 4); more > 0; --more) {
    text += random() % 5 == 0 ? "\n" : " ";
    text += sentence(random);
  }
  return text;
}

}  // namespace breakroom::demo
