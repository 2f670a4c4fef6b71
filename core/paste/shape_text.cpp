#include "core/paste/shape_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/paste/paste_doubts.hpp"

namespace moonbeam {

tl::expected<PastedShape, FileError> parse_shape(const std::string& text) {
    const auto refuse = [](std::string cause) { return tl::make_unexpected(FileError{std::move(cause)}); };
    if (text.size() > max_shape_text_bytes)
        return refuse(fmt::format("longer than the limit of {} characters", max_shape_text_bytes));
    const auto shapes = pasted::read_without_asking(text);
    if (!shapes) return tl::make_unexpected(shapes.error());
    if (shapes->size() > 1) return refuse("there is more than one shape");
    const auto& [geometry, transform] = shapes->front();
    if (geometry.chain) return refuse("an open chain is neither a polygon nor a circle");
    if (geometry.radius > 0 && geometry.points.size() > 1) return refuse("a circle needs one centre");

    PastedShape shape;
    for (const Vec2 point : geometry.points) shape.points.push_back(transform.apply(point));
    if (shape.points.size() == 1) shape.radius = geometry.radius;
    // Within these, no product of two coordinates overflows or underflows.
    constexpr double smallest = 1e-100;
    constexpr double largest = 1e100;
    const auto in_range = [](double value) {
        return value == 0 || (std::abs(value) >= smallest && std::abs(value) <= largest);
    };
    if (!in_range(geometry.radius) || !std::ranges::all_of(shape.points, [&](Vec2 point) {
            return in_range(point.x) && in_range(point.y);
        }))
        return refuse("each number must be 0, or from 1e-100 to 1e100 in size");
    return shape;
}

}  // namespace moonbeam
