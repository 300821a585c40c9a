// The connected areas of a grid of labels, by union-find.
#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace cluesmith {

// An area is cells that hold together by shared edges and have equal labels, in reading order.
template <class Label, class Equal>
size_t count_areas(std::span<const Label> labels, size_t width, Equal equal) {
  std::vector<size_t> parent(labels.size());
  std::iota(parent.begin(), parent.end(), 0);
  auto head = [&](size_t cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
  };
  size_t areas = labels.size();
  auto join = [&](size_t earlier, size_t cell) {
    if (!equal(labels[earlier], labels[cell]) || head(earlier) == head(cell)) return;
    parent[head(cell)] = head(earlier);
    --areas;
  };
  for (size_t cell = 0; cell < labels.size(); ++cell) {
    if (cell % width > 0) join(cell - 1, cell);
    if (cell >= width) join(cell - width, cell);
  }
  return areas;
}

}  // namespace cluesmith
