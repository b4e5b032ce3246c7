// Adding and removing a filter. The log has no pattern, which may be somebody's name.

#include "lib/forum/filters/filters.h"
#include "lib/app/acts/acting.h"

namespace breakroom::acts {
namespace {

FilterId add(Acting& acting, std::optional<BoardId> board, const filters::Rule& rule) {
  const FilterId id = filters::add(acting.tx, board, rule);
  acting.log("act.add_filter");
  acting.say("receipt.filter_added", {{"pattern", filters::understand(rule).rule.pattern}});
  return id;
}

struct Saved {
  static constexpr Field kField = Field::kFilter;

  // Its kind, pattern, verdict and board.
  std::optional<std::tuple<filters::Kind, std::string, filters::Verdict, std::optional<BoardId>>>
      row;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Saved, row)

  static Saved read(ReadTx& tx, const Subject& subject) {
    for (const auto& [id, rule, board] : filters::list(tx)) {
      if (id.str() == subject.item)
        return {{{rule.kind, rule.pattern, rule.verdict,
                  access::id_of(tx, BoardName::match(board.value_or("")))}}};
    }
    return {};
  }

  void write(Acting& acting, const Subject& subject, const Saved& before) const {
    const auto& [kind, pattern, verdict, board] = row ? *row : before.row.value();
    if (row) {
      if (board) access::load_board(acting.tx, *board);  // It may have been removed.
      add(acting, board, {kind, pattern, verdict});
      return;
    }
    filters::remove(acting.tx, FilterId(std::stoi(subject.item)));
    acting.log("act.remove_filter");
    acting.say("receipt.filter_removed", {{"pattern", pattern}});
  }
};

struct AddFilter : AdminRequest {
  filters::Rule rule = filters::typed_rule(fields);
  std::optional<BoardName> board = chosen_board(fields);

  void run(Acting& acting) const {
    const Subject added{.item = add(acting, access::id_of(acting.tx, board), rule).str()};
    acting.record(kFilter, added, Saved(), Saved::read(acting.tx, added));
  }
};

struct RemoveFilter : AdminRequest {
  FilterId id = fields.id<FilterId>();

  void run(Acting& acting) const {
    acting.change<Saved>({.item = id.str()}, [&](Saved& saved) {
      if (!std::exchange(saved.row, {})) acting.say("receipt.filter_gone");
    });
  }
};

}  // namespace

const Property kFilter = property<Saved>();
const Act kAddFilter{"filters.", run<AddFilter>};
const Act kRemoveFilter{"filters.remove", run<RemoveFilter>};

}  // namespace breakroom::acts
