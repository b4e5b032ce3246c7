#include "lib/site/backup/dump.h"

#include <libpq-fe.h>

#include <iomanip>
#include <memory>
#include <sstream>

#include "lib/base/process/run.h"
#include "lib/site/backup/clients.h"
#include "lib/store/crypto/random.h"
#include "lib/store/db/target.h"

namespace breakroom::backup {
namespace {

// Tells a client where to connect. Every user can read a command line, so the password goes by the
// environment. libpq reads a key's passphrase from no variable, so that goes by a service file.
class Login {
 public:
  explicit Login(const std::string& connection) {
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
        PQconninfoParse(db::with_defaults(connection).c_str(), nullptr), PQconninfoFree);
    if (!options) throw std::bad_alloc();
    std::string passphrase;
    bool names_service = false;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
      if (option->val == nullptr) continue;
      const std::string_view name = option->keyword;
      names_service |= name == "service";
      if (name == "password") {
        environment_.push_back(std::string("PGPASSWORD=") + option->val);
      } else if (name == "sslpassword") {
        passphrase = option->val;
      } else {
        target_ << name << '=' << std::quoted(option->val, '\'') << ' ';
      }
    }
    if (passphrase.empty()) return;
    if (names_service)
      throw std::runtime_error("move sslpassword from database.connection into its service file");
    service_file_ = std::filesystem::temp_directory_path() / crypto::random_name(20);
    files::replace(service_file_, "[backup]\nsslpassword=" + passphrase + "\n",
                   files::Durability::kVolatile, 0600);
    environment_.insert(environment_.end(),
                        {"PGSERVICE=backup", "PGSERVICEFILE=" + service_file_.string()});
  }
  Login(const Login&) = delete;
  Login& operator=(const Login&) = delete;
  ~Login() {
    std::error_code never_made;
    std::filesystem::remove(service_file_, never_made);
  }

  Program for_client(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--no-password", "--dbname", target_.str()});
    return {arguments, environment_};
  }

 private:
  std::ostringstream target_;
  std::vector<std::string> environment_;
  files::Path service_file_;
};

}  // namespace

void dump_database(const std::string& connection, int server_version, const std::string& snapshot,
                   const files::Path& file, const Age& age) {
  const Login login(connection);
  // These tables' rows are dead within a day, and tell who was active and when. A site that is
  // backed up before its migration may still call its flash data `answers`.
  const Program dump = login.for_client(
      {dumper_for(server_version).program, "--format=custom", "--no-owner", "--no-privileges",
       "--snapshot", snapshot,
       "--exclude-table-data=codes|outbox|rate_limits|recent_posts|act_history|flash|answers"});
  age.encrypt_output(dump, file);
}

void load_database(const std::string& connection, int server_version, const files::Path& file,
                   const std::optional<Age>& age) {
  const Login login(connection);
  const Client client = restorer();
  std::vector<std::string> restore{client.program, "--single-transaction", "--no-comments",
                                   "--no-owner", "--no-privileges"};
  if (!age) restore.push_back(file);
  std::vector<Program> programs{login.for_client(restore)};
  if (client.version > server_version) {
    // A newer client begins with a setting that the server may not know. Its script has its own
    // BEGIN and COMMIT, so one that is cut short changes nothing.
    restore.emplace_back("--file=-");
    programs = {{restore},
                {{"sed", "1,30{/^SET transaction_timeout = 0;$/d}"}},
                login.for_client({"psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"})};
  }
  if (age) return age->decrypt_into(file, programs);
  run_pipeline(programs);
}

}  // namespace breakroom::backup
