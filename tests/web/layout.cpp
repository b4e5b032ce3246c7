// Rules that the web layer's source must keep.
#include "lib/app/acts/acts.h"
#include "tests/web/web_site.h"

namespace web_tests {

BOOST_AUTO_TEST_SUITE(layout)

std::map<std::string, std::string> files_under(const std::string& folder) {
  std::map<std::string, std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/" + folder)) {
    if (entry.is_regular_file()) texts[entry.path()] = files::read(entry.path());
  }
  BOOST_REQUIRE(!texts.empty());
  return texts;
}

// A query that lib runs for a handler takes `ReadTx&`. No other use of the types is allowed.
BOOST_AUTO_TEST_CASE(no_handler_opens_a_transaction) {
  for (const auto& [path, text] : files_under("fcgi")) {
    for (const std::string type : {"ReadTx", "WriteTx", "db::Tx"}) {
      for (const std::string& rest : Page{.body = text}.between(type, "\n"))
        BOOST_TEST((type == "ReadTx" && rest.starts_with('&')), path << " has " << type << rest);
    }
  }
}

BOOST_AUTO_TEST_CASE(each_act_has_a_button_or_a_documented_command) {
#define BREAKROOM_ACT(name) &acts::name,
#define BREAKROOM_PROPERTY(name)
  std::set<const acts::Act*> unreached{
#include "acts.inc"
  };
#undef BREAKROOM_ACT
#undef BREAKROOM_PROPERTY
  std::set<std::string> forms;
  for (const acts::Act* act : unreached) forms.emplace(act->name.substr(0, act->name.find('.')));
  for (const auto& [path, text] : files_under("templates")) {
    for (const Form& form : Page{.body = text}.forms()) {
      const std::string name = form.action.substr(form.action.rfind('/') + 1);
      if (!forms.contains(name)) continue;
      for (const Form::Control& control : form.controls) {
        const bool names_act = control.name == "act";
        if (!names_act && control.type != "button") continue;
        try {
          unreached.erase(&acts::find_act(name, names_act ? control.value : ""));
        } catch (const Refusal&) {  // The button only shows a page.
        }
      }
    }
  }
  BOOST_CHECK(shows({.body = files::read(SOURCE_DIR "/docs/moderation.md")}, "`breakroom unban`"));
  unreached.erase(&acts::kUnban);
  for (const acts::Act* act : unreached) BOOST_ERROR("no button leads to " << act->name);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace web_tests
