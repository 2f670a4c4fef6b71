#include "core/areas/clipping.hpp"

#include <polyclipping/clipper.hpp>

#include <algorithm>
#include <cmath>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

ClipperLib::Path to_clipper(const StepRing& ring) {
    ClipperLib::Path path;
    path.reserve(ring.size());
    for (const StepPoint point : ring) path.emplace_back(point.x, point.y);
    return path;
}

StepRing from_clipper(const ClipperLib::Path& path) {
    StepRing ring;
    ring.reserve(path.size());
    for (const ClipperLib::IntPoint& point : path) ring.push_back({point.X, point.Y});
    return ring;
}

StepArea from_clipper(const ClipperLib::Paths& paths) {
    StepArea area;
    area.reserve(paths.size());
    for (const ClipperLib::Path& path : paths) area.push_back(from_clipper(path));
    return area;
}

template <class Result>
void run_clipper(const StepArea& first, ClipperLib::ClipType how, const StepArea& second, FillRule rule,
                 Result& result) {
    stop_if_asked();
    ClipperLib::Clipper clipper;
    for (const StepRing& ring : first) clipper.AddPath(to_clipper(ring), ClipperLib::ptSubject, true);
    for (const StepRing& ring : second) clipper.AddPath(to_clipper(ring), ClipperLib::ptClip, true);
    const auto fill = rule == FillRule::non_zero ? ClipperLib::pftNonZero : ClipperLib::pftEvenOdd;
    clipper.Execute(how, result, fill, fill);
}

}  // namespace

StepRing to_steps(std::span<const Vec2> points, double steps_in_a_unit) {
    StepRing ring;
    ring.reserve(points.size());
    for (const Vec2 point : points)
        ring.push_back({std::llround(point.x * steps_in_a_unit), std::llround(point.y * steps_in_a_unit)});
    return ring;
}

std::vector<Vec2> to_units(const StepRing& ring, double steps_in_a_unit) {
    std::vector<Vec2> points;
    points.reserve(ring.size());
    for (const StepPoint point : ring)
        points.push_back(Vec2{static_cast<double>(point.x), static_cast<double>(point.y)} / steps_in_a_unit);
    return points;
}

StepRing clockwise(StepRing ring) {
    if (!ClipperLib::Orientation(to_clipper(ring))) std::ranges::reverse(ring);
    return ring;
}

StepArea intersection_of(const StepArea& one, const StepArea& other, FillRule rule) {
    ClipperLib::Paths paths;
    run_clipper(one, ClipperLib::ctIntersection, other, rule, paths);
    return from_clipper(paths);
}

StepArea difference_of(const StepArea& area, const StepArea& cut) {
    ClipperLib::Paths paths;
    run_clipper(area, ClipperLib::ctDifference, cut, FillRule::non_zero, paths);
    return from_clipper(paths);
}

std::vector<StepArea> pieces_of_difference(const StepArea& area, const StepArea& cut) {
    ClipperLib::PolyTree tree;
    run_clipper(area, ClipperLib::ctDifference, cut, FillRule::non_zero, tree);
    std::vector<StepArea> pieces;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (node->IsHole()) continue;
        StepArea& piece = pieces.emplace_back();
        piece.push_back(from_clipper(node->Contour));
        for (const ClipperLib::PolyNode* hole : node->Childs) piece.push_back(from_clipper(hole->Contour));
    }
    return pieces;
}

StepArea area_around(const StepRing& line, double radius, double sag, double least_detail) {
    ClipperLib::ClipperOffset offset;
    offset.ArcTolerance = sag;
    offset.AddPath(to_clipper(line), ClipperLib::jtRound, ClipperLib::etOpenRound);
    ClipperLib::Paths paths;
    offset.Execute(paths, radius);
    ClipperLib::CleanPolygons(paths, least_detail);
    return from_clipper(paths);
}

}  // namespace moonbeam
