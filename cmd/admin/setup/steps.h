// The steps of `breakroom setup`, in order. Each runs as root, and leaves alone what is done.
#pragma once

#include "cmd/admin/setup/plan.h"

namespace breakroom::admin {

void make_users_and_folders(const std::string& web_user);
void write_config(const Plan& plan);
void make_database(const Plan& plan);
void provide_certificate(const Call& call, const Plan& plan);
void write_nginx_site(const Plan& plan);
void start_services();

}  // namespace breakroom::admin
