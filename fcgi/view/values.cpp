#include "fcgi/view/values.h"

#include <memory>

namespace breakroom::web {
namespace {

// A template's names are not empty, and few share their length and both ends.
std::uint64_t bit_of(std::string_view name) {
  return std::uint64_t{1} << (name.size() + 3UL * name.front() + 7UL * name.back()) % 64;
}

}  // namespace

class Values::Rows final : public Iterator {
 public:
  explicit Rows(const Section& section) : section_(section) {}

  bool HasNext() const override { return next_ < section_.rows.size(); }
  const Values& Next() override { return *section_.rows[next_++]; }

 private:
  const Section& section_;
  std::size_t next_ = 0;
};

Values::Values(std::pmr::monotonic_buffer_resource& arena, const Values* outer)
    : arena_(arena), outer_(outer), variables_(&arena), sections_(&arena) {}

void Values::set(std::string_view name, std::string_view text) {
  variables_.push_front({copy_of(name), copy_of(text)});
}

void Values::show(std::string_view section) {
  if (auto& rows = own_section(section).rows; rows.empty()) rows.push_back(this);
}

// A row owns nothing outside the arena, so it needs no destructor.
Values& Values::add(std::string_view section) {
  auto* row = std::pmr::polymorphic_allocator<>(&arena_).new_object<Values>(arena_, this);
  own_section(section).rows.push_back(row);
  return *row;
}

std::string_view Values::copy_of(std::string_view text) {
  auto* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
  return {copy, text.copy(copy, text.size())};
}

Values::Section& Values::own_section(std::string_view name) {
  for (Section& section : sections_) {
    if (section.name == name) return section;
  }
  section_bits_ |= bit_of(name);
  return sections_.emplace_front(Section{copy_of(name), decltype(Section::rows)(&arena_)});
}

const Values::Section* Values::find_section(const Name& name) const {
  const std::string_view sought(name.data(), name.size());
  const std::uint64_t bit = bit_of(sought);
  for (const Values* values = this; values != nullptr; values = values->outer_) {
    if ((values->section_bits_ & bit) == 0) continue;
    for (const Section& section : values->sections_) {
      if (section.name == sought) return &section;
    }
  }
  return nullptr;
}

Values::Name Values::GetValue(const Name& name) const {
  for (const auto& [known, text] : variables_) {
    if (known == std::string_view(name.data(), name.size())) return {text.data(), text.size()};
  }
  return outer_ == nullptr ? "" : outer_->GetValue(name);
}

// ctemplate asks only for a section that shows, and deletes the iterator.
Values::Iterator* Values::CreateSectionIterator(const Name& name) const {
  return std::make_unique<Rows>(*find_section(name)).release();
}

}  // namespace breakroom::web
