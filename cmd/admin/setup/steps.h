// The steps of `breakroom setup`, in order. Each runs as root, and leaves alone what is done.
#pragma once

#include <regex>

#include "cmd/admin/setup/plan.h"

namespace breakroom::admin {

// With any other value, PostgreSQL's log could hold a post beside its time.
inline constexpr std::pair<const char*, const char*> kLogSettings[] = {
    {"log_statement", "none"},
    {"log_min_duration_statement", "-1"},
    {"log_min_error_statement", "panic"},
    {"log_parameter_max_length", "0"},
    {"log_error_verbosity", "terse"}};

// No file that nginx includes can set these, and Debian's 768 connections are a few hundred tabs.
inline constexpr const char* kNginxConfig = "/etc/nginx/nginx.conf";
inline constexpr std::pair<const char*, int> kNginxLimits[] = {{"worker_connections", 8192},
                                                               {"worker_rlimit_nofile", 16384}};
std::regex nginx_setting(const std::string& name);  // Its first group is the number.

void make_users_and_folders(const Call& call);
void write_config(const Plan& plan);
void make_database(const Plan& plan);
void provide_certificate(const Call& call, const Plan& plan);
void write_nginx_site(const Plan& plan);
void raise_nginx_limits();
bool start_services();  // Returns false if systemd is not running.
void await_site(const Plan& plan);

}  // namespace breakroom::admin
