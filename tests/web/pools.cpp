// When a page worker hands a request to another pool.
#include "fcgi/pools.h"

#include <fcgiapp.h>

#include "tests/web/web_site.h"

namespace web_tests {

BOOST_FIXTURE_TEST_SUITE(pools, WebSite)

BOOST_AUTO_TEST_CASE(a_request_that_meets_a_lock_before_it_writes_is_handed_over) {
  const Form form = ann.get("/mod/post?post=b/1/2").form({"act=delete"});
  std::optional<db::Tx> gate(std::in_place, connection);
  gate->script("LOCK TABLE moderation_log");
  ann.on_hand_over = [&] { gate.reset(); };
  const Page page = ann.submit(form);
  BOOST_TEST(page.hand_overs == std::vector<std::string>{"slow"});
  BOOST_CHECK(shows(page, "Deleted b/1/2"));
}

BOOST_AUTO_TEST_CASE(a_request_that_has_committed_a_write_is_never_handed_over) {
  char* no_params = nullptr;
  FCGX_Request raw{.envp = &no_params};
  const web::Request request(raw);
  const web::Call call(worker, request);
  BOOST_CHECK_THROW(web::require_pool(call, web::Pool::kSlow), web::HandOver);
  WriteTx(call.context()).commit();
  BOOST_TEST(!web::may_hand_over(call));
  BOOST_CHECK_NO_THROW(web::require_pool(call, web::Pool::kSlow));
}

BOOST_AUTO_TEST_CASE(an_act_whose_receipt_meets_a_lock_is_done_once) {
  const Form form = ann.get("/mod/post?post=b/1/2").form({"act=warn"}).type("reason", "Rude");
  Page page;
  {
    db::Tx gate(connection);
    gate.script("LOCK TABLE flash IN EXCLUSIVE MODE");
    page = ann.submit(form);
  }
  BOOST_TEST(page.hand_overs.empty());
  BOOST_TEST(value("SELECT count(*) FROM sanctions") == "1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
