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

Camera Camera::at_origin() {
    Camera camera;
    camera.view = {.size = {800, 600}, .centre = {}};
    camera.extent_ = 1;
    return camera;
}

void Camera::resize(Vec2 size, double ui_scale) {
    view.size = size;
    view.ui_scale = ui_scale;
    if (shown_ && !is_steered) show(*shown_);
}

void Camera::show(const Bounds& area) {
    const Bounds shown = area.empty() ? Bounds{{-1, -1}, {1, 1}} : area;
    const double largest = std::max({-shown.min.x, -shown.min.y, shown.max.x, shown.max.y});
    shown_ = shown;
    is_steered = false;
    view.centre = shown.centre();
    extent_ = largest == 0 ? 1 : largest;
    const Vec2 size = shown.size() == Vec2{} ? Vec2{*extent_, *extent_} : shown.size();
    set_zoom(share_of_the_picture / std::max(size.x / view.size.x, size.y / view.size.y));
}

void Camera::close_in(Vec2 place, double size) {
    constexpr double points_shown = 110;
    look_at(place);
    set_zoom(size > 0 ? points_shown * view.ui_scale / size : infinity);
}

void Camera::pan(Vec2 pixels) {
    look_at(view.centre - to_screen(pixels) / view.zoom);
}

void Camera::look_at(Vec2 place) {
    is_steered = true;
    view.centre = place;
}

void Camera::zoom_at(Vec2 pixel, double factor) {
    const double old_zoom = view.zoom;
    set_zoom(old_zoom * factor);
    look_at(view.centre + to_screen(pixel - view.size / 2) * (1 / old_zoom - 1 / view.zoom));
}

void Camera::set_zoom(double zoom) {
    view.zoom =
        extent_ ? std::clamp(zoom, least_pixels_of_extent / *extent_,
                             pixels_for_the_last_bit / (std::numeric_limits<double>::epsilon() * *extent_))
                : View::clamped_zoom(zoom);
}

std::string Camera::place_text(Vec2 point) const {
    const auto number = [&](double value) {
        constexpr int most_digits = std::numeric_limits<double>::max_digits10;
        const double pixels = std::abs(value) * view.zoom;
        if (pixels < 0.5) return std::string("0");
        const double whole_digits = std::min(std::log10(std::abs(value)), 6.0);
        const double digits = std::ceil(std::max({1.0, std::log10(pixels), whole_digits}));
        return fmt::format("{:.{}g}", value, std::min(static_cast<int>(digits), most_digits));
    };
    return number(point.x) + ", " + number(point.y);
}

}  // namespace moonbeam::editor
