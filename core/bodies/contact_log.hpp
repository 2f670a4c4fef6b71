#pragma once

#include "core/bodies/bodies.hpp"

namespace moonbeam {

/// Which things were pressing on each other in a tick, so that a log can name each contact once.
class LastingTouches {
public:
    explicit LastingTouches(std::span<const Touch> touches);

    /// Of the next tick's touches, those between things that were not pressing on each other before.
    std::vector<Touch> news_among(const Bodies& bodies) const;

private:
    using Partners = std::pair<std::optional<ObjectIndex>, std::optional<ObjectIndex>>;
    static Partners partners_of(const Touch& touch);

    std::vector<Partners> partners_;  ///< Sorted.
};

/// "hit", "overlap" or "rest".
std::string_view name_of(Touch::Sort sort);

/// "ball1 hits wall2 at (40, 90) with speed 310, normal (0, -1)"
std::string touch_text(const Touch& touch, const Level& level);

}  // namespace moonbeam
