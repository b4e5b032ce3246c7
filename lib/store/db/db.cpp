#include "lib/store/db/db.h"

#include <poll.h>

#include <map>
#include <pqxx/pqxx>

#include "lib/store/db/schema.h"
#include "lib/store/db/target.h"
#include "lib/store/db/watchdog.h"

namespace breakroom::db {

struct Connection::Session {
  explicit Session(const std::string& target) : link(target) {}

  // An idle session has nothing to read, unless the server has said goodbye.
  bool is_alive() const {
    pollfd socket{link.sock(), POLLIN, 0};
    return link.is_open() && ::poll(&socket, 1, 0) == 0;
  }

  const std::string& prepare(std::string_view sql) {
    auto known = names.find(sql);
    if (known == names.end()) {
      const std::string name = "s" + std::to_string(names.size());
      link.prepare(name, std::string(sql));
      known = names.emplace(sql, name).first;
    }
    return known->second;
  }

  pqxx::connection link;
  int descriptor = link.sock();
  std::map<std::string, std::string, std::less<>> names;
  std::chrono::milliseconds lock_timeout{0};
  bool is_spoilt = false;
};

struct Tx::State {
  std::unique_ptr<pqxx::transaction_base> work;
};

namespace {

// Debian 12 has libpqxx 6, and Debian 13 has 7.10.
#if PQXX_VERSION_MAJOR >= 7
constexpr auto kReadOnly = pqxx::write_policy::read_only;

pqxx::result run_prepared(pqxx::transaction_base& work, const std::string& name,
                          const std::vector<const char*>& values) {
  pqxx::params params;
  for (const char* value : values) {
    value == nullptr ? params.append() : params.append(pqxx::zview(value));
  }
  return work.exec(pqxx::prepped(name), params);
}
#else
constexpr auto kReadOnly = pqxx::read_only;

pqxx::result run_prepared(pqxx::transaction_base& work, const std::string& name,
                          const std::vector<const char*>& values) {
  return work.exec_prepared(name, pqxx::prepare::make_dynamic_params(values));
}
#endif

// libpqxx copies its result's handles for each field that is asked for by number, so all are found
// in one pass.
Rows rows_of(const pqxx::result& answer) {
  const auto result = std::make_shared<Result>(Result{std::make_shared<pqxx::result>(answer)});
  for (decltype(answer.columns()) column = 0; column < answer.columns(); ++column)
    result->columns.emplace_back(answer.column_name(column));
  result->fields.reserve(answer.size() * result->columns.size());
  Rows rows;
  rows.reserve(answer.size());
  for (const auto& row : answer) {
    rows.emplace_back(result, rows.size());
    for (auto field = row.begin(), end = row.end(); field != end; ++field) {
      result->fields.push_back(field->is_null() ? std::string_view()
                                                : std::string_view(field->c_str(), field->size()));
    }
  }
  return rows;
}

// Connection, rollback, resources, shutdown or timeout, system, and a standby's refusal.
bool is_passing(const std::string& state) {
  for (const char* prefix : {"08", "40", "53", "57", "58", "25006"}) {
    if (state.starts_with(prefix)) return true;
  }
  return state.empty();
}

std::unique_ptr<pqxx::transaction_base> begin(pqxx::connection& link, Tx::Mode mode) {
  if (mode == Tx::Mode::kWrite) return std::make_unique<pqxx::work>(link);
  if (mode == Tx::Mode::kAutocommit) return std::make_unique<pqxx::nontransaction>(link);
  return std::make_unique<pqxx::transaction<pqxx::repeatable_read, kReadOnly>>(link);
}

// A pooler in transaction mode hands one server session to many clients, which shows in a mark that
// another left or that we lose. Given a `target`, a second connection looks for our mark too.
void require_own_session(pqxx::nontransaction& work, const std::string& target) {
  const auto is_marked = [](pqxx::nontransaction& on) {
    return on.exec("SELECT current_setting('breakroom.taken', true) = 'yes' IS TRUE")[0][0]
        .as<bool>();
  };
  if (work.exec("SELECT pg_backend_pid()")[0][0].as<int>() == work.conn().backendpid()) return;
  bool is_shared = is_marked(work);
  work.exec("SET breakroom.taken = 'yes'");
  is_shared |= !is_marked(work);
  if (!is_shared && !target.empty()) {
    pqxx::connection second(with_defaults(target));
    pqxx::nontransaction look(second);
    is_shared = is_marked(look);
  }
  if (is_shared) {
    throw Unavailable(
        "database.connection leads to a pooler in transaction mode, which breakroom cannot use: "
        "connect to PostgreSQL itself, or give PgBouncer pool_mode = session");
  }
}

}  // namespace

Connection::Connection(std::string target, Use use) : target_(std::move(target)), use_(use) {}

Connection::~Connection() = default;

std::unique_ptr<Connection::Session> Connection::open() const {
  auto session = std::make_unique<Session>(with_defaults(target_));
  const Wait wait(session->descriptor);
  pqxx::nontransaction setup(session->link);
  require_own_session(setup, use_ == Use::kServing ? "" : target_);
  setup.exec(
      "SET client_encoding = 'UTF8'; SET client_min_messages = error; SET timezone = 'UTC';"
      "SET datestyle = ISO; SET jit = off");
  // A host that dies must not use up the server's connections, which would else wait for hours.
  setup.exec(
      "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_user_timeout = 10000");
  if (use_ == Use::kServing) {
    // Planning takes longer than most statements, so a plan is cached. One that was made while a
    // table was small must not scan it once it has grown.
    setup.exec("SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off");
    // A host that dies in a transaction must not hold on to its locks.
    setup.exec("SET statement_timeout = '10s'; SET idle_in_transaction_session_timeout = '15s'");
  }
  if (use_ != Use::kMigrating) {
    const bool is_set_up = !setup.exec("SELECT to_regclass('migrations')")[0][0].is_null();
    require_schema(is_set_up ? setup.exec("SELECT count(*) FROM migrations")[0][0].as<int>() : 0);
  }
  return session;
}

void Connection::connect() {
  if (session_ && (session_->is_spoilt || !session_->is_alive())) session_.reset();
  const auto start = std::chrono::steady_clock::now();
  if (!session_ && is_silent_ && is_paused_) throw Unavailable("the server does not answer");
  try {
    if (!session_) session_ = open();
    is_silent_ = false;
    if (use_ == Use::kServing && session_->lock_timeout != lock_timeout_) {
      const Wait wait(session_->descriptor);
      pqxx::nontransaction(session_->link)
          .exec("SET lock_timeout = " + std::to_string(lock_timeout_.count()));
      session_->lock_timeout = lock_timeout_;
    }
  } catch (const pqxx::failure& error) {
    is_silent_ = std::chrono::steady_clock::now() - start >= std::chrono::seconds(1);
    throw Unavailable(error.what());
  }
}

template <class Action>
auto Tx::guarded(Action action) {
  try {
    const Wait wait(connection_.session_->descriptor);
    return action();
  } catch (const pqxx::sql_error& error) {
    connection_.is_silent_ = has_watchdog_fired();
    if (error.sqlstate() == "55P03" || error.sqlstate() == "40P01") throw Busy(error.what());
    if (error.sqlstate() == "57014") throw TimedOut(error.what());
    if (!is_passing(error.sqlstate())) throw;
    // A demoted primary stays up, and only a new connection finds the new one.
    if (error.sqlstate() == "25006") connection_.session_->is_spoilt = true;
    throw Unavailable(error.what());
  } catch (const pqxx::failure& error) {
    connection_.session_->is_spoilt = true;
    connection_.is_silent_ = has_watchdog_fired();
    throw Unavailable(error.what());
  }
}

Tx::Tx(Connection& connection, Mode mode)
    : connection_(connection), state_(std::make_unique<State>()) {
  connection.connect();
  ++connection.transactions_;
  state_->work = guarded([&] { return begin(connection.session_->link, mode); });
}

Tx::~Tx() {
  if (!state_->work) return;
  const Wait wait(connection_.session_->descriptor);
  state_->work.reset();
}

Rows Tx::exec(std::string_view sql, Params params) {
  std::vector<const char*> values;
  values.reserve(params.size());
  for (const Param& param : params) {
    const auto& text = param.text();
    values.push_back(text ? text->c_str() : nullptr);
  }
  return rows_of(guarded(
      [&] { return run_prepared(*state_->work, connection_.session_->prepare(sql), values); }));
}

std::optional<Row> Tx::find(std::string_view sql, Params params) {
  const Rows rows = exec(sql, params);
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

Row Tx::one(std::string_view sql, Params params) {
  return exec(sql, params).at(0);
}

bool Tx::any(std::string_view sql, Params params) {
  return !exec(sql, params).empty();
}

void Tx::script(const std::string& sql) {
  guarded([&] { state_->work->exec(sql); });
}

void Tx::commit() {
  guarded([&] { state_->work->commit(); });
  state_->work.reset();
}

bool is_standby(Tx& tx) {
  return tx.any("SELECT WHERE pg_is_in_recovery()");
}

void lock(Tx& tx, Lock kind, const Param& subject) {
  tx.exec("SELECT pg_advisory_xact_lock($1, hashtext($2))", {static_cast<int>(kind), subject});
}

bool try_lock(Tx& tx, Lock kind, const Param& subject) {
  return tx
      .one("SELECT pg_try_advisory_xact_lock($1, hashtext($2)) AS locked",
           {static_cast<int>(kind), subject})
      .boolean("locked");
}

SessionLock::SessionLock(Connection& connection, Lock kind, std::string subject)
    : connection_(connection), kind_(kind), subject_(std::move(subject)) {
  Tx(connection_, Tx::Mode::kAutocommit)
      .exec("SELECT pg_advisory_lock($1, hashtext($2))", {static_cast<int>(kind_), subject_});
}

SessionLock::~SessionLock() {
  try {
    Tx(connection_, Tx::Mode::kAutocommit)
        .exec("SELECT pg_advisory_unlock($1, hashtext($2))", {static_cast<int>(kind_), subject_});
  } catch (const std::exception&) {
    connection_.session_.reset();  // Which frees the lock too.
  }
}

}  // namespace breakroom::db
