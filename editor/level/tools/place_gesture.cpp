#include "core/draw/theme.hpp"
#include "core/light/aiming.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

// A drag of fewer points that snapping takes back to its start was a click that slipped.
constexpr double shortest_sizing_drag = 12;

// A click places the brush's stamp and a drag spans it. A mirror clicked onto a beam is then aimed.
class Place final : public DragGesture {
public:
    Place(Canvas& canvas, const Settings& settings, const Brush& brush, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          snapper_(canvas, settings, {}),
          first_(snapper_.point(pointer.at, pointer.keys)),
          object_(stamp_at(canvas, brush, first_)),
          snap_(first_) {
        object_.id = IdMaker(canvas.level().objects).make(name_of(object_.kind));
        show();
    }

    void move(const Pointer& pointer) override {
        if (!follow(pointer.at)) return;
        // On a board, a piece keeps the size of its cell.
        if (snapper_.keeps_to_cells(pointer.keys) && !beam_ && !object_.is<Light>()) return;
        const bool is_box = std::holds_alternative<BoxShape>(object_.shape);
        if (is_box) {
            snap_ = snapper_.point(pointer.at, pointer.keys);
        } else {
            snap_ = beam_ || object_.is<Light>() ? snapper_.target(first_.point, pointer.at, pointer.keys)
                                                 : snapper_.line_end(first_.point, pointer.at, pointer.keys);
        }
        const Vec2 dragged = pointer.at - origin_;
        if (touches(snap_.point, first_.point)) {
            if (beam_ || length(dragged) < canvas_.camera.view.points(shortest_sizing_drag)) return;
            snap_ = {first_.point + snapper_.rounded(dragged)};
        }
        const Vec2 reach = snap_.point - first_.point;
        if (beam_) {
            aim_mirror(object_, *beam_, snap_.point);
        } else if (object_.is<Light>()) {
            object_.angle = tidy(heading_of(reach));
        } else if (auto* circle = std::get_if<CircleShape>(&object_.shape)) {
            circle->radius = tidy(length(reach));
            if (circle->arc) object_.angle = tidy(heading_of(reach));
        } else if (object_.is<Note>()) {
            object_.position = snap_.point;
        } else if (is_box) {
            span_box(object_, first_.point, snapper_.box_corner(first_.point, snap_.point, dragged));
        } else {
            span_segment(object_, first_.point, snap_.point);
        }
        show();
    }

    Progress release(const Pointer& /*pointer*/) override {
        if (beam_ || dragging() || !can_be_aimed(object_) || first_.to != Snap::To::beam || !first_.guide)
            return confirm();
        beam_ = Ray{first_.guide->a, normalized(first_.guide->b - first_.guide->a)};
        return Progress::going;
    }

    Progress confirm() override {
        canvas_.edited.commit("Add " + std::string(name_of(object_.kind)));
        if (const auto index = canvas_.level().objects.index_of(object_.id)) canvas_.edited.select({*index});
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        draw_snap(sketch, snap_);
        if (beam_)
            sketch.label(first_.point - Vec2{0, sketch.points(56)}, "Now click where the beam goes",
                         theme::text);
    }
    std::optional<Segment> measured() const override { return Segment{first_.point, snap_.point}; }

    std::string hint() const override {
        if (beam_) return "Point where the beam should go, and click · Shift: steps of 15° · Esc: cancel";
        return object_.is<Light>()
                   ? "Drag to aim the light · Shift: steps of 15° · Esc: cancel"
                   : "Drag to size it, or release to place it · Ctrl: invert snapping · Esc: cancel";
    }

private:
    void show() {
        canvas_.edited.preview([&](Level& level) { level.objects.add(object_); });
    }

    Snapper snapper_;
    Snap first_;
    Object object_;
    Snap snap_;
    std::optional<Ray> beam_;
};

std::optional<Ray> beam_reaching(const Trace& trace, std::size_t index) {
    const auto leg = std::ranges::find_if(trace.legs, [&](const Leg& each) { return each.object == index; });
    return leg == trace.legs.end() ? std::nullopt : std::optional(Ray{leg->from, leg->direction});
}

class Aim final : public Gesture {
public:
    Aim(Canvas& canvas, const Settings& settings)
        : canvas_(canvas),
          index_(canvas.selected().front()),
          centre_(canvas.only_selected()->position),
          beam_(beam_reaching(canvas.shown().trace, index_)),
          snapper_(canvas, settings, {index_}) {}

    void move(const Pointer& pointer) override {
        snap_ = snapper_.target(centre_, pointer.at, pointer.keys);
        if (touches(snap_.point, centre_)) return;
        canvas_.edited.preview_shown([&](Level& level) {
            level.objects.edit(index_, [&](Object& object) {
                if (beam_) return aim_mirror(object, *beam_, snap_.point);
                object.angle = tidy(heading_of(snap_.point - centre_));
            });
        });
    }

    Progress press(const Pointer& /*pointer*/) override { return confirm(); }
    Progress confirm() override {
        canvas_.edited.commit("Aim");
        return Progress::done;
    }
    void draw(Sketch& sketch) const override { draw_snap(sketch, snap_); }
    std::optional<Segment> measured() const override {
        return snap_.point == Vec2{} ? std::nullopt : std::optional(Segment{centre_, snap_.point});
    }
    std::string hint() const override {
        return "Point where the beam should go, and click · Shift: steps of 15° · Esc: cancel";
    }

private:
    Canvas& canvas_;
    std::size_t index_;
    Vec2 centre_;
    std::optional<Ray> beam_;
    Snapper snapper_;
    Snap snap_;
};

class StampCopy final : public Gesture {
public:
    StampCopy(Canvas& canvas, const Settings& settings, Level pieces, const Pointer& pointer)
        : canvas_(canvas),
          snapper_(canvas, settings, {}),
          pieces_(std::move(pieces)),
          first_(canvas.level().objects.size()) {
        move_to_layer(pieces_, index_range(0, pieces_.objects.size()), canvas.edited.active_layer());
        StampCopy::move(pointer);
        start_ = snap_.point;
    }

    void move(const Pointer& pointer) override {
        snap_ = snapper_.point(pointer.at, pointer.keys);
        canvas_.edited.preview([&](Level& level) { insert(level, pieces_, snap_.point); });
    }

    Progress release(const Pointer& /*pointer*/) override {
        canvas_.edited.commit("Add a copy");
        canvas_.edited.select(index_range(first_, canvas_.level().objects.size()));
        return Progress::done;
    }

    void draw(Sketch& sketch) const override { draw_snap(sketch, snap_); }
    std::optional<Segment> measured() const override { return Segment{start_, snap_.point}; }
    std::string hint() const override {
        return "Release to place the copy · Ctrl: invert snapping · Esc: cancel";
    }

private:
    Canvas& canvas_;
    Snapper snapper_;
    Level pieces_;
    std::size_t first_;
    Vec2 start_;
    Snap snap_;
};

}  // namespace

Object stamp_at(const Canvas& canvas, const Brush& brush, const Snap& snap) {
    Object stamp = brush.stamp();
    stamp.position = snap.point;
    stamp.layer = canvas.edited.active_layer();
    if (canvas.level().cell > 0) fit_to_cell(stamp, canvas.level().cell);
    if (snap.to != Snap::To::beam || !snap.guide || !std::holds_alternative<SegmentShape>(stamp.shape))
        return stamp;
    const Vec2 beam = normalized(snap.guide->b - snap.guide->a);
    stamp.angle = can_be_aimed(stamp) ? mirror_angle_between(beam, -left_of(beam))
                                      : tidy(std::fmod(heading_of(beam) + 90, 180));
    return stamp;
}

GesturePointer start_placing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer) {
    return std::make_unique<Place>(canvas, settings, brush, pointer);
}

bool can_aim(const Canvas& canvas) {
    const Object* object = canvas.only_selected();
    if (object == nullptr || canvas.edited.movable().empty() || canvas.is_displaced(*object)) return false;
    return object->is<Light>() ||
           (can_be_aimed(*object) && beam_reaching(canvas.shown().trace, canvas.selected().front()));
}

GesturePointer start_aiming(Canvas& canvas, const Settings& settings) {
    return std::make_unique<Aim>(canvas, settings);
}

GesturePointer start_stamping(Canvas& canvas, const Settings& settings, Level pieces,
                              const Pointer& pointer) {
    return std::make_unique<StampCopy>(canvas, settings, std::move(pieces), pointer);
}

}  // namespace moonbeam::editor
