#include "cmd/media/document/hidden.h"

// qpdf's headers for C++ do not compile with Debian 12's clang.
#include <qpdf/qpdf-c.h>

#include <vector>

#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

class Editor {
 public:
  explicit Editor(std::string_view file) {
    qpdf_silence_errors(pdf_);
    qpdf_set_suppress_warnings(pdf_, QPDF_TRUE);
    qpdf_read_memory(pdf_, "upload", file.data(), file.size(), "");
  }
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor() { qpdf_cleanup(&pdf_); }

  bool is_broken() const { return qpdf_has_error(pdf_) != 0; }

  // This and the next return true if they have changed anything.
  bool cover_redactions() const {
    bool has_any = false;
    for (int page = 0; page < qpdf_get_num_pages(pdf_); ++page) {
      for (const qpdf_oh note : items_of(entry(qpdf_get_page_n(pdf_, page), {"/Annots"}))) {
        if (!is_name(entry(note, {"/Subtype"}), "/Redact")) continue;
        for (const char* key : {"/AP", "/CA", "/F", "/OC", "/RD"})
          qpdf_oh_remove_key(pdf_, note, key);
        set(note, "/Subtype", "/Square");
        set(note, "/C", "[0]");
        set(note, "/IC", "[0]");
        has_any = true;
      }
    }
    return has_any;
  }

  bool hide_print_layers() const {
    const qpdf_oh settings = entry(qpdf_get_root(pdf_), {"/OCProperties", "/D"});
    bool has_any = false;
    for (const qpdf_oh use : items_of(entry(settings, {"/AS"}))) {
      if (!is_name(entry(use, {"/Event"}), "/View")) continue;
      for (const qpdf_oh layer : items_of(entry(use, {"/OCGs"}))) {
        if (!is_name(entry(layer, {"/Usage", "/View", "/ViewState"}), "/OFF")) continue;
        if (qpdf_oh_is_array(pdf_, entry(settings, {"/OFF"})) == 0) set(settings, "/OFF", "[]");
        qpdf_oh_append_item(pdf_, entry(settings, {"/OFF"}), layer);
        has_any = true;
      }
    }
    return has_any;
  }

  std::string write() const {
    qpdf_init_write_memory(pdf_);
    qpdf_set_preserve_encryption(pdf_, QPDF_FALSE);
    qpdf_set_stream_data_mode(pdf_, qpdf_s_preserve);
    qpdf_write(pdf_);
    require_intact(!is_broken());
    return {reinterpret_cast<const char*>(qpdf_get_buffer(pdf_)), qpdf_get_buffer_length(pdf_)};
  }

 private:
  // What is missing reads as null, and null as an empty list.
  qpdf_oh entry(qpdf_oh object, std::initializer_list<const char*> path) const {
    for (const char* key : path) {
      object = qpdf_oh_is_dictionary(pdf_, object) != 0 ? qpdf_oh_get_key(pdf_, object, key)
                                                        : qpdf_oh_new_null(pdf_);
    }
    return object;
  }

  std::vector<qpdf_oh> items_of(qpdf_oh list) const {
    std::vector<qpdf_oh> items(
        qpdf_oh_is_array(pdf_, list) != 0 ? qpdf_oh_get_array_n_items(pdf_, list) : 0);
    for (int at = 0; qpdf_oh & item : items) item = qpdf_oh_get_array_item(pdf_, list, at++);
    return items;
  }

  bool is_name(qpdf_oh object, const char* name) const {
    return qpdf_oh_is_name_and_equals(pdf_, object, name) != 0;
  }

  void set(qpdf_oh object, const char* key, const char* value) const {
    qpdf_oh_replace_key(pdf_, object, key, qpdf_oh_parse(pdf_, value));
  }

  qpdf_data pdf_ = qpdf_init();
};

}  // namespace

std::optional<std::string> with_hidden_parts_hidden(std::string_view file) {
  const Editor editor(file);
  require_intact(!editor.is_broken());
  const bool had_layers = editor.hide_print_layers();
  const bool had_redactions = editor.cover_redactions();
  require_intact(!editor.is_broken());
  return had_layers || had_redactions ? std::optional(editor.write()) : std::nullopt;
}

}  // namespace breakroom::media
