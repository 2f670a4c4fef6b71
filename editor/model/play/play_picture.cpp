#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "editor/model/play/play_session.hpp"

namespace moonbeam::editor {
namespace {

void draw_charge_meters(Sketch& sketch, const Game& game, std::span<const double> charges) {
    for (std::size_t i = 0; i < charges.size(); ++i) {
        if (charges[i] <= 0 || charges[i] >= 1) continue;
        const Bounds house = bounds_of(game.level().objects[game.trace().houses[i].house]);
        const Vec2 left{house.centre().x - sketch.points(24), house.min.y - sketch.points(11)};
        const Vec2 across{sketch.points(48), 0};
        sketch.line(left, left + across, theme::surround.faded(0.8), sketch.points(6));
        sketch.line(left, left + across * charges[i], theme::warm, sketch.points(4));
    }
}

}  // namespace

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
    if (game_.won_at()) {
        const Vec2 centre{sketch.view().centre.x, sketch.view().visible().min.y + sketch.points(60)};
        const Vec2 half{sketch.points(110), sketch.points(26)};
        sketch.fill(Bounds{centre - half, centre + half}, theme::surround.faded(0.85));
        sketch.text(centre, "Solved", theme::warm, sketch.points(24));
    }
    if (drag_ && drag_->refusal) {
        Sketch faint = sketch.faded(0.5);
        draw_object(faint, drag_->wanted);
        sketch.stroke(outline_of(drag_->wanted), theme::error.faded(0.8), sketch.points(3));
    }
}

std::string PlaySession::hint() const {
    if (drag_ && drag_->refusal) return "Not there: " + drag_->refusal->message();
    const std::optional<Grip> active = drag_ ? drag_->grip : hovered_;
    if (active)
        return std::string(active->turns ? "Drag to turn" : "Drag to move") +
               " · Shift: fine control · Arrow keys: nudge";
    return "Steer the light onto every house. Pieces with green marks are yours to move or turn.";
}

}  // namespace moonbeam::editor
