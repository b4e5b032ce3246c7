// The files that are blocked.

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

Reply show_blocks(Call& call, const Staff& staff) {
  constexpr int kPerPage = 100;
  StaffPage page(call, staff, "staff/blocks.html", "title.blocks");
  const std::vector<filters::Block> blocks = call.query(reading::read_blocks, staff);
  const int count = static_cast<int>(blocks.size());
  const int number = call.page_number();
  for (int at = (number - 1) * kPerPage; at < std::min(count, number * kPerPage); ++at) {
    const auto& [file, time, post, address] = blocks[at];
    page.add("BLOCKS")
        .set("FILE", file)
        .set_time("TIME", time)
        .set_if_any("REF", post ? address.value().ref(post->number).str() : "");
  }
  page.show("EMPTY", blocks.empty());
  page.paginate("/mod/blocks", number, (count + kPerPage - 1) / kPerPage);
  return page.reply();
}

}  // namespace breakroom::web
