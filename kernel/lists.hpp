// A list for each of some numbers, all in one block of memory.
#pragma once

#include <span>
#include <utility>
#include <vector>

namespace cluesmith {

template <class Item>
class Lists {
 public:
  Lists() = default;

  // Each entry is the number of a list and an item of it. The items keep their order.
  Lists(size_t lists, const std::vector<std::pair<int, Item>>& entries)
      : starts_(lists + 2), items_(entries.size()) {
    for (const auto& [list, _] : entries) ++starts_[list + 2];
    for (size_t at = 1; at < starts_.size(); ++at) starts_[at] += starts_[at - 1];
    for (const auto& [list, item] : entries) items_[starts_[list + 1]++] = item;
  }

  std::span<const Item> operator[](size_t list) const {
    return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
  }

 private:
  std::vector<int> starts_;
  std::vector<Item> items_;
};

}  // namespace cluesmith
