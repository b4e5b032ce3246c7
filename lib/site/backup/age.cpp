#include "lib/site/backup/age.h"

#include "lib/site/backup/age_identity.h"

namespace breakroom::backup {
namespace {

Program decrypter(const files::Path& from, const files::Path& to = "-") {
  return {{"age", "--decrypt", "--identity", "-", "--output", to, from}};
}

}  // namespace

Age::Age(const crypto::Keys& keys, int key_id)
    : identity_(age_identities(keys).at(key_id)),
      recipient_(run_pipeline({{{"age-keygen", "-y"}}}, identity_.reveal())) {
  recipient_.erase(recipient_.find_last_not_of('\n') + 1);
}

Program Age::encrypter(const files::Path& to) const {
  return {{"age", "--encrypt", "--recipient", recipient_, "--output", to}};
}

void Age::encrypt_file(const files::Path& from, const files::Path& to) const {
  Program program = encrypter(to);
  program.arguments.push_back(from);
  run_pipeline({program});
}

void Age::encrypt_text(std::string_view text, const files::Path& to) const {
  run_pipeline({encrypter(to)}, text);
}

void Age::encrypt_output(const Program& writer, const files::Path& to) const {
  run_pipeline({writer, encrypter(to)});
}

void Age::decrypt_file(const files::Path& from, const files::Path& to) const {
  // age 1.1 makes no file for an empty text.
  files::Descriptor(to, O_WRONLY | O_CREAT).close();
  run_pipeline({decrypter(from, to)}, identity_.reveal());
}

std::string Age::decrypt_text(const files::Path& from) const {
  return run_pipeline({decrypter(from)}, identity_.reveal());
}

void Age::decrypt_into(const files::Path& from, std::vector<Program> readers) const {
  readers.insert(readers.begin(), decrypter(from));
  run_pipeline(readers, identity_.reveal());
}

}  // namespace breakroom::backup
