#include "fcgi/pages/look.h"

#include <algorithm>
#include <numeric>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "fcgi/pages/file_fields.h"
#include "lib/app/posting/looking.h"
#include "lib/forum/media/stash.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

// Each square is a box whose value is its area.
void fill_squares(const View& view, int rows, const std::vector<std::string>& ticked) {
  const int height = 100 / rows;
  for (int top = 0; top < 100; top += height) {
    for (int left = 0; left < 100; left += 10) {
      std::string area = std::to_string(left);
      for (const int edge : {top, left + 10, top + height})
        area.append(",").append(std::to_string(edge));
      view.add("SQUARES")
          .set("AREA", area)
          .set("ROW", top / height + 1)
          .set("COLUMN", left / 10 + 1)
          .show("TICKED", std::ranges::count(ticked, area) > 0);
    }
  }
}

void fill_crop(const View& view, const Form& form, int number, int page) {
  for (const char* side : kMargins) view.fill(side, form.text(field_of_file(side, number, page)));
  try {
    const convert::Area crop = crop_by_margins(form, number, page);
    view.show("CROPPED", crop != convert::Area())
        .set("LEFT", crop.left)
        .set("TOP", crop.top)
        .set("RIGHT", crop.right)
        .set("BOTTOM", crop.bottom);
  } catch (const Refusal&) {  // The poster is told when they send it.
  }
}

std::vector<int> stashed_numbers(const Form& form) {
  std::vector<int> numbers;
  for (int number = 1; number <= media::kMaxFiles; ++number) {
    if (!form.text(field_of_file("stashed", number)).empty()) numbers.push_back(number);
  }
  return numbers;
}

std::vector<int> upload_numbers(const Call& call) {
  std::vector<int> numbers(call.uploads.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

// A word for each of its pictures.
std::string shapes_of(const media::File& file) {
  if (file.is_video()) return "video";
  std::string shapes;
  for (const auto& [width, height] :
       file.pages.empty() ? std::vector{media::PageSize{file.width, file.height}} : file.pages)
    shapes.append(shapes.empty() ? "" : " ").append(height > width ? "tall" : "wide");
  return shapes;
}

// A file of one picture has it as page 0.
void fill_sheet(const View& sheet, const Form& form, int number, int page,
                const std::string& shape) {
  sheet.set("SUFFIX", field_of_file("", number, page))
      .set("PAGE", std::max(page, 1))
      .show("IS_PAGE", page > 0)
      .show("OMITTED",
            std::ranges::count(form.all(field_of_file("omit", number)), std::to_string(page)) > 0)
      .show("IS_PICTURE", shape != "video");
  if (shape == "video") return;
  fill_squares(sheet, shape == "tall" ? 20 : 10, form.all(field_of_file("cover", number, page)));
  fill_crop(sheet, form, number, page);
}

Refusal one_file_too_many(const std::string& shown_name) {
  return Refusal(Code::kTooManyFiles, {{"limit", media::kMaxFiles}, {"file", shown_name}});
}

void stash_upload(Call& call, const Member& member, media::Upload& upload) {
  Form& form = call.form;
  int number = 1;
  for (const int taken : stashed_numbers(form)) number += taken == number ? 1 : 0;
  if (number > media::kMaxFiles) throw one_file_too_many(upload.shown_name());
  const Secret handle = actions::stash_file(call.context(), member, call.path.ref(), upload);
  erase_fields_of_file(form, number);
  form.add(field_of_file("stashed", number), handle.reveal());
  form.add(field_of_file("name", number), upload.shown_name());
  form.add(field_of_file("shape", number), shapes_of(upload.file()));
}

}  // namespace

void add_upload(Call& call, const std::string& shown_name, std::istream& bytes) {
  constexpr std::size_t kMostRefusalsShown = 10;
  try {
    if (std::ssize(call.uploads) == media::kMaxFiles) throw one_file_too_many(shown_name);
    call.uploads.emplace_back(call.config, shown_name, bytes);
  } catch (const Refusal& refusal) {
    if (call.refused_files.size() < kMostRefusalsShown) call.refused_files.push_back(refusal);
  }
}

void add_files(const Call& call, actions::PostRequest& request) {
  const Form& form = call.form;
  const bool is_stashed = call.uploads.empty() && !call.request.is_api();
  const std::vector<int> numbers = is_stashed ? stashed_numbers(form) : upload_numbers(call);
  request.retouches = retouches_of(form, numbers);
  for (const int number : numbers) {
    request.descriptions.push_back(form.text(field_of_file("description", number)));
    if (!is_stashed) continue;
    request.stashed.push_back(
        {form.secret(field_of_file("stashed", number)), form.text(field_of_file("name", number))});
  }
}

bool looks_first(const Call& call) {
  const Form& form = call.form;
  return !call.request.is_api() && (form.flag("look") || !stashed_numbers(form).empty()) &&
         (form.had_files() || form.flag("again"));
}

void update_stash(Call& call, const Member& member) {
  Form& form = call.form;
  const bool takes_uploads = looks_first(call);
  for (const int number : stashed_numbers(form)) {
    if (!form.flag(field_of_file("drop", number))) continue;
    media::Stash(call.context(), member.key, form.secret(field_of_file("stashed", number))).erase();
    erase_fields_of_file(form, number);
  }
  if (!takes_uploads) return;
  std::vector<Refusal> refusals = call.refused_files;
  for (media::Upload& upload : call.uploads) {
    try {
      stash_upload(call, member, upload);
    } catch (const Refusal& refusal) {
      refusals.push_back(refusal);
    }
  }
  if (!refusals.empty()) throw Refusal(std::move(refusals));
}

bool fill_stashed(const Form& form, const View& view) {
  const std::vector<int> numbers = stashed_numbers(form);
  view.show("HAS_STASHED", !numbers.empty());
  for (const int number : numbers) {
    std::vector<std::string> shapes = text::split(form.text(field_of_file("shape", number)), " ");
    shapes.resize(std::clamp<std::size_t>(shapes.size(), 1, convert::kMaxPages));
    const View item = view.add("STASHED");
    item.set("N", number)
        .set("HANDLE", form.text(field_of_file("stashed", number)))
        .set("FILE_NAME", form.text(field_of_file("name", number)))
        .set("SHAPE", form.text(field_of_file("shape", number)))
        .set("DESCRIPTION", form.text(field_of_file("description", number)))
        .show("DROPPED", form.flag(field_of_file("drop", number)))
        .show("IS_DOCUMENT", shapes.size() > 1)
        .show(shapes[0] == "video" ? "CANNOT_CROP" : "CAN_CROP");
    for (int page = 0; const std::string& shape : shapes)
      fill_sheet(item.add("SHEETS"), form, number, shapes.size() > 1 ? ++page : 0, shape);
  }
  return !numbers.empty();
}

Reply show_stashed_file(Call& call, const Member& member) {
  auto picture = media::Stash(call.context(), member.key, Secret(call.path.name))
                     .picture(parse_id(call.form.text("page")).value_or(1));
  if (!picture) throw not_found();
  for (const char* type : {"image/jpeg", "image/png", "image/gif", "image/webp"}) {
    if (picture->type == type) return {.body = std::move(picture->bytes), .type = type};
  }
  throw not_found();
}

Reply api::look(Call& call, const Member& member) {
  if (call.uploads.size() != 1) throw Refusal(Code::kOneFile);
  media::Upload& upload = call.uploads[0];
  actions::look_at_file(call.context(), member, call.path.ref(), upload,
                        retouches_of(call.form, {1}).at(0));
  const media::File& file = upload.file();
  const std::vector<media::Picture> pictures = upload.pictures();
  api::Json json = {{"kind", file.kind()},
                    {"width", file.width},
                    {"height", file.height},
                    {"type", pictures[0].type},
                    {"base64", crypto::to_base64(pictures[0].bytes)}};
  for (std::size_t at = 0; at < file.pages.size(); ++at) {
    json["pages"].push_back({{"width", file.pages[at].width},
                             {"height", file.pages[at].height},
                             {"base64", crypto::to_base64(pictures[at].bytes)}});
  }
  return api::json_reply(json);
}

}  // namespace breakroom::web
