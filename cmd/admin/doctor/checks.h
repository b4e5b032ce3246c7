// The checks of `breakroom doctor`. Each returns what it found, or throws a Fault.
#pragma once

#include "cmd/admin/command.h"

namespace breakroom::admin {

struct Fault : std::runtime_error {
  Fault(const std::string& what, std::string how) : runtime_error(what), mend(std::move(how)) {}

  std::string mend;
};

inline constexpr std::int64_t kStaleBackupHours = 48;

std::string check_pages(Call& call);
std::string check_permissions(Call& call);
std::string check_disk(Call& call);
std::string check_media_helper(Call& call);
std::string check_backups(Call& call);

std::string note_old_backups(Call& call);
std::string note_offsite(Call& call);
std::string note_contacts(Call& call);
std::string note_nginx(Call& call);

std::string check_database(Call& call);
std::string check_schema(Call& call);
std::string check_keys(Call& call);
std::string check_disclosure_key(Call& call);
std::string note_old_log(Call& call);
std::string check_refresher(Call& call);
std::string check_queues(Call& call);

std::string check_mail(Call& call);

}  // namespace breakroom::admin
