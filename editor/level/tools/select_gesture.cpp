#include <fmt/core.h>

#include "core/draw/debug_art.hpp"
#include "core/draw/theme.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/transform.hpp"
#include "editor/level/tools/picking.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

// While its prefab is being edited, a copy's parts are picked one by one.
bool is_in_open_copy(const Canvas& canvas, std::size_t index) {
    const CopyLink& copy = canvas.level().objects[index].copy;
    return copy && canvas.edited.open_copy() == copy->id;
}

Indices picked_with(const Canvas& canvas, std::size_t index) {
    if (is_in_open_copy(canvas, index)) return {index};
    if (!canvas.edited.is_selected(index)) return unit_to_pick(canvas.level(), canvas.selected(), index);
    // Its outermost unit that is selected whole.
    for (std::size_t depth = 0;; ++depth) {
        Indices unit = unit_members(canvas.level(), index, depth);
        if (std::ranges::includes(canvas.selected(), unit)) return unit;
    }
}

class BoxSelect final : public DragGesture {
public:
    BoxSelect(Canvas& canvas, const Pointer& pointer) : DragGesture(canvas, pointer), corner_(pointer.at) {}

    void move(const Pointer& pointer) override {
        follow(pointer.at);
        corner_ = pointer.at;
    }

    Progress release(const Pointer& pointer) override {
        const LitLevel& shown = canvas_.shown();
        if (!dragging()) {
            const Indices under = objects_at(shown.level, pointer.at, canvas_.camera.view);
            if (pointer.keys.shift && !under.empty())
                canvas_.edited.toggle_selected(picked_with(canvas_, under.front()));
            if (pointer.keys.shift) return Progress::done;
            canvas_.focused_leg = leg_at(shown.trace, pointer.at, canvas_.camera.view.points(pick_radius));
        }
        Indices indices = dragging() ? objects_in(shown.level, bounds_of(origin_, corner_)) : Indices{};
        if (!canvas_.edited.open_copy()) indices = whole_units(canvas_.level(), std::move(indices));
        if (pointer.keys.shift)
            indices.insert(indices.end(), canvas_.selected().begin(), canvas_.selected().end());
        canvas_.edited.select(indices);
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        if (!dragging()) return;
        sketch.fill(bounds_of(origin_, corner_), theme::accent.faded(0.12));
        sketch.stroke(bounds_of(origin_, corner_), theme::accent, sketch.points(1));
    }

    std::optional<Segment> measured() const override {
        return dragging() ? std::optional(Segment{origin_, corner_}) : std::nullopt;
    }

    std::string hint() const override {
        return "Release to select what the box touches · Shift: add to the selection";
    }

private:
    Vec2 corner_;
};

class MoveSelection final : public DragGesture {
public:
    MoveSelection(Canvas& canvas, const Settings& settings, std::size_t grabbed,
                  std::optional<std::size_t> clicked, Indices on_click, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          settings_(settings),
          clicked_(clicked),
          on_click_(std::move(on_click)),
          indices_(canvas.edited.movable()),
          pivot_(canvas.edited.pivot) {
        const Object& object = canvas.shown().level.objects[grabbed];
        const Outline outline = outline_of(object);
        corners_ = outline.arc ? std::vector{outline.points.front(), outline.points.back()} : outline.points;
        corners_.insert(corners_.end(), outline.holes.corners.begin(), outline.holes.corners.end());
        // A chain or a box sits on the grid by its corners, anything else by its centre.
        by_corner_ =
            std::holds_alternative<PathShape>(object.shape) || (corners_.size() > 2 && !object.is<House>());
        anchor_ = by_corner_ ? *std::ranges::min_element(
                                   corners_, {}, [&](Vec2 corner) { return distance(corner, pointer.at); })
                             : object.position;
    }

    void move(const Pointer& pointer) override {
        if (!follow(pointer.at)) return;
        if (!snapper_) snapper_.emplace(canvas_, settings_, indices_);
        const Vec2 dragged = pointer.at - origin_;
        snap_ = snapper_->point(anchor_ + dragged, pointer.keys);
        shift_ = snap_.point - anchor_;
        constexpr std::size_t most_corners_tried = 64;
        for (const Vec2 corner : std::span(corners_).first(std::min(corners_.size(), most_corners_tried))) {
            const std::optional<Snap> joined = snapper_->landmark(corner + dragged, pointer.keys);
            if (!joined || joined->to != Snap::To::end || snap_.to >= Snap::To::beam) continue;
            snap_ = *joined;
            shift_ = snap_.point - corner;
        }
        if (snapper_->keeps_to_cells(pointer.keys)) {
            const double cell = canvas_.level().cell;
            // A wall lies along the cells' sides, so it moves by whole cells.
            if (by_corner_) shift_ = cell_centre(dragged, cell);
            snap_ = {anchor_ + shift_};
        }
        if (pointer.keys.shift) {
            (std::abs(dragged.x) < std::abs(dragged.y) ? shift_.x : shift_.y) = 0;
            snap_ = {anchor_ + shift_, Snap::To::angle, Segment{anchor_, anchor_ + shift_}};
        }
        canvas_.edited.preview_transform([&](Level& level) { translate(level, indices_, shift_); });
    }

    Progress release(const Pointer& pointer) override {
        if (dragging()) {
            canvas_.edited.commit("Move");
            if (pivot_) canvas_.edited.pivot = *pivot_ + shift_;
        } else if (clicked_) {
            canvas_.edited.select(on_click_);
            const std::optional<std::size_t> leg =
                leg_at(canvas_.shown().trace, pointer.at, canvas_.camera.view.points(pick_radius));
            canvas_.focused_leg =
                leg && canvas_.shown().trace.legs[*leg].object == clicked_ ? leg : std::nullopt;
        }
        return Progress::done;
    }

    void draw(Sketch& sketch) const override { draw_snap(sketch, snap_); }
    std::optional<Segment> measured() const override { return Segment{anchor_, anchor_ + shift_}; }
    std::string hint() const override {
        return "Drag to move · Shift: straight across or down · Ctrl: invert snapping · Esc: cancel";
    }

private:
    const Settings& settings_;
    std::optional<std::size_t> clicked_;
    Indices on_click_;  ///< What a release without a drag selects.
    Indices indices_;
    std::optional<Vec2> pivot_;
    std::vector<Vec2> corners_;
    bool by_corner_ = false;
    Vec2 anchor_;
    Vec2 shift_;
    std::optional<Snapper> snapper_;
    Snap snap_;
};

// Pauses the timeline, and lets it run on with the body going the way of the drag.
class ThrowBody final : public DragGesture {
public:
    ThrowBody(Canvas& canvas, std::size_t body, const Pointer& pointer)
        : DragGesture(canvas, pointer),
          body_(body),
          centre_(canvas.shown().level.objects[body].position),
          was_running_(std::exchange(canvas.playhead.running, false)) {}

    void move(const Pointer& pointer) override {
        if (follow(pointer.at)) velocity_ = (pointer.at - centre_) / velocity_arrow_seconds;
    }

    Progress release(const Pointer& /*pointer*/) override {
        if (dragging()) {
            canvas_.throw_body(body_, velocity_);
        } else {
            canvas_.edited.select({body_});
        }
        canvas_.playhead.running = was_running_ || dragging();
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        if (!dragging()) return;
        const Vec2 tip = centre_ + velocity_ * velocity_arrow_seconds;
        sketch.arrow(centre_, tip, theme::warm, sketch.points(2.5));
        sketch.label(tip + Vec2{sketch.points(30), sketch.points(22)},
                     fmt::format("{:.0f}/s at {:.1f}°", length(velocity_), heading_of(velocity_)),
                     theme::warm);
    }

    std::string hint() const override {
        return "Drag the way that it should go, and let go. The level itself does not change · Esc: cancel";
    }

private:
    std::size_t body_;
    Vec2 centre_;
    Vec2 velocity_;
    bool was_running_;
};

}  // namespace

GesturePointer start_moving(Canvas& canvas, const Settings& settings, const Pointer& pointer) {
    return std::make_unique<MoveSelection>(canvas, settings, canvas.edited.movable().front(), std::nullopt,
                                           Indices{}, pointer);
}

GesturePointer start_selecting(Canvas& canvas, const Settings& settings, const Pointer& pointer) {
    const Level& level = canvas.shown().level;
    const Indices under = objects_at(level, pointer.at, canvas.camera.view);
    if (under.empty() || (pointer.keys.shift && !pointer.keys.alt))
        return std::make_unique<BoxSelect>(canvas, pointer);

    const bool poses = canvas.picked_step() && level.objects[under.front()].is_piece();
    if (canvas.playhead.tick > 0 && canvas.replay() == nullptr && !poses &&
        level.objects[under.front()].body() != nullptr)
        return std::make_unique<ThrowBody>(canvas, under.front(), pointer);
    const auto is_selected = [&](std::size_t index) { return canvas.edited.is_selected(index); };
    const auto selected = std::ranges::find_if(under, is_selected);
    std::size_t grabbed = under.front();
    if (pointer.keys.alt) {
        const auto beneath = selected == under.end() ? under.begin() + 1 : selected + 1;
        grabbed = beneath == under.end() ? under.front() : *beneath;
    } else if (selected != under.end() &&
               outline_of(level.objects[*selected]).closed == outline_of(level.objects[grabbed]).closed) {
        grabbed = *selected;  // What was reached with Alt can then be dragged.
    }
    if (pointer.keys.shift) {
        canvas.edited.toggle_selected({grabbed});
        return nullptr;
    }
    const std::size_t clicked = pointer.keys.alt ? grabbed : under.front();
    // Alt reaches into a group at once. Otherwise each click on what is selected goes one step further in.
    Indices on_click{clicked};
    if (!pointer.keys.alt && !is_in_open_copy(canvas, clicked))
        on_click =
            (is_selected(clicked) ? unit_to_enter : unit_to_pick)(canvas.level(), canvas.selected(), clicked);
    if (!is_selected(grabbed)) canvas.edited.select(on_click);
    return std::make_unique<MoveSelection>(canvas, settings, grabbed, clicked, std::move(on_click), pointer);
}

}  // namespace moonbeam::editor
