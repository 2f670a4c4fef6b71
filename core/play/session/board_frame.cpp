#include "core/play/session/board_frame.hpp"

namespace moonbeam {

BoardFrame BoardFrame::of(const Bounds& area, double scale, Vec2 level_size, double tray, bool is_sideways,
                          const Magnifier& magnifier) {
    constexpr double margin = 2;
    const Vec2 size = is_sideways ? Vec2{area.size().y, area.size().x} : area.size();
    View view{.size = {std::max(1.0, size.x), std::max(1.0, size.y - tray * scale)}, .ui_scale = scale};
    view.fit({{}, level_size}, margin);
    view.zoom *= magnifier.power;
    view.size.y += tray * scale;
    view.centre = view.centre + magnifier.shift + Vec2{0, view.points(tray / 2)};
    return {area, is_sideways, view};
}

Vec2 BoardFrame::placed(Vec2 in_view) const {
    return is_sideways ? Vec2{area.max.x - in_view.y, area.min.y + in_view.x} : area.min + in_view;
}

Vec2 BoardFrame::to_level(Vec2 pixel) const {
    return view.to_level(is_sideways ? Vec2{pixel.y - area.min.y, area.max.x - pixel.x} : pixel - area.min);
}

void BoardFrame::place(DisplayList& list) const {
    for (Vec2& point : list.points) point = placed(point);
    for (PictureFill& fill : list.pictures) {
        const Vec2 origin = placed(fill.origin);
        fill.across = placed(fill.origin + fill.across) - origin;
        fill.down = placed(fill.origin + fill.down) - origin;
        fill.origin = origin;
    }
    if (!is_sideways) return;
    for (Command& command : list.commands) {
        command.sideways = true;
        const bool is_box = command.primitive == Primitive::gradient || command.primitive == Primitive::clip;
        if (is_box && command.point_count == 2)
            std::swap(list.points[command.first_point].x, list.points[command.first_point + 1].x);
    }
}

}  // namespace moonbeam
