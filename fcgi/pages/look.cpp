#include "fcgi/pages/look.h"

#include <Poco/Base64Encoder.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "lib/actions/looking.h"
#include "lib/media/stash.h"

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

}  // namespace

std::vector<Retouch> retouches_of_uploads(const Visit& visit) {
  std::vector<Retouch> retouches;
  std::size_t fields_read = 0;
  for (int number = 1; number <= std::ssize(visit.uploads); ++number) {
    retouches.push_back(retouch_of(visit.form, number));
    for (const char* name : {"crop", "cover"}) {
      fields_read += std::ranges::count_if(visit.form.all(field_of_file(name, number)),
                                           [](const std::string& text) { return !text.empty(); });
    }
  }
  // A cover under a wrong name must not let the picture out bare.
  const auto is_retouch = [](const Form::Entry& field) {
    return !field.second.empty() &&
           (field.first.starts_with("crop") || field.first.starts_with("cover"));
  };
  if (!retouches.empty() &&
      std::cmp_not_equal(std::ranges::count_if(visit.form.fields(), is_retouch), fields_read)) {
    throw Refusal(Code::kAreaWithoutFile);
  }
  return retouches;
}

StashedFiles::StashedFiles(const Form& form) : form_(form) {
  for (int number = 1; number <= media::kMaxFiles; ++number) {
    const auto text = [&](const char* name) { return form.text(field_of_file(name, number)); };
    if (!text("stashed").empty() && !form.flag(field_of_file("drop", number)))
      files_[number] = {text("stashed"), text("name"), text("shape")};
  }
}

void StashedFiles::update(Visit& visit, const Member& member, const Board& board) {
  for (int number = 1; number <= media::kMaxFiles; ++number) {
    const Secret handle = form_.secret(field_of_file("stashed", number));
    if (!handle.reveal().empty() && !files_.contains(number))
      media::Stash(visit.context(), member.id(), handle).erase();
  }
  int number = 1;
  for (media::Upload& upload : visit.uploads) {
    while (files_.contains(number)) ++number;
    if (number > media::kMaxFiles)
      throw Refusal(Code::kTooManyFiles, {{"limit", media::kMaxFiles}});
    const Secret handle = actions::stash_file(visit.context(), member, board, upload);
    const media::File& file = upload.file();
    const char* shape = file.height > file.width ? "tall" : "wide";
    files_[number] = {handle.reveal(), upload.shown_name(), file.is_video() ? "video" : shape,
                      true};
  }
}

void StashedFiles::add_to(actions::PostRequest& request) const {
  for (const auto& [number, file] : files_) {
    request.stashed.push_back({Secret(file.handle), file.name});
    request.retouches.push_back({crop_by_margins(form_, number), retouch_of(form_, number).covers});
  }
}

void StashedFiles::fill(const View& view) const {
  view.show("HAS_STASHED", !files_.empty());
  for (const auto& [number, file] : files_) {
    const View item = view.add("STASHED");
    item.set("N", number)
        .set("HANDLE", file.handle)
        .set("FILE_NAME", file.name)
        .set("SHAPE", file.shape)
        .show(file.shape == "video" ? "IS_VIDEO" : "IS_PICTURE");
    if (file.shape == "video") continue;
    // A new file may take the number of one that was left out, but not its covers.
    fill_squares(
        item, file.shape == "tall" ? 20 : 10,
        file.is_new ? std::vector<std::string>() : form_.all(field_of_file("cover", number)));
    if (!file.is_new) fill_crop(item, form_, number);
  }
}

Reply show_stashed_file(Visit& visit, const Member& member) {
  auto picture = media::Stash(visit.context(), member.id(), Secret(visit.path.name)).picture();
  if (!picture) throw not_found();
  for (const char* type : {"image/jpeg", "image/png", "image/gif", "image/webp"}) {
    if (picture->type == type) return {.body = std::move(picture->bytes), .type = type};
  }
  throw not_found();
}

Reply api::look(Visit& visit, const Member& member, const Board& board) {
  if (visit.uploads.size() != 1) throw Refusal(Code::kOneFile);
  media::Upload& upload = visit.uploads[0];
  actions::look_at_file(visit.context(), member, board, upload, retouches_of_uploads(visit).at(0));
  const media::Picture picture = upload.picture();
  std::ostringstream encoded;
  Poco::Base64Encoder encoder(encoded);
  encoder.rdbuf()->setLineLength(0);
  encoder << picture.bytes;
  encoder.close();
  return json_reply({{"kind", upload.file().is_video() ? "video" : "picture"},
                     {"width", upload.file().width},
                     {"height", upload.file().height},
                     {"type", picture.type},
                     {"base64", encoded.str()}});
}

}  // namespace breakroom::web
