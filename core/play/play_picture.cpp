#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "core/play/play_session.hpp"

namespace moonbeam {
namespace {

void draw_charge_meters(Sketch& sketch, const Game& game, std::span<const double> charges) {
    for (std::size_t i = 0; i < charges.size(); ++i) {
        if (charges[i] <= 0 || charges[i] >= 1) continue;
        const Bounds house = bounds_of(game.level().objects[game.trace().houses[i].object]);
        const Vec2 left{house.centre().x - sketch.points(24), house.max.y + sketch.points(8)};
        const Vec2 across{sketch.points(48), 0};
        sketch.line(left, left + across, theme::surround.faded(0.8), sketch.points(6));
        sketch.line(left, left + across * charges[i], theme::warm, sketch.points(4));
    }
}

}  // namespace

void PlaySession::draw_hints(Sketch& sketch) const {
    if (hinted_.empty()) return;
    const Level solved = solved_state(game_.authored());
    Sketch ghost = sketch.faded(0.55);
    for (const std::string& id : hinted_) {
        const Object* piece = solved.objects.find(id);
        if (piece == nullptr || !piece->on_board()) continue;
        sketch.glow(piece->position, reach_of(*piece, sketch.view()) * 1.5, theme::warm.faded(0.3));
        draw_object(ghost, *piece);
        if (piece->is<Light>())
            sketch.dashed(piece->position, to_level(*piece, {sketch.points(220), 0}), theme::warm,
                          sketch.points(1.5));
    }
}

void PlaySession::draw_tray(Sketch& sketch) const {
    const Bounds tray = tray_area(sketch.view());
    if (tray.empty()) return;
    sketch.fill(tray, theme::surround.faded(0.85));
    sketch.stroke(tray, theme::player.faded(0.5), sketch.points(1));
    for (const std::size_t index : tray_pieces()) {
        const Object& piece = game_.level().objects[index];
        if (piece.on_board()) continue;
        const Bounds bounds = bounds_of(piece).grown(piece.is<Light>() ? 20 : 4);
        Sketch slot = sketch.inset(bounds.centre(), place_of(index, sketch.view()),
                                   sketch.points(48) / std::max(bounds.size().x, bounds.size().y));
        draw_object(slot, piece);
    }
}

void PlaySession::draw(Sketch& sketch) const {
    const std::vector<double> charges = game_.charges();
    draw_scene(sketch, game_.level(), game_.trace(), {.charges = charges});
    draw_charge_meters(sketch, game_, charges);
    draw_hints(sketch);
    const std::optional<Grip> active = drag_ ? drag_->grip : hovered_;
    for (std::size_t i = 0; i < game_.level().objects.size(); ++i) {
        const Object& piece = game_.level().objects[i];
        if (!piece.on_board() || !piece.player.any()) continue;
        const bool lit = active && active->piece == i;
        if (lit)
            sketch.glow(bounds_of(piece).centre(), reach_of(piece, sketch.view()) * 1.6,
                        theme::player.faded(0.3));
        if (!piece.player.can_turn()) continue;
        const Vec2 knob = knob_of(i, sketch.view());
        sketch.disc(knob, sketch.points(lit && active->turns ? 9 : 7.5), theme::player);
        sketch.arc(knob, sketch.points(3.8), -40, 280, theme::surround, sketch.points(1.4));
    }
    draw_tray(sketch);
    if (drag_ && drag_->refusal) {
        Sketch faint = sketch.faded(0.5);
        draw_object(faint, drag_->shown);
        sketch.stroke(outline_of(drag_->shown), theme::error.faded(0.8), sketch.points(3));
    }
}

std::string PlaySession::hint() const {
    if (drag_ && drag_->refusal) return "Not there: " + drag_->refusal->message();
    const std::optional<Grip> active = drag_ ? drag_->grip : hovered_;
    if (active)
        return std::string(active->turns ? "Drag to turn" : "Drag to move") +
               " · Shift: fine control · Arrow keys: nudge";
    if (const std::optional<ObjectIndex> failed = game_.trace().failed_goal;
        failed && game_.trace().all_houses_lit()) {
        return game_.level().objects[*failed].facts().goal == GoalRole::keep_dark
                   ? "The light must not wake an owl."
                   : "The light must also pass through every star.";
    }
    if (game_.scene().houses().empty())
        return "This level has no house, so there is nothing to win. Play freely.";
    return "Steer the light onto every house. Pieces with green marks are yours to move or turn.";
}

}  // namespace moonbeam
