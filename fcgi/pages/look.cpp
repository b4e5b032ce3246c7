#include "fcgi/pages/look.h"

#include <algorithm>
#include <array>
#include <utility>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "lib/app/posting/looking.h"
#include "lib/forum/media/stash.h"
#include "lib/store/crypto/digest.h"

namespace breakroom::web {
namespace {

using convert::Retouch;

constexpr std::array kMargins{"left", "top", "right", "bottom"};

std::string field_of_file(const char* name, int number) {
  return name + std::to_string(number);
}

std::string all_of_field(const Form& form, const std::string& name) {
  std::string values;
  for (const std::string& value : form.all(name)) values.append(value).append(";");
  return values;
}

convert::Area crop_by_margins(const Form& form, int number) {
  std::vector<std::string> margins;
  margins.reserve(kMargins.size());
  for (const char* side : kMargins) margins.push_back(form.text(field_of_file(side, number)));
  return Retouch::parse_margins(margins);
}

Retouch retouch_of(const Form& form, int number) {
  return Retouch::parse(all_of_field(form, field_of_file("crop", number)),
                        all_of_field(form, field_of_file("cover", number)));
}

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

void fill_crop(const View& view, const Form& form, int number) {
  for (const char* side : kMargins) view.fill(side, form.text(field_of_file(side, number)));
  try {
    const convert::Area crop = crop_by_margins(form, number);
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

void erase_fields_of_file(Form& form, int number) {
  for (const char* name : {"stashed", "name", "shape", "drop", "cover"})
    form.erase(field_of_file(name, number));
  for (const char* side : kMargins) form.erase(field_of_file(side, number));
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
  const media::File& file = upload.file();
  const char* shape = file.height > file.width ? "tall" : "wide";
  erase_fields_of_file(form, number);
  form.add(field_of_file("stashed", number), handle.reveal());
  form.add(field_of_file("name", number), upload.shown_name());
  form.add(field_of_file("shape", number), file.is_video() ? "video" : shape);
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

std::vector<Retouch> retouches_of_uploads(const Call& call) {
  std::vector<Retouch> retouches;
  std::size_t fields_read = 0;
  for (int number = 1; number <= std::ssize(call.uploads); ++number) {
    retouches.push_back(retouch_of(call.form, number));
    for (const char* name : {"crop", "cover"}) {
      fields_read += std::ranges::count_if(call.form.all(field_of_file(name, number)),
                                           [](const std::string& text) { return !text.empty(); });
    }
  }
  // A cover under a wrong name must not let the picture out bare.
  const auto is_retouch = [](const Form::Entry& field) {
    return !field.second.empty() &&
           (field.first.starts_with("crop") || field.first.starts_with("cover"));
  };
  if (!retouches.empty() &&
      std::cmp_not_equal(std::ranges::count_if(call.form.fields(), is_retouch), fields_read)) {
    throw Refusal(Code::kAreaWithoutFile);
  }
  return retouches;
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

void add_stashed(const Form& form, actions::PostRequest& request) {
  for (const int number : stashed_numbers(form)) {
    request.stashed.push_back(
        {form.secret(field_of_file("stashed", number)), form.text(field_of_file("name", number))});
    request.retouches.push_back({crop_by_margins(form, number), retouch_of(form, number).covers});
  }
}

bool fill_stashed(const Form& form, const View& view) {
  const std::vector<int> numbers = stashed_numbers(form);
  view.show("HAS_STASHED", !numbers.empty());
  for (const int number : numbers) {
    const std::string shape = form.text(field_of_file("shape", number));
    const View item = view.add("STASHED");
    item.set("N", number)
        .set("HANDLE", form.text(field_of_file("stashed", number)))
        .set("FILE_NAME", form.text(field_of_file("name", number)))
        .set("SHAPE", shape)
        .show("DROPPED", form.flag(field_of_file("drop", number)))
        .show(shape == "video" ? "IS_VIDEO" : "IS_PICTURE");
    if (shape == "video") continue;
    fill_squares(item, shape == "tall" ? 20 : 10, form.all(field_of_file("cover", number)));
    fill_crop(item, form, number);
  }
  return !numbers.empty();
}

Reply show_stashed_file(Call& call, const Member& member) {
  auto picture = media::Stash(call.context(), member.key, Secret(call.path.name)).picture();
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
                        retouches_of_uploads(call).at(0));
  const media::Picture picture = upload.picture();
  return api::json_reply({{"kind", upload.file().is_video() ? "video" : "picture"},
                          {"width", upload.file().width},
                          {"height", upload.file().height},
                          {"type", picture.type},
                          {"base64", crypto::to_base64(picture.bytes)}});
}

}  // namespace breakroom::web
