#pragma once

#include "core/draw/display_list.hpp"
#include "core/draw/view.hpp"

namespace moonbeam {

/// How far a player has zoomed in on a level, and where.
struct Magnifier {
    double power = 1;
    Vec2 shift;  ///< From the level's middle, in level units.
};

/// How a level lies in its part of the window. On an upright phone it may lie on its side, with its top to
/// the right.
struct BoardFrame {
    Bounds area;  ///< In the window's pixels.
    bool is_sideways = false;
    View view;  ///< Of the picture before it is turned and put in `area`.

    /// `tray` is the room in points to keep below the level.
    static BoardFrame of(const Bounds& area, double scale, Vec2 level_size, double tray, bool is_sideways,
                         const Magnifier& magnifier);

    Vec2 to_level(Vec2 pixel) const;
    Vec2 to_pixel(Vec2 point) const { return placed(view.to_pixels(point)); }
    /// Moves a picture that was drawn through `view` to its place in the window.
    void place(DisplayList& list) const;

private:
    Vec2 placed(Vec2 in_view) const;
};

}  // namespace moonbeam
