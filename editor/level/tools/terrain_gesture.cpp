#include "core/draw/theme.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/terrain.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

// A level that is no board is painted in the squares of the editor's grid.
struct Cells {
    double width = 0;
    Vec2 shift;

    Vec2 centre_at(Vec2 point) const { return cell_centre(point - shift, width) + shift; }
};

Cells cells_of(const Level& level, const Settings& settings) {
    if (level.cell > 0) return {level.cell, {}};
    return {settings.grid_size, Vec2{settings.grid_size, settings.grid_size} / 2};
}

class PaintGround final : public Gesture {
public:
    PaintGround(Canvas& canvas, const Settings& settings, const Brush& brush, const Pointer& pointer)
        : canvas_(canvas),
          settings_(settings),
          brush_(brush),
          cells_(cells_of(canvas.level(), settings)),
          erases_(brush.erases != pointer.keys.shift),
          start_(pointer.at),
          pointer_(pointer) {
        add(pointer.at);
        show();
    }

    void move(const Pointer& pointer) override {
        const Vec2 from = std::exchange(pointer_, pointer).at;
        const std::size_t before = points_.size();
        // A quick stroke must not jump over a cell.
        constexpr double most_steps = 1000;
        const double steps =
            paints_cells() ? std::min(most_steps, std::ceil(distance(from, pointer.at) / cells_.width * 2))
                           : 1;
        for (int step = 1; step <= steps; ++step) add(lerp(from, pointer.at, step / steps));
        if (points_.size() != before) show();
    }

    Progress release(const Pointer& pointer) override {
        if (!paints_cells()) points_.push_back(pointer.at);
        show();
        canvas_.edited.commit(erases_ ? "Erase ground" : "Paint ground");
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        draw_ground_brush(sketch, canvas_, settings_, brush_,
                          {pointer_.at, {.shift = erases_ != brush_.erases}});
    }
    std::optional<Segment> measured() const override { return Segment{start_, pointer_.at}; }
    std::string hint() const override {
        return erases_ ? "Drag to erase ground · Esc: cancel" : "Drag to paint ground · Esc: cancel";
    }

private:
    bool paints_cells() const { return brush_.tool == Tool::cells; }

    void add(Vec2 point) {
        if (paints_cells()) {
            if (std::ranges::count(points_, cells_.centre_at(point)) == 0)
                points_.push_back(cells_.centre_at(point));
        } else if (points_.empty() || distance(points_.back(), point) > brush_.radius / 3) {
            points_.push_back(point);
        }
    }

    void show() {
        const Area area =
            paints_cells() ? cell_area(points_, cells_.width) : stroke_area(points_, brush_.radius);
        canvas_.edited.preview([&](Level& level) {
            if (erases_) return erase_ground(level, area);
            paint_ground(level, area, canvas_.edited.active_layer());
        });
    }

    Canvas& canvas_;
    const Settings& settings_;
    Brush brush_;
    Cells cells_;
    bool erases_;
    Vec2 start_;
    Pointer pointer_;
    std::vector<Vec2> points_;
};

}  // namespace

GesturePointer start_painting(Canvas& canvas, const Settings& settings, const Brush& brush,
                              const Pointer& pointer) {
    return std::make_unique<PaintGround>(canvas, settings, brush, pointer);
}

void draw_ground_brush(Sketch& sketch, const Canvas& canvas, const Settings& settings, const Brush& brush,
                       const Pointer& pointer) {
    const Rgba color = brush.erases != pointer.keys.shift ? theme::error : theme::text;
    if (brush.tool != Tool::cells) return sketch.ring(pointer.at, brush.radius, color, sketch.points(1.4));
    const Cells cells = cells_of(canvas.level(), settings);
    const Vec2 centre = cells.centre_at(pointer.at);
    sketch.stroke(Bounds{centre, centre}.grown(cells.width / 2), color, sketch.points(1.4));
}

}  // namespace moonbeam::editor
