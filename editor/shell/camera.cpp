#include "editor/shell/camera.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {
namespace {

/// The share of the picture that an area is given.
constexpr double share_of_the_picture = 0.82;
/// At the closest zoom, neighbouring doubles are this many pixels apart.
constexpr double pixels_for_the_last_bit = 32;
/// At the furthest zoom, what was shown is this many pixels from the origin.
constexpr double least_pixels_of_extent = 1e-3;

}  // namespace

void ShapeCamera::resize(Vec2 size, double ui_scale) {
    size_ = size;
    ui_scale_ = ui_scale;
    if (shown_) show(*shown_);
}

void ShapeCamera::show(const Bounds& area) {
    const Bounds shown = area.empty() ? Bounds{{-1, -1}, {1, 1}} : area;
    shown_ = shown;
    centre_ = shown.centre();
    extent_ = std::max({-shown.min.x, -shown.min.y, shown.max.x, shown.max.y});
    if (extent_ == 0) extent_ = 1;
    const Vec2 size = shown.size() == Vec2{} ? Vec2{extent_, extent_} : shown.size();
    set_zoom(share_of_the_picture / std::max(size.x / size_.x, size.y / size_.y));
}

void ShapeCamera::close_in(Vec2 place, double size) {
    constexpr double points_shown = 110;
    shown_.reset();
    centre_ = place;
    set_zoom(size > 0 ? points_shown * ui_scale_ / size : infinity);
}

void ShapeCamera::pan(Vec2 pixels) {
    shown_.reset();
    centre_ = centre_ - to_screen(pixels) / zoom_;
}

void ShapeCamera::zoom_at(Vec2 pixel, double factor) {
    shown_.reset();
    const Vec2 from_centre = to_screen(pixel - size_ / 2);
    const double old_zoom = zoom_;
    set_zoom(zoom_ * factor);
    centre_ = centre_ + from_centre * (1 / old_zoom - 1 / zoom_);
}

void ShapeCamera::set_zoom(double zoom) {
    zoom_ = std::clamp(zoom, least_pixels_of_extent / extent_,
                       pixels_for_the_last_bit / (std::numeric_limits<double>::epsilon() * extent_));
}

std::string ShapeCamera::place_text(Vec2 point) const {
    const auto number = [&](double value) {
        constexpr int most_digits = std::numeric_limits<double>::max_digits10;
        const double pixels = std::abs(value) * zoom_;
        if (pixels < 0.5) return std::string("0");
        const double whole_digits = std::min(std::log10(std::abs(value)), 6.0);
        const double digits = std::ceil(std::max({1.0, std::log10(pixels), whole_digits}));
        return fmt::format("{:.{}g}", value, std::min(static_cast<int>(digits), most_digits));
    };
    return number(point.x) + ", " + number(point.y);
}

}  // namespace moonbeam::editor
