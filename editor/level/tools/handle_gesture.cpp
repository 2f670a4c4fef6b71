#include <fmt/core.h>

#include "core/draw/debug_art.hpp"
#include "core/draw/theme.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/transform.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

class TurnSelection final : public DragGesture {
public:
    TurnSelection(Canvas& canvas, const Settings& settings, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          snapper_(canvas, settings),
          indices_(canvas.edited.movable()),
          pivot_(pivot_of(canvas)),
          pointer_(pointer.at) {
        // One object snaps by its own angle, several by how far they turn.
        if (const Object* object = canvas.only_selected()) base_ = wrap_degrees(object->angle);
        angle_ = base_;
    }

    void move(const Pointer& pointer) override {
        if (!follow(pointer.at)) return;
        pointer_ = pointer.at;
        const double wanted =
            base_ + turn_between(heading_of(origin_ - pivot_), heading_of(pointer.at - pivot_));
        angle_ = snapper_.angle(wanted, pointer.keys);
        canvas_.edited.preview_transform(
            [&](Level& level) { turn_about(level, indices_, pivot_, angle_ - base_); });
    }

    Progress release(const Pointer& /*pointer*/) override {
        canvas_.edited.commit("Turn");
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        sketch.dashed(pivot_, pointer_, theme::guide, sketch.points(1));
        sketch.arc(pivot_, sketch.points(24), heading_of(origin_ - pivot_), turn_between(base_, angle_),
                   theme::guide, sketch.points(1.5));
        sketch.label(pointer_ + Vec2{sketch.points(36), sketch.points(24)},
                     fmt::format("{:.1f}°", wrap_degrees(angle_)), theme::guide);
    }

    std::string hint() const override {
        return "Drag to turn · Shift: steps of 15° · Ctrl: invert snapping · Esc: cancel";
    }

private:
    Snapper snapper_;
    Indices indices_;
    Vec2 pivot_;
    Vec2 pointer_;
    double base_ = 0;
    double angle_ = 0;
};

class ScaleSelection final : public DragGesture {
public:
    ScaleSelection(Canvas& canvas, const Handle& handle, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          indices_(canvas.edited.movable()),
          opposite_(handle.grip),
          pivot_(pivot_of(canvas)),
          pointer_(pointer.at) {}

    void move(const Pointer& pointer) override {
        if (!follow(pointer.at)) return;
        pointer_ = pointer.at;
        const Vec2 fixed = pointer.keys.alt ? pivot_ : opposite_;
        const Vec2 arm = origin_ - fixed;
        if (touches(arm, {})) return;
        const double steps = pointer.keys.shift ? 10 : 100;
        factor_ = std::max(1.0, std::round(dot(pointer.at - fixed, arm) / dot(arm, arm) * steps)) / steps;
        canvas_.edited.preview_transform([&](Level& level) { scale_about(level, indices_, fixed, factor_); });
    }

    Progress release(const Pointer& /*pointer*/) override {
        canvas_.edited.commit_and_play("Scale");
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        const Vec2 size = bounds_of(canvas_.shown().level, indices_).size();
        sketch.label(pointer_ + Vec2{sketch.points(70), sketch.points(24)},
                     fmt::format("{:.0f}%, {:.1f} × {:.1f}", 100 * factor_, size.x, size.y), theme::warm);
    }

    std::string hint() const override {
        return "Drag to scale · Shift: steps of 10% · Alt: about the pivot · Esc: cancel";
    }

private:
    Indices indices_;
    Vec2 opposite_;
    Vec2 pivot_;
    Vec2 pointer_;
    double factor_ = 1;
};

// Every handle that goes wherever the pointer does.
class DragPoint final : public DragGesture {
public:
    DragPoint(Canvas& canvas, const Settings& settings, const Handle& handle, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          snapper_(canvas, settings, handle.role == Role::pivot ? Indices{} : canvas.edited.movable()),
          handle_(handle),
          index_(canvas.edited.movable().front()),
          object_(canvas.shown().level.objects[index_]),
          centre_(object_.position),
          outline_(outline_of(object_)) {}

    void move(const Pointer& pointer) override {
        if (!follow(pointer.at)) return;
        const Vec2 wanted = handle_.at + pointer.at - origin_;
        snap_ = is_on_a_line() ? snapper_.line_end(neighbour(), wanted, pointer.keys)
                               : snapper_.point(wanted, pointer.keys);
        if (handle_.role == Role::pivot) return;
        if (flattens(snap_.point)) snap_ = {snapper_.rounded(wanted)};
        heading_ = snapper_.angle(heading_of(wanted - centre_), pointer.keys);
        if (handle_.role == Role::arc_end || handle_.role == Role::range_end) snap_ = {};
        const EditedLevel::Change change = [&](Level& level) {
            level.objects.edit(index_, [&](Object& object) { reshape(object); });
        };
        // Rights and motion are the same in the starting and the solved state.
        handle_.role >= Role::range_end ? canvas_.edited.preview(change)
                                        : canvas_.edited.preview_shown(change);
    }

    Progress release(const Pointer& /*pointer*/) override {
        if (handle_.role == Role::pivot && dragging()) canvas_.edited.pivot = snap_.point;
        const bool adds = handle_.role == Role::new_vertex;
        canvas_.edited.commit_rights(label());
        if (handle_.role == Role::vertex || (adds && dragging()))
            canvas_.edited.selected_vertex = handle_.index;
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        draw_snap(sketch, snap_);
        if (handle_.role == Role::velocity && dragging())
            sketch.arrow(centre_, snap_.point, theme::player, sketch.points(2));
        if (handle_.role == Role::pivot && dragging())
            sketch.ring(snap_.point, sketch.points(6), theme::text, sketch.points(1.4));
    }

    std::optional<Segment> measured() const override {
        if (!dragging()) return std::nullopt;
        if (handle_.role == Role::arc_end || handle_.role == Role::range_end)
            return Segment{centre_, centre_ + direction_of(heading_) * distance(centre_, handle_.at)};
        if (is_on_a_line()) return Segment{neighbour(), snap_.point};
        return Segment{handle_.role == Role::pivot || handle_.role == Role::box_grip ? handle_.at : centre_,
                       snap_.point};
    }

    std::string hint() const override { return std::string(hint_for(handle_)) + " · Esc: cancel"; }

private:
    using Role = Handle::Role;

    bool is_on_a_line() const {
        return handle_.role == Role::end || handle_.role == Role::vertex || handle_.role == Role::new_vertex;
    }
    Vec2 neighbour() const {
        const std::size_t index = handle_.index;
        const bool is_first = handle_.role != Role::new_vertex && outline_.before(index) > index;
        return outline_.corner(is_first ? index + 1 : index - 1);
    }

    std::string label() const {
        switch (handle_.role) {
            case Role::new_vertex: return "Add point";
            case Role::velocity: return "Set velocity";
            case Role::range_end: return "Set range";
            case Role::vertex:
            case Role::rail_point:
            case Role::path_point: return "Move point";
            default: return "Resize";
        }
    }

    // Whether the shape would have no size left with the handle at `to`.
    bool flattens(Vec2 to) const {
        if (handle_.role == Role::radius) return touches(to, centre_);
        if (handle_.role == Role::end) return touches(to, neighbour());
        return handle_.role == Role::box_grip && flattens_box(object_, handle_.grip, to);
    }

    void reshape(Object& object) const {
        const Vec2 to = snap_.point;
        switch (handle_.role) {
            case Role::end:
                if (touches(to, neighbour())) return;
                return handle_.index == 0 ? span_segment(object, to, neighbour())
                                          : span_segment(object, neighbour(), to);
            case Role::box_grip: return resize_box(object, handle_.grip, to);
            case Role::vertex: return move_vertex(object, handle_.index, to);
            case Role::new_vertex: return insert_vertex(object, handle_.index, to);
            case Role::radius:
                std::get<CircleShape>(object.shape).radius = tidy(distance(centre_, to));
                return;
            case Role::arc_end:
                std::get<CircleShape>(object.shape).arc =
                    tidy(std::max(1.0, 2 * std::abs(turn_between(object.angle, heading_))));
                return;
            case Role::range_end:
                (handle_.index == 0 ? object.player.range->x : object.player.range->y) =
                    wrap_degrees(heading_);
                return;
            case Role::rail_point: object.player.rail.at(handle_.index) = tidy(to - object.position); return;
            case Role::path_point: object.motion.path.at(handle_.index) = tidy(to - object.position); return;
            case Role::velocity: return object.set_velocity(tidy((to - centre_) / velocity_arrow_seconds));
            case Role::turn:
            case Role::scale:
            case Role::middle:
            case Role::pivot: return;
        }
    }

    Snapper snapper_;
    Handle handle_;
    std::size_t index_;
    Object object_;  ///< As it was shown before the drag.
    Vec2 centre_;
    Outline outline_;
    double heading_ = 0;
    Snap snap_;
};

}  // namespace

GesturePointer start_handle_drag(Canvas& canvas, const Settings& settings, const Handle& handle,
                                 const Pointer& pointer) {
    if (handle.role == Handle::Role::turn) return std::make_unique<TurnSelection>(canvas, settings, pointer);
    if (handle.role == Handle::Role::scale) return std::make_unique<ScaleSelection>(canvas, handle, pointer);
    if (handle.role == Handle::Role::middle) return start_moving(canvas, settings, pointer);
    return std::make_unique<DragPoint>(canvas, settings, handle, pointer);
}

}  // namespace moonbeam::editor
