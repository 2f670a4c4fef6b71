#pragma once

#include "core/draw/sketch.hpp"
#include "core/play/session/input.hpp"
#include "editor/level/tools/canvas.hpp"
#include "editor/shell/settings.hpp"

namespace moonbeam::editor {

struct Snap {
    enum class To : std::uint8_t { nothing, grid, angle, beam, end, centre };

    Vec2 point;
    To to = To::nothing;
    std::optional<Segment> guide;  ///< The leg of the beam, or the line at the snapped angle.
};

/// Pulls points and angles onto what is near them. Ctrl inverts whether it does.
class Snapper {
public:
    /// Snaps to the canvas's level as it is shown now, for as long as that does not change.
    Snapper(const Canvas& canvas, const Settings& settings);
    /// Snaps to a copy without the objects being changed, and to the light as it would run without them.
    Snapper(const Canvas& canvas, const Settings& settings, const Indices& left_out);

    Snap point(Vec2 wanted, Modifiers keys) const;
    /// The far end of a line from `from`. Shift holds the line to multiples of 15 degrees.
    Snap line_end(Vec2 from, Vec2 wanted, Modifiers keys) const;
    /// Where a beam from `from` should go. The middle of a house catches anything over the house.
    Snap target(Vec2 from, Vec2 wanted, Modifiers keys) const;
    /// The corner of a box that lies opposite `from`. Where snapping would flatten the box, it stays as thin
    /// as it was dragged.
    Vec2 box_corner(Vec2 from, Vec2 snapped, Vec2 dragged) const;
    /// With no snapping, to the decimal that a pixel can tell apart, which keeps files readable.
    Vec2 rounded(Vec2 point) const;
    /// Only ends and centres.
    std::optional<Snap> landmark(Vec2 wanted, Modifiers keys) const;
    double angle(double wanted, Modifiers keys) const;

    /// On a board, points go to the middles of cells, and angles to eighths of a turn.
    bool keeps_to_cells(Modifiers keys) const { return lit_->level.cell > 0 && active(keys); }

    const LitLevel& surroundings() const { return *lit_; }

private:
    bool active(Modifiers keys) const { return settings_.snap != keys.ctrl; }
    std::optional<Snap> on_beam(Vec2 wanted) const;
    Vec2 on_grid(Vec2 point) const;

    const Settings& settings_;
    const View& view_;
    std::unique_ptr<LitLevel> own_;
    const LitLevel* lit_;
};

void draw_snap(Sketch& sketch, const Snap& snap);

}  // namespace moonbeam::editor
