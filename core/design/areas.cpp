#include "core/design/areas.hpp"

#include "core/geometry/slits.hpp"

namespace moonbeam {
namespace {

// Anything smaller is a crumb or a pinhole that nobody meant.
bool is_crumb(const Path& path) {
    constexpr double least_area = 1 * steps_per_unit * steps_per_unit;
    return std::abs(ClipperLib::Area(path)) < least_area;
}

bool is_hole(const Path& path) {
    return !ClipperLib::Orientation(path);
}

// The heights at which the upright line at `x` crosses a path.
std::vector<double> crossings_of(const Path& path, double x) {
    const Outline outline{points_of(path), true};
    std::vector<double> heights;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const auto [a, b] = outline.edge(i);
        if ((a.x <= x) != (b.x <= x)) heights.push_back(lerp(a, b, (x - a.x) / (b.x - a.x)).y);
    }
    return heights;
}

// From the hole's floor down through the ground, where light is least likely to come. `across` is the share
// of the hole's width at which it lies.
Path slit_from(const Path& hole, const Paths& area, double across) {
    constexpr double overshoot = 0.2;
    const Bounds bounds = bounds_of(points_of(hole));
    const double x = std::round(lerp(bounds.min, bounds.max, across).x * steps_per_unit) / steps_per_unit;
    const std::vector<double> own = crossings_of(hole, x);
    if (own.empty()) return {};
    const double top = std::ranges::max(own);
    double bottom = infinity;
    for (const Path& path : area) {
        for (const double height : crossings_of(path, x)) {
            if (height > top) bottom = std::min(bottom, height);
        }
    }
    if (std::isinf(bottom)) return {};
    const std::array side{Vec2{x, top - overshoot}, Vec2{x + slit_bend, (top + bottom) / 2},
                          Vec2{x, bottom + overshoot}};
    const Vec2 width{slit_width, 0};
    return path_of(std::array{side[0], side[1], side[2], side[2] + width, side[1] + width, side[0] + width});
}

}  // namespace

Path path_of(std::span<const Vec2> points) {
    Path path;
    path.reserve(points.size());
    for (const Vec2 point : points)
        path.emplace_back(std::llround(point.x * steps_per_unit), std::llround(point.y * steps_per_unit));
    return path;
}

std::vector<Vec2> points_of(const Path& path) {
    std::vector<Vec2> points;
    points.reserve(path.size());
    for (const ClipperLib::IntPoint& point : path)
        points.push_back(Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} / steps_per_unit);
    return points;
}

Paths combined(const Paths& subject, const Paths& other, ClipperLib::ClipType how) {
    ClipperLib::Clipper clipper(ClipperLib::ioStrictlySimple);
    clipper.AddPaths(subject, ClipperLib::ptSubject, true);
    clipper.AddPaths(other, ClipperLib::ptClip, true);
    Paths result;
    clipper.Execute(how, result, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    return result;
}

Paths inside_of(Outline outline) {
    const std::size_t count = outline.points.size();
    for (const auto& [one, other] : slit_edges(outline)) {
        outline.points[other] = outline.points[(one + 1) % count];
        outline.points[(other + 1) % count] = outline.points[one];
    }
    Paths area = combined({path_of(outline.points)}, {}, ClipperLib::ctUnion);
    ClipperLib::CleanPolygons(area);
    return area;
}

std::vector<std::vector<Vec2>> polygons_of(Paths area) {
    ClipperLib::CleanPolygons(area);
    std::erase_if(area, is_crumb);
    // A slit that meets a very steep side may fail to open its hole, and the next round tries elsewhere.
    for (const double across : {0.47, 0.31, 0.69, 0.17, 0.83}) {
        Paths slits;
        for (const Path& path : area) {
            if (is_hole(path)) slits.push_back(slit_from(path, area, across));
        }
        if (!slits.empty()) area = combined(area, slits, ClipperLib::ctDifference);
    }
    std::vector<std::vector<Vec2>> polygons;
    for (const Path& path : area) {
        if (!is_hole(path) && !is_crumb(path)) polygons.push_back(points_of(path));
    }
    return polygons;
}

}  // namespace moonbeam
