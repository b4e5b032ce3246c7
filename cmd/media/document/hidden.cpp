#include "cmd/media/document/hidden.h"

#define POINTERHOLDER_TRANSITION 4  // qpdf 11 then uses the standard library's pointers.
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFWriter.hh>

namespace breakroom::media {
namespace {

// A missing entry reads as null, and null as an empty dictionary or list.
using Object = QPDFObjectHandle;

std::vector<Object> dictionaries_in(Object list) {
  std::vector<Object> items = list.getArrayAsVector();
  std::erase_if(items, [](Object item) { return !item.isDictionary(); });
  return items;
}

bool cover_redactions(Object page) {
  bool has_any = false;
  for (Object& note : dictionaries_in(page.getKey("/Annots"))) {
    if (!note.getKey("/Subtype").isNameAndEquals("/Redact")) continue;
    for (const char* key : {"/AP", "/CA", "/F", "/OC", "/RD"}) note.removeKey(key);
    note.replaceKey("/Subtype", Object::newName("/Square"));
    for (const char* key : {"/C", "/IC"}) note.replaceKey(key, Object::parse("[0]"));
    has_any = true;
  }
  return has_any;
}

bool hide_print_layers(Object settings) {
  std::vector<Object> off = settings.getKey("/OFF").getArrayAsVector();
  const std::size_t before = off.size();
  for (Object& use : dictionaries_in(settings.getKey("/AS"))) {
    if (!use.getKey("/Event").isNameAndEquals("/View")) continue;
    for (Object& layer : dictionaries_in(use.getKey("/OCGs"))) {
      if (layer.getKey("/Usage").getKey("/View").getKey("/ViewState").isNameAndEquals("/OFF"))
        off.push_back(layer);
    }
  }
  if (off.size() > before) settings.replaceKey("/OFF", Object::newArray(off));
  return off.size() > before;
}

}  // namespace

std::optional<std::string> with_hidden_parts_hidden(std::string_view file) {
  QPDF pdf;
  pdf.setSuppressWarnings(true);
  pdf.processMemoryFile("upload", file.data(), file.size());
  bool has_changed = hide_print_layers(pdf.getRoot().getKey("/OCProperties").getKey("/D"));
  for (const Object& page : pdf.getAllPages()) has_changed |= cover_redactions(page);
  if (!has_changed) return std::nullopt;
  QPDFWriter writer(pdf);
  writer.setOutputMemory();
  writer.setPreserveEncryption(false);
  writer.setStreamDataMode(qpdf_s_preserve);
  writer.write();
  const auto bytes = writer.getBufferSharedPointer();
  return std::string(reinterpret_cast<const char*>(bytes->getBuffer()), bytes->getSize());
}

}  // namespace breakroom::media
