// Interns configurations, so that records can hold an id instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "record/list_table.h"
#include "record/record.h"

namespace benchsieve {

// The settings of one configuration, in order. It lasts as long as its table.
class ConfigView {
 public:
  static constexpr size_t kPieceSize = 32;

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Setting;
    using difference_type = ptrdiff_t;
    using pointer = const Setting*;
    using reference = const Setting&;

    Iterator() = default;
    Iterator(const Setting* const* pieces, size_t index) : pieces_(pieces), index_(index) {}

    reference operator*() const { return pieces_[index_ / kPieceSize][index_ % kPieceSize]; }
    pointer operator->() const { return &**this; }
    Iterator& operator++() { return *this = {pieces_, index_ + 1}; }
    Iterator operator++(int) { return std::exchange(*this, {pieces_, index_ + 1}); }
    bool operator==(const Iterator&) const = default;

   private:
    const Setting* const* pieces_ = nullptr;
    size_t index_ = 0;
  };

  ConfigView() = default;
  // REQUIRES: each piece but the last has kPieceSize settings.
  ConfigView(const Setting* const* pieces, size_t size) : pieces_(pieces), size_(size) {}

  Iterator begin() const { return {pieces_, 0}; }
  Iterator end() const { return {pieces_, size_}; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  const Setting* const* pieces_ = nullptr;
  size_t size_ = 0;
};

// Gives each distinct configuration a small id, counting from 0 in order of first appearance. In a
// history only a few keys change from one to the next, so they are kept in pieces that they share.
class ConfigTable {
 public:
  ConfigId Intern(std::span<const Setting> settings);

  ConfigView operator[](ConfigId id) const { return views_[id]; }
  size_t size() const { return views_.size(); }

 private:
  ListTable<Setting> pieces_;
  ListTable<const Setting*> piece_lists_;
  std::vector<ConfigView> views_;
  std::vector<std::span<const Setting>> last_pieces_;  // The last that stood at each place.
};

}  // namespace benchsieve
