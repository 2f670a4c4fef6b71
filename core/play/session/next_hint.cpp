#include "core/play/session/next_hint.hpp"

#include "core/game/freedom.hpp"
#include "core/game/placements.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

bool can_stand_in(const Object& authored, const Object& other, const Course& course, std::size_t role) {
    return authored.player.tray && authored.player == other.player && authored.kind == other.kind &&
           authored.shape == other.shape && authored.motion == other.motion &&
           std::ranges::none_of(course.stages, [&](const Course::Stage& stage) {
               return stage.objects[role].on_board() && angle_fault(authored, stage.objects[role].angle);
           });
}

void swap_roles(Course& course, const ObjectList& authored, std::size_t a, std::size_t b) {
    for (Course::Stage& stage : course.stages) {
        const ObjectList before = stage.objects;
        for (const auto& [piece, role] : {std::pair(a, b), std::pair(b, a)}) {
            Object posed = authored[piece];
            apply_move(posed, move_to(authored[piece], before[role]));
            stage.objects.set(piece, std::move(posed));
        }
        for (std::size_t& piece : stage.pieces) piece = piece == a ? b : piece == b ? a : piece;
    }
}

// Pieces of the tray that are alike look alike, so the player may have put either in a place.
Course with_twins_as_placed(Course course, const Game& now) {
    const ObjectList& authored = now.authored().objects;
    const auto is_in_place_of = [&](std::size_t piece, std::size_t role) {
        Object turned = now.arranged().objects[piece];
        return turned.on_board() && std::ranges::any_of(course.stages, [&](const Course::Stage& stage) {
                   turned.angle = stage.objects[role].angle;
                   return stands_like(turned, stage.objects[role]);
               });
    };
    std::vector<std::size_t> tray;
    for (std::size_t i = 0; i < authored.size(); ++i) {
        if (!authored[i].on_board()) tray.push_back(i);
    }
    for (const std::size_t piece : tray) {
        for (const std::size_t role : tray) {
            if (!now.arranged().objects[piece].on_board() || is_in_place_of(piece, piece)) break;
            if (is_in_place_of(piece, role) && !is_in_place_of(role, role) &&
                can_stand_in(authored[piece], authored[role], course, role) &&
                can_stand_in(authored[role], authored[piece], course, piece))
                swap_roles(course, authored, piece, role);
        }
    }
    return course;
}

bool is_latch(const Object& object) {
    return object.is<Switch>() && object.as<Switch>()->latch;
}

std::ptrdiff_t latches_on(const Game& game) {
    return std::ranges::count_if(game.trace().sensors, [&](const Reception& sensor) {
        return is_latch(game.level().objects[sensor.object]) && is_switched_on(game, sensor.object);
    });
}

// Whether a hand that turns the piece by so much sets off a latch, after which there is no way on. Nothing if
// the piece cannot be turned that way.
std::optional<bool> sweep_locks_out(const Game& now, const Course& course, std::size_t piece, double degrees,
                                    Forecasts& forecasts) {
    const Object& authored = now.authored().objects[piece];
    const auto ticks = static_cast<Tick>(std::abs(degrees)) + 1;
    Steps sweep;
    for (Tick i = 1; i <= ticks; ++i) {
        const double angle =
            now.piece(piece).angle + degrees * static_cast<double>(i) / static_cast<double>(ticks);
        sweep.push_back(
            {now.tick() + i, {{authored.id, {}, nearest_legal_angle(authored, wrap_degrees(angle))}}});
    }
    forecasts.allow(most_watching_work);
    const Rehearsal* swept =
        forecasts.rehearse(now, sweep, sweep.back().tick + 1, std::vector<ObjectIndex>{});
    if (swept == nullptr) return std::nullopt;
    return latches_on(swept->game()) > latches_on(now) && !way_on(swept->game(), course, forecasts);
}

std::optional<double> long_turn_for(const Hint& hint, const Game& now, const Course& course,
                                    Forecasts& forecasts) {
    if (hint.kind != Hint::Kind::move || std::ranges::none_of(now.level().objects, is_latch))
        return std::nullopt;
    const Object& piece = now.piece(*hint.piece);
    const double short_turn = turn_between(piece.angle, hint.poses[*hint.piece].angle);
    const double long_turn = short_turn - std::copysign(360, short_turn);
    if (!piece.on_board() || short_turn == 0 || piece.player.range ||
        sweep_locks_out(now, course, *hint.piece, short_turn, forecasts) != true ||
        sweep_locks_out(now, course, *hint.piece, long_turn, forecasts) != false)
        return std::nullopt;
    return long_turn;
}

/// Picks the move to show out of a way on.
class HintPicker {
public:
    /// Without `forecasts`, the way is not known to win, and every piece that is out of place counts.
    HintPicker(const Game& now, const Course& course, WayOn way, std::span<const std::size_t> shown,
               Forecasts* forecasts)
        : now_(now), course_(course), way_(std::move(way)), shown_(shown), forecasts_(forecasts) {}

    Hint pick() {
        for (; step_ < way_.steps.size(); ++step_) {
            if (std::optional<Hint> hint = pick_in_step()) return *hint;
        }
        return {Hint::Kind::wait, {}, course_.stages.back().objects, way_.won_at};
    }

private:
    const ObjectList& goal() const { return course_.stages[way_.stage + step_].objects; }
    double miss_of(std::size_t piece) const {
        return miss_between(now_.arranged().objects[piece], goal()[piece]);
    }
    bool is_in_the_light(std::size_t piece) const {
        return goal()[piece].is<Light>() ||
               std::ranges::any_of(now_.trace().legs, [&](const Leg& leg) { return leg.object == piece; });
    }
    Move move_of(std::size_t piece) const { return move_to(now_.authored().objects[piece], goal()[piece]); }
    bool are_legal(std::span<const Move> moves) const {
        return make_moves(now_.authored(), now_.arranged(), moves, now_.tick()).has_value();
    }

    /// Takes their moves out of the step, if the way wins without them.
    bool can_leave(std::span<const std::size_t> pieces) {
        constexpr Tick spare = 2 * ticks_per_second;
        if (pieces.empty()) return true;
        if (forecasts_ == nullptr) return miss_of(pieces.front()) < 1;
        Steps fewer = way_.steps;
        for (const std::size_t piece : pieces)
            std::erase_if(fewer[step_].moves,
                          [&](const Move& move) { return move.object == goal()[piece].id; });
        if (forecasts_->rehearse(now_, fewer, way_.won_at + spare) == nullptr) return false;
        way_.steps = std::move(fewer);
        return true;
    }

    std::optional<Hint> pick_in_step() {
        std::vector<std::size_t> near;
        std::vector<std::size_t> pieces;
        for (const Move& move : way_.steps[step_].moves) {
            const std::size_t piece = goal().index_of(move.object).value_or(0);
            (miss_of(piece) < 1 ? near : pieces).push_back(piece);
        }
        // Clutter goes first, since it may lie where the next piece is to go.
        std::ranges::stable_sort(pieces, {}, [&](std::size_t i) { return goal()[i].on_board(); });
        // What is dark can be aimed at leisure, and without setting anything off.
        if (course_.stages.size() > 1)
            std::ranges::stable_sort(pieces, {}, [&](std::size_t i) { return is_in_the_light(i); });
        if (!can_leave(near)) {
            std::ranges::stable_sort(near, {}, [&](std::size_t i) { return -miss_of(i); });
            pieces.insert(pieces.begin(), near.begin(), near.end());
        }
        std::optional<Hint> repeated;
        std::optional<std::size_t> blocked;
        for (const std::size_t piece : pieces) {
            if (can_leave({&piece, 1})) continue;
            if (!are_legal(std::array{move_of(piece)})) {
                blocked = blocked.value_or(piece);
                continue;
            }
            const Hint hint{miss_of(piece) < 1 ? Hint::Kind::adjust : Hint::Kind::move, piece, goal(),
                            step_ > 0 || way_.waits ? way_.steps[step_].tick : 0};
            // In a solution of several steps, the order within a step may matter too.
            if (hint.kind == Hint::Kind::adjust || course_.stages.size() > 1 ||
                std::ranges::count(shown_, piece) == 0)
                return hint;
            if (!repeated) repeated = hint;
        }
        if (repeated || !blocked) return repeated;
        return room_for(*blocked).value_or(Hint{Hint::Kind::move, blocked, goal()});
    }

    /// Where pieces must change places, one of them has to go somewhere else first.
    std::optional<Hint> room_for(std::size_t piece) const {
        constexpr int places = 100;
        constexpr double golden_angle = 137.508;
        Placements placements(now_.level());
        placements.move(piece, goal()[piece]);
        const Placements::Fault fault = placements.fault_of(piece);
        const Object& other = now_.authored().objects[fault.other];
        if (!fault || fault.clash == Clash::outside_the_level || !other.is_piece()) return std::nullopt;
        for (int i = 0; i < places; ++i) {
            Object aside = now_.arranged().objects[fault.other];
            Move move{other.id};
            if (other.player.tray) {
                move.tray = true;
            } else if (other.player.can_move()) {
                const double radius = length(now_.level().size) / 2 * (i + 1) / places;
                move.position =
                    nearest_legal_position(other, aside.position + direction_of(golden_angle * i) * radius);
            } else {
                move.angle = nearest_legal_angle(other, wrap_degrees(golden_angle * i));
            }
            apply_move(aside, move);
            placements.move(fault.other, aside);
            const Placements::Fault left = placements.fault_of(piece);
            if ((left && left.other == fault.other) || !are_legal({&move, 1})) continue;
            Hint hint{Hint::Kind::make_room, fault.other, goal()};
            hint.poses.set(fault.other, std::move(aside));
            return hint;
        }
        return std::nullopt;
    }

    const Game& now_;
    const Course& course_;
    WayOn way_;
    std::span<const std::size_t> shown_;
    Forecasts* forecasts_;
    std::size_t step_ = 0;
};

}  // namespace

Hint next_hint(const Game& now, const Course& stored, std::span<const std::size_t> shown,
               Forecasts& forecasts) {
    if (now.out_of_time()) return {Hint::Kind::too_late};
    const Course course = with_twins_as_placed(stored, now);
    if (std::optional<WayOn> way = course.pace ? way_on(now, course, forecasts) : std::nullopt) {
        forecasts.allow(most_watching_work);
        Hint hint = HintPicker(now, course, std::move(*way), shown, &forecasts).pick();
        hint.long_turn = long_turn_for(hint, now, course, forecasts);
        return hint;
    }
    if (!forecasts.are_whole()) return {};

    // Starting again helps only if something has been lost that does not come back.
    const bool is_fresh = now.tick() < ticks_per_second && now.moves_to_present().empty();
    if (course.pace && !is_fresh) {
        if (latches_on(now) > 0 || has_bodies(now.level())) return {Hint::Kind::locked_out};
        if (now.deadline()) return {Hint::Kind::too_late};
        if (forecasts.has_allowance()) return {Hint::Kind::locked_out};
    }
    std::size_t stage = 0;
    while (stage + 1 < course.stages.size() &&
           std::ranges::all_of(course.stages[stage].switches,
                               [&](ObjectIndex i) { return is_switched_on(now, i); }))
        ++stage;
    return HintPicker(now, course, {stage, {{now.tick(), moves_to_stage(now, course, stage)}}}, shown,
                      nullptr)
        .pick();
}

}  // namespace moonbeam
