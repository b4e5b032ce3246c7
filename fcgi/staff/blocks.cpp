// The files that are blocked.

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

Reply show_blocks(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/blocks.html", "title.blocks");
  const auto blocks = cut_page(call.query(reading::read_blocks, staff), wanted_page(call));
  for (const auto& [file, time, post, address] : blocks.rows) {
    page.add("BLOCKS")
        .set("FILE", file)
        .set_time("TIME", time)
        .set_if_any("REF", post ? address.value().ref(post->number).str() : "");
  }
  page.show("EMPTY", blocks.rows.empty());
  fill_paging(page, "/mod/blocks", blocks.paging);
  return page.reply();
}

}  // namespace breakroom::web
