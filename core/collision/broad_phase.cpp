#include "core/collision/broad_phase.hpp"

namespace moonbeam {

void BroadPhase::reset(std::span<const Bounds> boxes) {
    double total = 0;
    for (const Bounds& box : boxes) total += box.size().x + box.size().y;
    // Twice the mean side: most boxes then lie in one to four cells.
    cells_per_unit_ = total > 0 ? static_cast<double>(boxes.size()) / total : 1;
    std::uint32_t side = 2;
    while (std::size_t{side} * side < boxes.size()) side *= 2;
    mask_ = side - 1;
    heads_.assign(std::size_t{side} * side, 0);
    boxes_.clear();
    listings_.resize(1);
}

}  // namespace moonbeam
