#include "core/draw/theme.hpp"
#include "core/light/aiming.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/tools/picking.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

// A run of clicks. The preview has the pointer as one more point; Enter, or a second click on the last
// point, ends the run without it.
class PointRun : public DragGesture {
public:
    void move(const Pointer& pointer) final {
        snap_ = snap_for(pointer);
        std::vector<Vec2> points = points_;
        if (!touches(points.back(), snap_.point)) points.push_back(snap_.point);
        canvas_.edited.preview_shown([&](Level& level) { build(level, points, false); });
    }

    Progress press(const Pointer& pointer) final {
        if (near(pointer.at, points_.back()) || touches(snap_.point, points_.back())) {
            return points_.size() > 1 ? confirm() : Progress::going;
        }
        points_.push_back(snap_.point);
        return ends_at(pointer) ? confirm() : Progress::going;
    }

    // Dragging out the first stretch works as well as clicking its two ends.
    Progress release(const Pointer& pointer) final {
        return points_.size() == 1 && follow(pointer.at) && !near(pointer.at, origin_) ? press(pointer)
                                                                                       : Progress::going;
    }

    Progress confirm() final {
        const std::size_t count = canvas_.edited.document().committed().objects.size();
        canvas_.edited.preview_shown([&](Level& level) { build(level, points_, true); });
        for (const std::size_t added : index_range(count, canvas_.level().objects.size())) {
            objection_ = shape_fault(canvas_.level().objects[added]);
            if (objection_) return Progress::going;
        }
        canvas_.edited.commit(label_);
        canvas_.edited.select(index_range(count, canvas_.level().objects.size()));
        return Progress::done;
    }

    Progress take_back() final {
        objection_.reset();
        points_.pop_back();
        if (points_.empty()) return Progress::done;
        move({snap_.point, {}});
        return Progress::going;
    }

    void draw(Sketch& sketch) const final {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            sketch.dashed(points_[i], i + 1 < points_.size() ? points_[i + 1] : snap_.point, theme::accent,
                          sketch.points(1));
            sketch.disc(points_[i], sketch.points(3.5), theme::accent);
        }
        draw_snap(sketch, snap_);
    }

    std::optional<Segment> measured() const final { return Segment{points_.back(), snap_.point}; }

protected:
    PointRun(Canvas& canvas, const Settings& settings, const Pointer& pointer, std::string label)
        : DragGesture(canvas, pointer),
          snapper_(canvas, settings, {}),
          snap_(snapper_.point(pointer.at, pointer.keys)),
          points_{snap_.point},
          label_(std::move(label)) {}

    virtual Snap snap_for(const Pointer& pointer) const = 0;
    /// Whether the point just clicked is the last.
    virtual bool ends_at(const Pointer& pointer) const = 0;
    virtual void build(Level& level, std::span<const Vec2> points, bool finished) = 0;

    bool near(Vec2 a, Vec2 b) const { return distance(a, b) <= canvas_.camera.view.points(pick_radius); }

    /// The id for the nth object that this run adds, the same in every preview.
    const std::string& id_for(const Kind& kind, std::size_t nth) {
        std::vector<std::string>& made = ids_[kind.index()];
        while (made.size() <= nth) made.push_back(id_maker_.make(name_of(kind)));
        return made[nth];
    }

    Snapper snapper_;
    Snap snap_;
    std::vector<Vec2> points_;
    std::optional<std::string> objection_;  ///< Why the run could not be finished.

private:
    std::string label_;
    IdMaker id_maker_{canvas_.level().objects};
    std::array<std::vector<std::string>, std::variant_size_v<Kind>> ids_;
};

class DrawPath final : public PointRun {
public:
    DrawPath(Canvas& canvas, const Settings& settings, const Brush& brush, const Pointer& pointer)
        : PointRun(canvas, settings, pointer, "Draw " + std::string(name_of(brush.stamp().kind))),
          stamp_(brush.stamp()),
          polygon_(brush.mode() == DrawMode::polygon) {}

    std::string hint() const override {
        if (objection_)
            return "Not finished: " + *objection_ + " · Backspace: take a point back · Esc: cancel";
        return "Click to add a point · Enter or double-click: finish · Backspace: take one back · Esc: "
               "cancel";
    }

private:
    Snap snap_for(const Pointer& pointer) const override {
        if (points_.size() > 2 && near(pointer.at, points_.front())) return {points_.front(), Snap::To::end};
        return snapper_.line_end(points_.back(), pointer.at, pointer.keys);
    }

    bool ends_at(const Pointer& /*pointer*/) const override {
        return points_.size() > 3 && points_.back() == points_.front();
    }

    void build(Level& level, std::span<const Vec2> points, bool /*finished*/) override {
        if (points.size() < 2) return;
        // A chain that comes back to its start stays open, so that it can be a room with pieces inside.
        if (polygon_ && points.size() > 3 && points.back() == points.front())
            points = points.first(points.size() - 1);
        Object object = stamp_;
        object.id = id_for(object.kind, 0);
        object.layer = canvas_.edited.active_layer();
        span_path(object, {{points.begin(), points.end()}, polygon_ && points.size() > 2});
        level.objects.add(std::move(object));
    }

    Object stamp_;
    bool polygon_;
};

// The designer clicks where the light should go, and each bend gets a mirror.
class DrawRoute final : public PointRun {
public:
    DrawRoute(Canvas& canvas, const Settings& settings, const Pointer& pointer)
        : PointRun(canvas, settings, pointer, "Draw route") {
        const Level& level = snapper_.surroundings().level;
        const Indices under = objects_at(level, pointer.at, canvas.camera.view);
        if (!under.empty() && level.objects[under.front()].is<Light>()) {
            light_ = under.front();
            points_ = {level.objects[*light_].position};
        } else if (snap_.to == Snap::To::beam && snap_.guide) {
            incoming_ = snap_.guide->b - snap_.guide->a;
        }
        move(pointer);
    }

    std::string hint() const override {
        return "Click each bend · Click a house, or press Enter to end at a new one · Backspace: take one "
               "back · Esc: cancel";
    }

private:
    bool is_on_house(Vec2 point) const {
        const LitLevel& lit = snapper_.surroundings();
        return std::ranges::any_of(lit.scene.houses(), [&](ObjectIndex i) {
            return is_under(lit.level.objects[i], point, canvas_.camera.view);
        });
    }

    Snap snap_for(const Pointer& pointer) const override {
        return snapper_.target(points_.back(), pointer.at, pointer.keys);
    }
    bool ends_at(const Pointer& /*pointer*/) const override { return is_on_house(points_.back()); }

    void build(Level& level, std::span<const Vec2> points, bool finished) override {
        if (finished && points.size() < 2) return;
        const auto add = [&](Object object, Vec2 position, std::size_t nth) {
            object.id = id_for(object.kind, nth);
            object.position = position;
            object.layer = canvas_.edited.active_layer();
            if (level.cell > 0) {
                const double angle = object.angle;
                fit_to_cell(object, level.cell);
                object.angle = angle;
            }
            level.objects.add(std::move(object));
        };
        if (!light_ && !incoming_) add({}, points.front(), 0);
        if (points.size() < 2) return;
        if (!incoming_) {
            level.objects.edit(light_.value_or(level.objects.size() - 1),
                               [&](Object& light) { light.angle = tidy(heading_of(points[1] - points[0])); });
        }
        std::size_t mirrors = 0;
        for (std::size_t i = incoming_ ? 0 : 1; i + 1 < points.size(); ++i) {
            const Vec2 incoming = normalized(i == 0 ? incoming_.value_or(Vec2{}) : points[i] - points[i - 1]);
            const Vec2 outgoing = normalized(points[i + 1] - points[i]);
            if (!touches(incoming, outgoing))
                add(make_turnable_mirror({}, mirror_angle_between(incoming, outgoing)), points[i], mirrors++);
        }
        if (finished && !is_on_house(points.back())) add(Brush(Tool::house).stamp(), points.back(), 0);
    }

    std::optional<std::size_t> light_;
    std::optional<Vec2> incoming_;  ///< Set when the route branches off a beam.
};

}  // namespace

GesturePointer start_drawing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer) {
    return std::make_unique<DrawPath>(canvas, settings, brush, pointer);
}

GesturePointer start_route(Canvas& canvas, const Settings& settings, const Pointer& pointer) {
    return std::make_unique<DrawRoute>(canvas, settings, pointer);
}

}  // namespace moonbeam::editor
