#include "core/draw/detail_filter.hpp"

#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_in_full = 2000;
constexpr std::size_t most_plain_lines = 20'000;

}  // namespace

double rough_reach(const Object& object) {
    return std::visit(Overloaded{[](const PointShape&) { return 0.0; },
                                 [](const SegmentShape& segment) { return segment.length / 2; },
                                 [](const BoxShape& box) { return length(box.size) / 2; },
                                 [](const CircleShape& circle) { return circle.radius; },
                                 [](const PathShape& path) {
                                     double most = 0;
                                     for (const Vec2 point : path.points)
                                         most = std::max(most, dot(point, point));
                                     return std::sqrt(most);
                                 }},
                      object.shape);
}

DetailFilter::DetailFilter(Sketch& sketch, std::size_t objects)
    : sketch_(sketch),
      crowded_(objects > most_in_full),
      visible_(sketch.view().visible()),
      speck_(sketch.points(2)) {
    if (!crowded_) return;
    columns_ = static_cast<std::size_t>(visible_.size().x / speck_) + 1;
    rows_ = static_cast<std::size_t>(visible_.size().y / speck_) + 1;
    specks_.resize(columns_ * rows_, Rgba{0, 0, 0, 0});
}

bool DetailFilter::take(const Object& object, Rgba color) {
    if (!crowded_) return false;
    const double reach = rough_reach(object);
    if (!visible_.grown(3 * reach + 50 * speck_).contains(object.position))
        return object.player.rail.empty() && !object.looks_like<Note>();
    // A picture costs no more than an outline.
    if (object.has_picture() && reach > 4 * speck_) return false;
    const bool tiny = has_shape(object.kind) && reach < 1.5 * speck_;
    if (!tiny && (reach > 4 * speck_ || !has_shape(object.kind)) && ++in_full_ <= most_in_full) return false;
    if (!tiny && has_shape(object.kind) && as_lines_ < most_plain_lines) {
        trace_outline(object, outline_);
        outline_.arc.reset();
        as_lines_ += outline_.edge_count();
        sketch_.stroke(outline_, color, sketch_.points(1));
    } else if (visible_.contains(object.position)) {
        const Vec2 place = (object.position - visible_.min) / speck_;
        specks_[static_cast<std::size_t>(place.y) * columns_ + static_cast<std::size_t>(place.x)] = color;
    }
    return true;
}

void DetailFilter::finish() {
    for (std::size_t row = 0; row < rows_; ++row) {
        const std::span<const Rgba> line = std::span(specks_).subspan(row * columns_, columns_);
        for (std::size_t first = 0, end = 0; first < columns_; first = end) {
            while (end < columns_ && line[end] == line[first]) ++end;
            const auto corner = [&](std::size_t column, std::size_t down) {
                return visible_.min + Vec2{static_cast<double>(column), static_cast<double>(down)} * speck_;
            };
            if (line[first].alpha != 0)
                sketch_.fill(Bounds{corner(first, row), corner(end, row + 1)}, line[first].faded(0.35));
        }
    }
}

}  // namespace moonbeam
