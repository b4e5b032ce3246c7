// Makes accounts and prints a token for each: bench_members CONFIG COUNT. Signing up so many times
// would measure nothing but Argon2.
#include <iostream>

#include "lib/people/accounts/account.h"
#include "lib/people/accounts/credentials.h"

using namespace breakroom;

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: bench_members CONFIG COUNT");
  const Config config = load_config(arguments[1]);
  const crypto::Keys keys = crypto::Keys::load(config.paths.keys);
  db::Connection connection(config.database.connection, db::Connection::Use::kBatch);
  const Clock clock;
  const accounts::NewPassword password(accounts::generate_password());
  WriteTx tx({config, keys, connection, clock});
  for (int left = std::stoi(arguments[2]); left > 0; --left) {
    const auto made = accounts::create(tx, std::nullopt, password, {});
    std::cout << accounts::issue_token(tx, accounts::load(tx, made.account), made.key).reveal()
              << '\n';
  }
  tx.commit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
