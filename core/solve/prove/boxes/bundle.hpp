#pragma once

#include <array>
#include <vector>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

/// A convex set of lines y = offset + slope × x. Each line is the point (slope, offset), so the set is a
/// polygon, and the lines that pass on one side of a place are a half-plane. Where a bundle cannot be exact,
/// it holds too many lines, and never too few.
class Bundle {
public:
    /// The smallest one that holds `lines`, with each also moved up and down by `margin`. It sorts them.
    static Bundle round(std::span<Vec2> lines, double margin);

    bool empty() const { return count_ == 0; }
    std::span<const Vec2> corners() const { return std::span(corners_).first(count_); }

    /// The lines for which `dot(line, weights) >= least`.
    Bundle where(Vec2 weights, double least) const;
    /// Those whose y at `place.x` is at least `place.y`.
    Bundle over(Vec2 place) const { return where({place.x, 1}, place.y); }
    Bundle under(Vec2 place) const { return where({-place.x, -1}, -place.y); }

    /// The y of its lines at `x`.
    Interval heights_at(double x) const {
        Interval heights{infinity, -infinity};
        for (const Vec2 line : corners()) {
            heights.from = std::min(heights.from, line.y + line.x * x);
            heights.to = std::max(heights.to, line.y + line.x * x);
        }
        return heights;
    }

private:
    static constexpr std::size_t most_corners = 18;

    void add(Vec2 corner) { corners_[count_++] = corner; }

    std::array<Vec2, most_corners> corners_;
    std::size_t count_ = 0;
};

}  // namespace moonbeam
