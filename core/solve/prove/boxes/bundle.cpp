#include "core/solve/prove/boxes/bundle.hpp"

#include "core/system/per_thread.hpp"

namespace moonbeam {
namespace {

// Appends the side of the hull that runs from the first point to the last, moved by `shift`.
template <class Iterator>
void add_hull_side(Iterator first, Iterator last, Vec2 shift, std::vector<Vec2>& hull) {
    const std::size_t start = hull.size();
    for (; first != last; ++first) {
        while (hull.size() >= start + 2 &&
               cross(hull.back() - hull[hull.size() - 2], *first - hull[hull.size() - 2]) <= 0)
            hull.pop_back();
        hull.push_back(*first);
    }
    for (std::size_t i = start; i < hull.size(); ++i) hull[i] = hull[i] + shift;
}

}  // namespace

Bundle Bundle::round(std::span<Vec2> lines, double margin) {
    // This leaves room for the corners that cuts add.
    constexpr std::size_t most_kept = 10;
    auto& hull = per_thread<std::vector<Vec2>, struct KeptHull>();
    hull.clear();
    std::ranges::sort(lines, [](Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
    add_hull_side(lines.begin(), lines.end(), {0, -margin}, hull);
    add_hull_side(lines.rbegin(), lines.rend(), {0, margin}, hull);
    Bundle bundle;
    if (hull.size() <= most_kept) {
        for (const Vec2 corner : hull) bundle.add(corner);
        return bundle;
    }
    // Otherwise the box round it will do, cut along those sides of the hull that span the most slopes.
    const Bounds box = bounds_of(hull);
    for (const Vec2 corner : box.corners()) bundle.add(corner);
    for (std::size_t i = 0; i < hull.size(); ++i) {
        constexpr double least_share = 0.2;
        const Vec2 side = hull[(i + 1) % hull.size()] - hull[i];
        if (std::abs(side.x) <= least_share * box.size().x) continue;
        const Vec2 inwards = Vec2{-side.y, side.x} / std::abs(side.x);
        double least = infinity;
        for (const Vec2 corner : hull) least = std::min(least, dot(corner, inwards));
        bundle = bundle.where(inwards, least);
    }
    return bundle;
}

Bundle Bundle::where(Vec2 weights, double least) const {
    Bundle kept;
    if (empty()) return kept;
    Vec2 last = corners_[count_ - 1];
    double last_excess = dot(last, weights) - least;
    for (const Vec2 corner : corners()) {
        if (kept.count_ + 2 > most_corners) return *this;
        const double excess = dot(corner, weights) - least;
        if ((excess < 0) != (last_excess < 0))
            kept.add(lerp(last, corner, last_excess / (last_excess - excess)));
        if (excess >= 0) kept.add(corner);
        last = corner;
        last_excess = excess;
    }
    return kept;
}

}  // namespace moonbeam
