#include <curl/curl.h>

#include <iostream>
#include <memory>
#include <regex>
#include <thread>

#include "cmd/admin/setup/steps.h"
#include "lib/base/process/run.h"
#include "lib/base/ticks.h"

namespace breakroom::admin {
namespace {

namespace fs = std::filesystem;

bool is_debian() {
  return fs::exists("/etc/nginx/sites-enabled");
}

fs::path site_file() {
  return is_debian() ? "/etc/nginx/sites-available/breakroom" : "/etc/nginx/conf.d/breakroom.conf";
}

bool serves_our_metrics(const std::string& address) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  std::string body;
  const curl_write_callback append = [](char* bytes, std::size_t, std::size_t count, void* to) {
    static_cast<std::string*>(to)->append(bytes, count);
    return count;
  };
  curl_easy_setopt(curl.get(), CURLOPT_URL, ("http://" + address + "/metrics").c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, 5L);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  return curl_easy_perform(curl.get()) == CURLE_OK &&
         body.find("breakroom_database_up 1") != std::string::npos;
}

// Links, so that a renewed certificate is used at nginx's next reload.
void link_certificate(const fs::path& certificate, const fs::path& key) {
  const auto public_key = [](const char* kind, const fs::path& file, const char* flag) {
    try {
      return run_program({"openssl", kind, "-in", file, flag, "-passin", "pass:"});
    } catch (const std::runtime_error&) {
      throw std::runtime_error("cannot read " + file.string() + " as PEM, with no passphrase");
    }
  };
  if (!public_key("x509", certificate, "-pubkey").starts_with(public_key("pkey", key, "-pubout"))) {
    throw std::runtime_error(key.string() + " is not the key of " + certificate.string());
  }
  for (const auto& [target, link] :
       {std::pair{certificate, kCertificate}, {key, kCertificateKey}}) {
    if (target == link) continue;
    fs::remove(link);
    fs::create_symlink(target, link);
  }
}

}  // namespace

void provide_certificate(const Call& call, const Plan& plan) {
  const fs::path folder = fs::path(kCertificate).parent_path();
  fs::create_directory(folder);
  fs::permissions(folder, fs::perms::owner_all);
  if (call.has("--certificate")) {
    link_certificate(fs::absolute(call.text("--certificate")),
                     fs::absolute(call.text("--certificate-key")));
  } else if (!fs::exists(kCertificate)) {
    // So that no password ever travels in clear, not even the first admin's.
    fs::remove(kCertificate);
    fs::remove(kCertificateKey);
    run_program({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-days", "825", "-subj", "/CN=breakroom", "-keyout", kCertificateKey,
                 "-out", kCertificate});
    if (call.has("--listen")) return;
    std::cerr << "Browsers will warn of the certificate until you give one for " << plan.host
              << " with --certificate: INSTALL.md shows how.\n";
  }
}

std::regex nginx_setting(const std::string& name) {
  return std::regex("(?:^|\\n)[^#\\n]*\\b" + name + "\\s+(\\d{1,9})\\s*;");
}

void raise_nginx_limits() {
  const fs::path file = kNginxConfig;
  const std::string old = files::read(file);
  std::string text = old;
  for (const auto& [name, least] : kNginxLimits) {
    std::smatch found;
    if (std::regex_search(text, found, nginx_setting(name))) {
      if (std::stoi(found[1]) < least)
        text.replace(found.position(1), found.length(1), std::to_string(least));
    } else if (name == std::string_view("worker_rlimit_nofile")) {  // It needs no block.
      text += "\n" + std::string(name) + " " + std::to_string(least) + ";\n";
    }
  }
  if (text == old) return;
  const fs::perms mode = fs::status(file).permissions();
  const auto save = [&](const std::string& bytes) {
    files::replace(file, bytes, files::Durability::kSynced);
    fs::permissions(file, mode);
  };
  save(text);
  try {
    run_program({"nginx", "-t", "-q"});
    std::cerr << "Raised nginx's connections and open files in " << file.string() << ".\n";
  } catch (const std::exception&) {  // An included file may have the setting already.
    save(old);
    std::cerr << "Set worker_connections 8192 and worker_rlimit_nofile 16384 in " << file.string()
              << ".\n";
  }
}

void write_nginx_site(const Plan& plan) {
  const fs::path file = site_file();
  const fs::path link = is_debian() ? "/etc/nginx/sites-enabled/breakroom" : file;
  const bool was_enabled = fs::exists(link);
  const std::string old = fs::exists(file) ? files::read(file) : "";
  const bool is_written = old.empty() || (plan.changes_nginx_site && old != plan.nginx_site);
  if (is_written) files::replace(file, plan.nginx_site, files::Durability::kSynced);
  if (!fs::exists(link)) fs::create_symlink(file, link);

  try {
    run_program({"nginx", "-t", "-q"});
  } catch (const std::exception&) {
    // The host's other sites must survive nginx's next start.
    if (!was_enabled) fs::remove(link);
    if (is_written && !old.empty()) files::replace(file, old, files::Durability::kSynced);
    throw;
  }
  if (is_written && !old.empty()) {
    files::replace(file.string() + ".old", old, files::Durability::kSynced);
    std::cerr << "The nginx site is new. Take any edits of yours from " << file.string()
              << ".old.\n";
  }
}

// A reload that cannot bind a port leaves nginx on its old config, and still reports success.
void await_site(const Plan& plan) {
  const std::string address = "127.0.0.1:" + std::to_string(plan.metrics_port);
  // The operator has moved the one port that we know how to ask.
  if (files::read(site_file()).find("listen " + address + ";") == std::string::npos) return;
  for (const auto in_time = lasting(std::chrono::seconds(20)); !serves_our_metrics(address);) {
    if (!in_time()) {
      throw std::runtime_error(
          "the site does not answer through nginx. Another program may have one of its ports: see "
          "/var/log/nginx/error.log and `journalctl -u breakroom-pages`, and run setup again");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

}  // namespace breakroom::admin
