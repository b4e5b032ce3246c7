// The steps of `breakroom setup`, in order. Each runs as root, and leaves alone what is done.
#pragma once

#include "cmd/admin/setup/plan.h"

namespace breakroom::admin {

void make_users_and_folders(const Call& call);
void write_config(const Plan& plan);
void make_database(const Plan& plan);
void provide_certificate(const Call& call, const Plan& plan);
void write_nginx_site(const Plan& plan);
void raise_nginx_limits();
bool start_services();  // False if systemd is not running.
void await_site(const Plan& plan);

}  // namespace breakroom::admin
