#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <boost/test/data/test_case.hpp>
#include <csignal>
#include <future>
#include <thread>

#include "lib/base/files/descriptor.h"
#include "lib/base/process/process.h"
#include "tests/convert/workshop.h"
#include "tests/refusal_of.h"

namespace {

namespace fs = std::filesystem;
using namespace breakroom::convert;
using breakroom::Process;
using breakroom::wait_for;
using breakroom::files::checked;
using breakroom::files::Descriptor;

template <class Condition>
bool eventually(Condition condition) {
  for (int i = 0; i < 3000 && !condition(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

std::string status_of(pid_t process) {
  return contents_of("/proc/" + std::to_string(process) + "/status");
}

bool has_ended(pid_t process) {
  const std::string status = status_of(process);
  return status.empty() || contains(status, "State:\tZ");
}

struct Probe : Workshop {
  Probe() {
    helper.program = BINARY_DIR "/media_probe";
    fs::create_directory(folder / "job");
  }

  // "allowed", "denied" or the code of a refusal.
  std::string attempt(const std::string& action) const {
    write("job/input", action);
    const std::string code =
        refusal_of([&] { breakroom::convert::prepare(helper, folder / "job", "name", false); });
    return code == "accepted" ? read("job/output") : code;
  }

  // The two processes of a probe that was told to hang.
  std::array<pid_t, 2> hanging() const {
    BOOST_REQUIRE(eventually([&] { return read("job/output").ends_with('\n'); }));
    std::array<pid_t, 2> ids{};
    std::istringstream(read("job/output")) >> ids[0] >> ids[1];
    return ids;
  }

  static void check_ended(const std::array<pid_t, 2>& ids) {
    BOOST_TEST(eventually([&] { return has_ended(ids[0]) && has_ended(ids[1]); }));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(confinement, Probe)

BOOST_AUTO_TEST_CASE(helper_cannot_open_a_socket) {
  for (const int family : {AF_INET, AF_INET6, AF_UNIX}) {
    BOOST_TEST(attempt("socket " + std::to_string(family)) == "denied");
  }
  BOOST_TEST(attempt("socketpair") == "denied");
}

BOOST_DATA_TEST_CASE(helper_cannot_touch_the_sites_files,
                     boost::unit_test::data::make({"keys", "breakroom.toml", "other-job/input"}),
                     name) {
  fs::create_directory(folder / "other-job");
  write(name, "secret");
  for (const std::string action : {"read", "write", "truncate", "remove", "chmod", "link"}) {
    BOOST_TEST(attempt(action + " " + (folder / name).string()) == "denied", action);
    BOOST_TEST(attempt(action + " ../" + name) == "denied", action);
  }
  BOOST_TEST(read(name) == "secret");
}

BOOST_AUTO_TEST_CASE(helper_reads_its_input_and_writes_only_its_outputs) {
  BOOST_TEST(attempt("read input") == "allowed");
  BOOST_TEST(attempt("write output") == "allowed");
  BOOST_TEST(attempt("write input") == "denied");
  BOOST_TEST(attempt("create another") == "denied");
  BOOST_TEST(attempt("link input") == "denied");
  BOOST_TEST(attempt("read ..") == "denied");
  BOOST_TEST(shell("ls job | xargs") == "input output thumb\n");
}

BOOST_AUTO_TEST_CASE(helper_inherits_no_descriptor_or_environment) {
  const Descriptor file(open((folder / "keys").c_str(), O_CREAT | O_RDWR, 0600));
  const Descriptor inheritable(fcntl(file.fd(), F_DUPFD, 40));
  setenv("BREAKROOM_TEST_SECRET", "1", 1);
  BOOST_TEST(attempt("descriptor 1") == "allowed");
  BOOST_TEST(attempt("descriptor " + std::to_string(inheritable.fd())) == "denied");
  BOOST_TEST(attempt("environment BREAKROOM_TEST_SECRET") == "denied");
}

BOOST_AUTO_TEST_CASE(helper_cannot_reach_another_process) {
  const Process other({{"/bin/sleep", "100"}, folder, true}, -1, -1);
  const std::string id = std::to_string(other.id());
  BOOST_TEST(attempt("signal " + id) == "denied");
  BOOST_TEST(attempt("trace " + id) == "denied");
  BOOST_TEST(attempt("read /proc/" + id + "/cmdline") == "denied");
}

BOOST_AUTO_TEST_CASE(helper_cannot_loosen_its_confinement) {
  BOOST_TEST(attempt("leave_group") == "denied");
  BOOST_TEST(attempt("raise_limit") == "denied");
  BOOST_TEST(attempt("run /bin/true") == "denied");
}

BOOST_AUTO_TEST_CASE(only_listed_coders_are_enabled) {
  shell("for kind in png tiff ppm miff; do convert xc:red job/sample.$kind; done");
  shell("cp cases/drawing.svg job/sample.svg");
  BOOST_TEST(attempt("decode sample.png") == "allowed");
  for (const std::string kind : {"tiff", "ppm", "miff", "svg"}) {
    BOOST_TEST(attempt("decode sample." + kind) == "denied", kind);
  }
}

BOOST_AUTO_TEST_CASE(only_listed_demuxers_are_enabled) {
  shell("ffmpeg -i cases/one-frame.mp4 -c copy -f matroska job/sample");
  BOOST_TEST(attempt("demux matroska") == "allowed");
  shell("ffmpeg -y -i cases/one-frame.mp4 -c copy -f flv job/sample");
  BOOST_TEST(attempt("demux flv") == "file_unsupported");
}

BOOST_AUTO_TEST_CASE(memory_is_limited) {
  helper.limits.helper_megabytes = 256;
  BOOST_TEST(attempt("allocate 24") == "allowed");
  BOOST_TEST(attempt("allocate 28") == "file_memory");
}

BOOST_AUTO_TEST_CASE(output_is_limited) {
  helper.limits.output_megabytes = 2;
  BOOST_TEST(attempt("fill") == "file_output_bytes");
  BOOST_TEST(fs::file_size(folder / "job/output") == 2 << 20);
}

BOOST_AUTO_TEST_CASE(full_disk_is_not_blamed_on_the_file) {
  write("job/input", "fill_disk");
  BOOST_CHECK_EXCEPTION(breakroom::convert::prepare(helper, folder / "job", "name", false),
                        breakroom::Refusal, [](const breakroom::Refusal& refusal) {
                          return name_of(refusal.code()) == "disk_full" &&
                                 refusal.kind() == breakroom::Refusal::Kind::kNoSpace;
                        });
}

BOOST_AUTO_TEST_CASE(hung_helper_is_ended_with_its_children_and_costs_one_upload) {
  helper.limits.helper_seconds = 2;
  BOOST_TEST(attempt("hang") == "file_timed_out");
  check_ended(hanging());
  helper.limits = {};
  BOOST_TEST(attempt("read input") == "allowed");
}

BOOST_AUTO_TEST_CASE(conversion_yields_the_cpu_and_ends_with_its_children_when_stopped) {
  write("job/input", "hang");
  std::stop_source stop;
  auto outcome = std::async(std::launch::async, [&] {
    return refusal_of([&] { finish_video(helper, folder / "job", stop.get_token()); });
  });
  const auto ids = hanging();
  BOOST_TEST(getpriority(PRIO_PROCESS, ids[1]) >= 10);
  BOOST_TEST(getsid(ids[1]) == getsid(0));  // Niceness may count only within a session.
  stop.request_stop();
  BOOST_TEST(outcome.get() == "file_helper_failed");
  check_ended(ids);
}

BOOST_DATA_TEST_CASE(killed_helper_takes_its_children_along_and_costs_one_upload,
                     boost::unit_test::data::make({false, true}), kill_the_leader) {
  auto outcome = std::async(std::launch::async, [&] { return attempt("hang"); });
  const auto ids = hanging();
  BOOST_TEST(contains(status_of(ids[0]), "CapPrm:\t0000000000000000"));
  BOOST_TEST(contains(status_of(ids[0]), "NoNewPrivs:\t1"));
  kill(kill_the_leader ? getpgid(ids[0]) : ids[0], SIGKILL);
  BOOST_TEST(outcome.get() == "file_helper_failed");
  check_ended(ids);
  BOOST_TEST(attempt("read input") == "allowed");
}

BOOST_AUTO_TEST_CASE(what_the_helper_complains_of_reaches_no_log) {
  const Descriptor log(open((folder / "log").c_str(), O_CREAT | O_WRONLY, 0600));
  const Descriptor errors(dup(STDERR_FILENO));
  dup2(log.fd(), STDERR_FILENO);
  const std::string outcome = attempt("complain SECRETMARK");
  dup2(errors.fd(), STDERR_FILENO);
  BOOST_TEST(outcome == "allowed");
  BOOST_TEST(read("log").empty());
}

BOOST_AUTO_TEST_CASE(helper_and_its_children_die_with_the_worker) {
  const pid_t worker = checked(fork(), "fork");
  if (worker == 0) {
    attempt("hang");
    _exit(0);
  }
  const auto ids = hanging();
  kill(worker, SIGKILL);
  wait_for(worker);
  check_ended(ids);
}

BOOST_AUTO_TEST_CASE(helper_that_cannot_confine_itself_does_no_work) {
  fs::create_directory(folder / "job/thumb");
  BOOST_CHECK_THROW(attempt("read input"), std::runtime_error);
  BOOST_TEST(read("job/output").empty());
}

BOOST_AUTO_TEST_CASE(helper_runs_from_a_private_folder_with_spaces_in_its_name) {
  fs::copy_file(BINARY_DIR "/breakroom-media", folder / "the helper");
  helper.program = folder / "the helper";
  BOOST_TEST(refusal("cases/one-frame.mp4") == "accepted");
}

// Root gives up its right to pass through such a folder, so no path may lead through it again.
BOOST_AUTO_TEST_CASE(helper_needs_no_right_to_the_folders_above_the_job) {
  fs::create_directories(folder / "closed/job");
  helper.program = BINARY_DIR "/breakroom-media";
  for (const std::string name : {"iphone.heic", "one-frame.mp4"}) {
    fs::copy_file(folder / "cases" / name, folder / "closed/job/input",
                  fs::copy_options::overwrite_existing);
    const Descriptor job(open((folder / "closed/job").c_str(), O_PATH));
    const fs::path handle = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(job.fd());
    fs::permissions(folder / "closed", fs::perms::none);
    BOOST_TEST(refusal_of([&] { breakroom::convert::prepare(helper, handle, name, false); }) ==
               "accepted");
    fs::permissions(folder / "closed", fs::perms::owner_all);
  }
}

BOOST_AUTO_TEST_SUITE_END()
