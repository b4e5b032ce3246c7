// What ctemplate reads while it expands a page. Its own TemplateDictionary takes longer to fill
// than a long thread takes to expand, and remembers for good each name that it is given.
#pragma once

#include <ctemplate/template_dictionary_interface.h>

#include <cstdint>
#include <forward_list>
#include <memory_resource>
#include <string_view>

namespace breakroom::web {

// A name that is not found here is sought in the values around these. Names and texts are copied
// into the arena, which must outlive them all.
class Values final : public ctemplate::TemplateDictionaryInterface {
 public:
  explicit Values(std::pmr::monotonic_buffer_resource& arena, const Values* outer = nullptr);

  void set(std::string_view name, std::string_view text);
  void show(std::string_view section);    // Once, unless it has rows.
  Values& add(std::string_view section);  // One more row.

 private:
  using Name = ctemplate::TemplateString;
  struct Variable {
    std::string_view name;
    std::string_view text;
  };
  struct Section {
    std::string_view name;
    std::pmr::vector<const Values*> rows;
  };
  class Rows;

  std::string_view copy_of(std::string_view text);
  Section& own_section(std::string_view name);
  const Section* find_section(const Name& name) const;

  Name GetValue(const Name& name) const override;
  bool IsHiddenSection(const Name& name) const override { return find_section(name) == nullptr; }
  bool IsUnhiddenSection(const Name& name) const override { return !IsHiddenSection(name); }
  Iterator* CreateSectionIterator(const Name& name) const override;

  // Parts are joined when templates load, so there are no includes.
  bool IsHiddenTemplate(const Name& /*name*/) const override { return true; }
  const char* GetIncludeTemplateName(const Name& /*name*/, int /*row*/) const override {
    return "";
  }
  Iterator* CreateTemplateIterator(const Name& /*name*/) const override { return nullptr; }
  void DumpToString(std::string* /*out*/, int /*level*/) const override {}

  std::pmr::monotonic_buffer_resource& arena_;
  const Values* outer_;
  std::pmr::forward_list<Variable> variables_;  // The newest first, so that it wins.
  std::pmr::forward_list<Section> sections_;
  std::uint64_t section_bits_ = 0;  // Rules out most of the absent sections that a post asks for.
};

}  // namespace breakroom::web
