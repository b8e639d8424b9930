#include "kernels/image/components.h"

#include <algorithm>
#include <vector>

namespace nd::kernels {

std::int32_t labelComponents(std::span<std::int32_t> items, std::span<const std::int32_t> distances) {
  // A forest of provisional labels, in which a parent is never greater than its child.
  std::vector<std::int32_t> parents = {0};
  const auto rootOf = [&](std::int32_t label) {
    while (parents[label] != label) label = parents[label] = parents[parents[label]];
    return label;
  };
  for (std::int32_t& item : items) {
    if (item == 0) continue;
    std::int32_t label = 0;
    for (const std::int32_t distance : distances) {
      const std::int32_t neighbour = *(&item - distance);
      if (neighbour == 0 || neighbour == label) continue;
      const std::int32_t root = rootOf(neighbour);
      const std::int32_t other = label == 0 ? root : label;
      label = parents[std::max(root, other)] = std::min(root, other);
    }
    item = label != 0 ? label : parents.emplace_back(static_cast<std::int32_t>(parents.size()));
  }

  std::int32_t count = 0;
  for (std::int32_t label = 1; label < std::ssize(parents); ++label)
    parents[label] = parents[label] == label ? ++count : parents[parents[label]];
  for (std::int32_t& item : items) item = parents[item];
  return count;
}

}  // namespace nd::kernels
