#include <fmt/format.h>

#include "core/game/placements.hpp"
#include "core/play/session/play_session.hpp"

// What a player is told. Ids are the designer's, so an object goes by its kind.
namespace moonbeam {
namespace {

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

std::string PlaySession::refusal_words() const {
    Placements placements(game_.level());
    placements.move(drag_->grip.piece, drag_->shown);
    const Placements::Fault fault = placements.fault_of(drag_->grip.piece);
    if (fault.clash == Clash::outside_the_level) return "Not there: it must stay on the board.";
    if (fault.clash == Clash::in_zone) return "Not there: nothing may stand in the striped area.";
    return fault ? fmt::format("Not there: {} is in the way.", noun_for(game_.level().objects[fault.other]))
                 : "It cannot go there.";
}

std::string PlaySession::key_advice() const {
    const PlayerRights& rights = game_.authored().objects[*chosen_].player;
    if (!game_.piece(*chosen_).on_board()) return "T: take it from the tray · Tab: next piece";
    return fmt::format("{}{}{}Shift: finely · Tab: next piece",
                       rights.can_move() ? "Arrows: move · " : "Arrows: turn · ",
                       rights.can_move() && rights.can_turn() ? "Q and E: turn · " : "",
                       rights.tray ? "T: back to the tray · " : "");
}

std::optional<std::string> PlaySession::news() const {
    if (is_refused()) return refusal_words();
    if (!refusal_at_drop_.empty()) return refusal_at_drop_;
    if (explains_hint_) return "The glowing ghost shows where one piece goes, and at what angle. Match it.";
    if (const std::optional<ObjectIndex> failed = game_.trace().failed_goal;
        failed && game_.trace().all_houses_lit()) {
        return game_.level().objects[*failed].facts().goal == GoalRole::keep_dark
                   ? "The light must not wake an owl."
                   : "The light must also pass through every star.";
    }
    if (game_.trace().meets_goals() && game_.unused_piece())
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
    if (device_ == Device::keys && !game_.scene().houses().empty())
        return goal_words(game_.authored()) + "Tab picks a piece.";
    return task_words();
}

std::string PlaySession::task_words() const {
    if (game_.scene().houses().empty())
        return "This level has no house, so there is nothing to win. Play freely.";
    return goal_words(game_.authored()) + "Drag the pieces with green marks.";
}

}  // namespace moonbeam
