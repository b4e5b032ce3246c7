#include "fcgi/view/list_page.h"

#include <Poco/Exception.h>
#include <Poco/URI.h>

#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

constexpr int kLastPageNumber = 1'000'000;  // Call::page_number refuses a later one.

std::string with_argument(const std::string& path, const std::string& argument) {
  return path + (path.find('?') == std::string::npos ? "?" : "&") + argument;
}

std::string address_of_page(const std::string& path, int number) {
  return number == 1 ? path : with_argument(path, "page=" + std::to_string(number));
}

}  // namespace

std::string list_argument(const Call& call, std::string_view name) {
  const std::string address = call.request.method() == "GET"
                                  ? "/?" + std::string(call.request.param("QUERY_STRING"))
                                  : local_path(call.form.text("back"), "");
  try {
    for (const auto& [key, value] : Poco::URI(address).getQueryParameters()) {
      if (key == name) return text::repair(value);
    }
  } catch (const Poco::SyntaxException&) {  // The list then shows from its start.
  }
  return "";
}

int wanted_page(const Call& call) {
  if (call.request.method() == "GET") return call.page_number();
  return std::min<int>(parse_id(list_argument(call, "page")).value_or(1), kLastPageNumber);
}

PageRequest wanted_page(const Call& call, std::string_view id_field) {
  return {wanted_page(call), call.refusal ? call.form.text(id_field) : ""};
}

std::string fill_paging(Page& page, const std::string& path, const Paging& paging) {
  if (paging.pages > 1) page.paginate(path, paging.number, paging.pages);
  std::string address = address_of_page(path, paging.number);
  page.set("LIST_PAGE", address).show("NAMES_LIST_PAGE", address.find('?') != std::string::npos);
  return address;
}

Reply redirect_to_list(const Call& call, const std::string& path, PhraseKey notice) {
  return redirect(with_argument(address_of_page(path, wanted_page(call)), "done=" + notice.name()));
}

}  // namespace breakroom::web
