#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "core/play/session/play_session.hpp"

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
    Sketch ghost = sketch.faded(0.8);
    for (const std::string& id : hinted_) {
        const Object* piece = solved.objects.find(id);
        if (piece == nullptr || !piece->on_board()) continue;
        sketch.glow(piece->position, reach_of(*piece, sketch.view()) * 1.5, theme::warm.faded(0.3));
        sketch.ring(piece->position, reach_of(*piece, sketch.view()) + sketch.points(6),
                    theme::warm.faded(0.7), sketch.points(1.5));
        draw_object(ghost, *piece);
        if (piece->is<Light>())
            sketch.dashed(piece->position, to_level(*piece, {sketch.points(220), 0}), theme::warm,
                          sketch.points(1.5));
    }
}

void PlaySession::draw_tray(Sketch& sketch) const {
    const Bounds tray = tray_area(sketch.view());
    if (tray.empty() || (game_.won_at() && std::ranges::all_of(game_.level().objects, &Object::on_board)))
        return;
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

void PlaySession::draw(Sketch& unthemed, bool with_notes) const {
    Sketch sketch = unthemed.with(game_.authored().theme);
    const std::vector<double> switch_charges = game_.switch_charges();
    const std::vector<double> charges = game_.charges();
    draw_scene(sketch, game_.level(), game_.trace(),
               {.charges = charges, .switch_charges = switch_charges, .hides_notes = !with_notes});
    draw_charge_meters(sketch, game_, charges);
    draw_hints(sketch);
    std::optional<Grip> active;
    if (device_ == Device::mouse) active = hovered_;
    if (drag_) active = drag_->grip;
    const Grip held = active.value_or(Grip{game_.level().objects.size()});
    for (std::size_t i = 0; i < game_.level().objects.size(); ++i) {
        const Object& piece = game_.level().objects[i];
        if (!piece.on_board() || !piece.is_piece()) continue;
        const bool lit = held.piece == i;
        if (lit)
            sketch.glow(bounds_of(piece).centre(), reach_of(piece, sketch.view()) * 1.6,
                        theme::player.faded(0.3));
        if (!piece.player.can_turn()) continue;
        const Vec2 knob = knob_of(i, sketch.view());
        sketch.disc(knob, sketch.points(lit && held.turns ? 9 : 7.5), theme::player);
        sketch.arc(knob, sketch.points(3.8), -40, 280, theme::surround, sketch.points(1.4));
    }
    draw_tray(sketch);
    if (device_ == Device::keys && chosen_) {
        const Object& piece = game_.level().objects[*chosen_];
        const double radius =
            piece.on_board() ? reach_of(piece, sketch.view()) + sketch.points(10) : sketch.points(30);
        sketch.ring(place_of(*chosen_, sketch.view()), radius, theme::surround, sketch.points(5));
        sketch.ring(place_of(*chosen_, sketch.view()), radius, theme::text, sketch.points(2.5));
    }
    if (is_refused()) {
        Sketch faint = sketch.faded(0.5);
        draw_object(faint, drag_->shown);
        sketch.stroke(outline_of(drag_->shown), theme::error.faded(0.8), sketch.points(3));
    }
}

}  // namespace moonbeam
