// Making, changing, renaming and removing a board.

#include <boost/algorithm/string/join.hpp>

#include "lib/app/acts/acting.h"
#include "lib/forum/posts/pending.h"
#include "lib/site/freshness/stamps.h"

namespace breakroom::acts {
namespace {

struct Settings : boards::Settings {
  static constexpr Field kField = Field::kSettings;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Settings, title, rules, access, domains, max_threads, bump_limit,
                                 post_limit, poster_ids, archive_days)

  static Settings read(ReadTx& tx, const Subject& subject) {
    return {access::load_board(tx, subject.boards[0]).settings};
  }

  void write(Acting& acting, const Subject& subject, const Settings& before) const {
    WriteTx& tx = acting.tx;
    const Board board = access::load_board(tx, subject.boards[0]);
    boards::set_settings(tx, acting.board(board.id), boards::checked(*this));
    if (boards::admits_more(*this, before))
      acting.lose("ask.more_readers",
                  {{"board", board.settings.title}, {"access", name_of(access)}});
    // Threads go by their count alone, since an admin may not read every board.
    if (const auto pruned = posts::prune(tx, board.id, std::nullopt).threads; !pruned.empty()) {
      const std::int64_t erased =
          std::ranges::count(pruned, false, &posts::PrunedThread::is_archived);
      acting.lose("ask.lower_cap", {{"board", board.settings.title},
                                    {"count", erased > 0 ? erased : std::ssize(pruned)},
                                    {"fate", erased > 0 ? "erased" : "archived"}});
    }
    if (archive_days < before.archive_days) {
      const auto expired = posts::expired_threads(tx, board.id);
      if (!expired.empty()) acting.lose("ask.expire", {{"count", std::ssize(expired)}});
    }
    acting.log("act.change_board", {board.id});
    acting.say("receipt.board_saved", {{"board", title}});
  }
};

struct Naming {
  static constexpr Field kField = Field::kName;

  std::string name;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Naming, name)

  static Naming read(ReadTx& tx, const Subject& subject) {
    return {access::load_board(tx, subject.boards[0]).name};
  }

  void write(Acting& acting, const Subject& subject, const Naming& before) const {
    boards::rename(acting.tx, acting.board(subject.boards[0]), BoardName::parse(name));
    acting.log("act.rename_board", {subject.boards[0]}, "/" + before.name + "/ → /" + name + "/");
    acting.say("receipt.board_renamed", {{"board", before.name}, {"name", name}});
  }
};

// The form of a board's settings and that of its name both show the name.
BoardId board_named(Acting& acting, const BoardName& name) {
  const BoardId id = access::require_board(acting.tx, name).id;
  acting.require_same_board(kNaming, id);
  return id;
}

// Without the field `board`, it makes a new one.
struct SaveBoard : AdminRequest {
  std::optional<BoardName> board = chosen_board(fields);

  boards::Settings typed(const boards::Settings& before) const {
    return boards::checked(
        {.title = fields.text("title"),
         .rules = fields.text("rules"),
         .access = fields.choice<boards::Access>(Field::kAccess),
         .domains = checked_words(fields.text("domains"), Field::kDomains),
         .max_threads = fields.number(Field::kMaxThreads, 1, boards::kMostThreads),
         .bump_limit = fields.number(Field::kBumpLimit, 1, boards::kMostPosts),
         .post_limit = fields.number(Field::kPostLimit, 1, boards::kMostPosts),
         .poster_ids = fields.flag("poster_ids"),
         .archive_days = fields.has("archive_days")
                             ? fields.number(Field::kArchiveDays, 0, kMostDays)
                             : before.archive_days});
  }

  void run(Acting& acting) const {
    if (board) {
      acting.outcome.undo_button = "mod.old_settings";
      return acting.change<Settings>({{board_named(acting, *board)}},
                                     [&](Settings& present) { present = {typed(present)}; });
    }
    const BoardName name = BoardName::parse(fields.text("name"));
    const boards::Settings settings = typed({});
    const BoardId id = boards::add(acting.tx, name, settings);
    freshness::start_board(acting.tx, id);
    acting.log("act.add_board", {id});
    acting.say("receipt.board_added", {{"board", settings.title}});
    const std::string domains = boost::algorithm::join(settings.domains, ", ");
    acting.say("receipt.readers", {{"access", name_of(settings.access)}, {"domains", domains}});
  }
};

struct RenameBoard : AdminRequest {
  BoardName board = BoardName::parse(fields.text("board"));
  BoardName name = BoardName::parse(fields.text("name"));

  void run(Acting& acting) const {
    acting.change<Naming>({{board_named(acting, board)}},
                          [&](Naming& present) { present.name = name.str(); });
  }
};

// Its seats, filters and bans go with it.
struct RemoveBoard : AdminRequest {
  BoardName name = BoardName::parse(fields.text("board"));

  void run(Acting& acting) const {
    const boards::LockedBoard& locked = acting.board(board_named(acting, name));
    const Board board = access::load_board(acting.tx, locked.id);
    freshness::end_board(acting.tx, board.id);
    posts::follow_moved_threads(acting.tx, board.id);
    boards::remove(acting.tx, locked);
    sanctions::remove_board_bans(acting.tx, board.id);
    acting.lose("ask.remove_board", {{"board", board.settings.title}});
    acting.log("act.remove_board", {}, "/" + board.name + "/");
    acting.say("receipt.board_removed", {{"board", board.settings.title}});
  }
};

}  // namespace

std::vector<Fields::Entry> fields_of(const boards::Settings& settings) {
  std::string domains;
  for (const std::string& domain : settings.domains) domains += domain + "\n";
  return {{"title", settings.title},
          {"rules", settings.rules},
          {"access", name_of(settings.access)},
          {"domains", domains},
          {"max_threads", std::to_string(settings.max_threads)},
          {"archive_days", std::to_string(settings.archive_days)},
          {"bump_limit", std::to_string(settings.bump_limit)},
          {"post_limit", std::to_string(settings.post_limit)},
          {"poster_ids", settings.poster_ids ? "1" : ""}};
}

const Property kSettings = property<Settings>();
const Property kNaming = property<Naming>();
const Act kSaveBoard{"board.", run<SaveBoard>};
const Act kRenameBoard{"name.rename", run<RenameBoard>};
const Act kRemoveBoard{"name.remove", run<RemoveBoard>};

}  // namespace breakroom::acts
