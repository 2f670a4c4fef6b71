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

void draw_hint_ghost(Sketch& sketch, const Object& piece) {
    sketch.glow(piece.position, reach_of(piece, sketch.view()) * 1.5, theme::warm.faded(0.3));
    sketch.ring(piece.position, reach_of(piece, sketch.view()) + sketch.points(6), theme::warm.faded(0.7),
                sketch.points(1.5));
    // The faint piece shows which way it faces, and the dashes that it is not really there.
    Sketch ghost = sketch.faded(0.3);
    draw_object(ghost, piece);
    if (piece.is<Light>()) {
        sketch.dashed(piece.position, to_level(piece, {sketch.points(220), 0}), theme::warm,
                      sketch.points(1.5));
    } else {
        sketch.dashed(sketch.smoothed(outline_of(piece)), theme::warm, sketch.points(2));
    }
}

// Any piece that is alike will do.
bool is_ghost_matched(const Object& pose, const Game& game) {
    return std::ranges::any_of(game.arranged().objects, [&](const Object& piece) {
        return piece.is_piece() && piece.kind == pose.kind && piece.shape == pose.shape &&
               stands_like(piece, pose);
    });
}

Tick seconds_to_wait(const Hint& hint, const Game& game) {
    return std::max<Tick>(0, hint.not_before - game.tick() + ticks_per_second - 1) / ticks_per_second;
}

std::string hint_words(const Hint& hint, const Game& game) {
    constexpr double looks_matched = 4;
    const char* const nearly = "Nearly! Match the glowing ghost more closely.";
    const bool goes_to_tray = hint.piece && !hint.poses[*hint.piece].on_board();
    const char* const deed = goes_to_tray     ? "put the marked piece back into the tray"
                             : hint.long_turn ? "turn the long way round to the glowing ghost"
                                              : "match the glowing ghost";
    switch (hint.kind) {
        case Hint::Kind::wait: return "Every piece is in its place. Leave them there, and wait.";
        case Hint::Kind::locked_out: return "The hints know no way on from here. Start the level again.";
        case Hint::Kind::too_late: return "Too little time is left. Start the level again.";
        case Hint::Kind::make_room: return fmt::format("A piece is in the way. For now, {}.", deed);
        case Hint::Kind::adjust: return nearly;
        case Hint::Kind::move: break;
    }
    if (const Tick seconds = seconds_to_wait(hint, game); seconds > 0)
        return fmt::format("Wait {} s, and then {}.", seconds, deed);
    if (hint.not_before > 0) return fmt::format("Now {}!", deed);
    if (miss_between(game.arranged().objects[*hint.piece], hint.poses[*hint.piece]) < looks_matched)
        return nearly;
    if (!running_out(game).empty()) return fmt::format("A switch is running out. Quick, {}!", deed);
    if (hint.long_turn)
        return "Follow the arrow the long way round. The short way sweeps the light over a trap.";
    return goes_to_tray ? "Put the marked piece back into the tray."
                        : "The glowing ghost shows where one piece goes, and at what angle. Match it.";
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

void PlaySession::draw_hints(Sketch& sketch) const {
    if (game().won_at()) return;
    const Hints& hints = attempt_.hints();
    for (const Hints::Ghost& ghost : hints.ghosts()) {
        if (!ghost.pose.on_board()) continue;
        const bool is_latest = hints.latest() && hints.latest()->piece == ghost.piece;
        const bool only_looks_right = is_latest && (hints.latest()->kind == Hint::Kind::adjust ||
                                                    seconds_to_wait(*hints.latest(), game()) > 0);
        if (only_looks_right || !is_ghost_matched(ghost.pose, game())) {
            draw_hint_ghost(sketch, ghost.pose);
        } else if (is_latest) {
            sketch.label(
                ghost.pose.position + Vec2{0, reach_of(ghost.pose, sketch.view()) + sketch.points(22)},
                "Done", theme::player);
        }
    }
    if (!hints.latest() || !hints.latest()->piece) return;
    const Hint& hint = *hints.latest();
    const Object& pose = hint.poses[*hint.piece];
    if (stands_like(game().arranged().objects[*hint.piece], pose)) return;
    // The ghost alone does not say which piece is meant.
    const double reach = reach_of(pose, sketch.view()) + sketch.points(6);
    const Vec2 from = place_of(*hint.piece, sketch.view());
    const Vec2 to = pose.on_board() ? pose.position : tray_area(sketch.view()).centre();
    if (!pose.on_board()) sketch.ring(from, reach, theme::warm, sketch.points(2));
    if (distance(from, to) > 2 * reach && !pose.motion.any())
        sketch.arrow(from, to - normalized(to - from) * reach, theme::warm.faded(0.6), sketch.points(1.5));
    if (hint.long_turn) {
        const double radius = reach + sketch.points(8);
        const double way = std::copysign(1, *hint.long_turn);
        const double left = wrap_degrees(way * (pose.angle - game().piece(*hint.piece).angle));
        const Vec2 tip = from + direction_of(pose.angle) * radius;
        sketch.arc(from, radius, way > 0 ? pose.angle - left : pose.angle, left, theme::warm,
                   sketch.points(2.5));
        sketch.arrow(tip - direction_of(pose.angle + 90 * way) * sketch.points(10), tip, theme::warm,
                     sketch.points(2.5));
    }
    if (const Tick seconds = seconds_to_wait(hint, game()); seconds > 0)
        sketch.label(to - Vec2{0, reach + sketch.points(12)}, fmt::format("Wait {}", seconds), theme::warm);
}

void PlaySession::draw(Sketch& unthemed, bool with_notes) const {
    Sketch sketch = unthemed.with(game().authored().theme);
    const std::vector<double> switch_charges = game().switch_charges();
    const std::vector<double> charges = game().charges();
    draw_scene(sketch, game().level(), game().trace(),
               {.charges = charges, .switch_charges = switch_charges, .hides_notes = !with_notes});
    draw_charge_meters(sketch, game(), charges);
    draw_hints(sketch);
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
    const Hints& hints = attempt_.hints();
    if (explains_hint_ && hints.is_searching()) return "Looking for the next step.";
    if (explains_hint_ && hints.latest()) return hint_words(*hints.latest(), game());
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
