#include <fmt/format.h>

#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "core/game/placements.hpp"
#include "core/play/session/play_session.hpp"

// What a player is shown and told.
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

void draw_hinted_pieces(Sketch& sketch, const Attempt& attempt) {
    if (attempt.hinted().empty()) return;
    const Level solved = solved_state(attempt.game().authored());
    Sketch ghost = sketch.faded(0.8);
    for (const std::string& id : attempt.hinted()) {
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

// Ids are the designer's, so an object goes by its kind.
std::string noun_for(const Object& object) {
    if (object.is<Sleeper>()) return "an owl";
    if (object.is<Checkpoint>()) return "a star";
    if (object.is<Light>()) return "a light";
    return object.is<Glass>() ? "the glass" : "a " + std::string(name_of(object.kind));
}

std::string goal_words(const Level& level) {
    const bool has_stars = std::ranges::any_of(level.objects, &Object::is<Checkpoint>);
    const bool has_owls = std::ranges::any_of(level.objects, &Object::is<Sleeper>);
    return fmt::format("Steer the light {}onto every house{}{}. ", has_stars ? "through every star and " : "",
                       has_owls ? ", but not onto an owl" : "",
                       level.use_whole_tray ? ", and use the whole tray" : "");
}

}  // namespace

void PlaySession::draw_tray(Sketch& sketch) const {
    const Bounds tray = tray_area(sketch.view());
    if (tray.empty() || (game().won_at() && std::ranges::all_of(game().level().objects, &Object::on_board)))
        return;
    sketch.fill(tray, theme::surround.faded(0.85));
    sketch.stroke(tray, theme::player.faded(0.5), sketch.points(1));
    for (const std::size_t index : tray_pieces()) {
        const Object& piece = game().level().objects[index];
        if (piece.on_board()) continue;
        const Bounds bounds = bounds_of(piece).grown(piece.is<Light>() ? 20 : 4);
        Sketch slot = sketch.inset(bounds.centre(), place_of(index, sketch.view()),
                                   sketch.points(48) / std::max(bounds.size().x, bounds.size().y));
        draw_object(slot, piece);
    }
}

void PlaySession::draw(Sketch& unthemed, bool with_notes) const {
    Sketch sketch = unthemed.with(game().authored().theme);
    const std::vector<double> switch_charges = game().switch_charges();
    const std::vector<double> charges = game().charges();
    draw_scene(sketch, game().level(), game().trace(),
               {.charges = charges, .switch_charges = switch_charges, .hides_notes = !with_notes});
    draw_charge_meters(sketch, game(), charges);
    draw_hinted_pieces(sketch, attempt_);
    std::optional<Grip> active;
    if (device_ == Device::mouse) active = hovered_;
    if (drag_) active = drag_->grip;
    const Grip held = active.value_or(Grip{game().level().objects.size()});
    for (std::size_t i = 0; i < game().level().objects.size(); ++i) {
        const Object& piece = game().level().objects[i];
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
        const Object& piece = game().level().objects[*chosen_];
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

std::string PlaySession::refusal_words() const {
    Placements placements(game().level());
    placements.move(drag_->grip.piece, drag_->shown);
    const Placements::Fault fault = placements.fault_of(drag_->grip.piece);
    if (fault.clash == Clash::outside_the_level) return "Not there: it must stay on the board.";
    if (fault.clash == Clash::in_zone) return "Not there: nothing may stand in the striped area.";
    return fault ? fmt::format("Not there: {} is in the way.", noun_for(game().level().objects[fault.other]))
                 : "It cannot go there.";
}

std::string PlaySession::key_advice() const {
    const PlayerRights& rights = game().authored().objects[*chosen_].player;
    if (!game().piece(*chosen_).on_board()) return "T: take it from the tray · Tab: next piece";
    return fmt::format("{}{}{}Shift: finely · Tab: next piece",
                       rights.can_move() ? "Arrows: move · " : "Arrows: turn · ",
                       rights.can_move() && rights.can_turn() ? "Q and E: turn · " : "",
                       rights.tray ? "T: back to the tray · " : "");
}

std::optional<std::string> PlaySession::news() const {
    if (is_refused()) return refusal_words();
    if (!refusal_at_drop_.empty()) return refusal_at_drop_;
    if (explains_hint_) return "The glowing ghost shows where one piece goes, and at what angle. Match it.";
    if (const std::optional<ObjectIndex> failed = game().trace().failed_goal;
        failed && game().trace().all_houses_lit()) {
        return game().level().objects[*failed].facts().goal == GoalRole::keep_dark
                   ? "The light must not wake an owl."
                   : "The light must also pass through every star.";
    }
    if (game().trace().meets_goals() && game().unused_piece())
        return "Every piece from the tray must be on the board, with light on it.";
    if (device_ == Device::touch && drag_)
        return drag_->grip.turns ? "Slide further out for a finer turn, or switch on Fine."
                                 : "For small steps, switch on Fine, or pinch to zoom in.";
    return std::nullopt;
}

std::string PlaySession::advice() const {
    if (const std::optional<std::string> urgent = news()) return *urgent;
    if (device_ == Device::keys && chosen_) return key_advice();
    if (const std::optional<Grip> active = drag_ ? drag_->grip : hovered_; active && device_ == Device::mouse)
        return std::string(active->turns ? "Drag to turn" : "Drag to move") +
               " · Shift: fine control · Arrow keys: nudge";
    if (device_ == Device::keys && !game().scene().houses().empty())
        return goal_words(game().authored()) + "Tab picks a piece.";
    return task_words();
}

std::string PlaySession::task_words() const {
    if (game().scene().houses().empty())
        return "This level has no house, so there is nothing to win. Play freely.";
    return goal_words(game().authored()) + "Drag the pieces with green marks.";
}

}  // namespace moonbeam
