#include "core/solve/rating/obvious_player.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

#include "core/game/freedom.hpp"
#include "core/level/count_of.hpp"
#include "core/light/aiming.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_thinking_work = 400'000;

// In diagonals of the level.
constexpr double spacing_of_places = 1.0 / 24;
constexpr double detour_for_a_colour = 0.2;
constexpr double detour_for_a_bounce = 0.1;

// A puzzle part-way through an attempt, in which each piece is moved once.
struct Position {
    Arrangement arrangement;
    std::vector<bool> is_settled;  ///< By piece.
};

// What a player makes of the light. It counts only as far as a pivot that has yet to be turned.
struct Outlook {
    std::vector<Segment> legs;
    std::set<std::size_t> pieces_met;
    std::uint64_t objects_met = 0;  ///< A hash, as is the next.
    std::uint64_t ends = 0;
    int goals = 0;
    bool meets_goals = false;
    double remoteness = 0;  ///< Of the dark houses.
};

bool stays_in_place(const Puzzle& puzzle, std::size_t piece) {
    return !puzzle.authored(piece).player.can_move();
}

double remoteness_of(const Puzzle& puzzle, const Trace& trace, std::span<const Leg> last_legs) {
    const double diagonal = length(puzzle.level().size);
    double sum = 0;
    for (const Reception& house : trace.houses) {
        const Object& object = puzzle.level().objects[house.object];
        const std::optional<Color> wanted = wanted_color(object.kind);
        double least = house.lit ? 0 : 2;
        for (const Leg& leg : last_legs) {
            if (wanted && (leg.color & *wanted) == Color::none) continue;
            // Light that ends on a piece is as far as that piece, since it will go on from there.
            const double far = puzzle.piece_of(leg.object) ? distance(leg.to, object.position)
                                                           : distance(leg.path(), object.position);
            least =
                std::min(least, far / diagonal + (wanted && leg.color != *wanted ? detour_for_a_colour : 0));
        }
        sum += least;
    }
    return sum;
}

Outlook outlook_of(Trial& trial, const Position& position) {
    const Puzzle& puzzle = trial.puzzle();
    const double grain = length(puzzle.level().size) * spacing_of_places;
    const Trace& trace = trial.light_of(position.arrangement);
    Outlook outlook;
    std::vector<Leg> last_legs;
    std::vector<bool> goes_through(trace.beams.size());
    for (std::size_t i = 0; i < trace.beams.size(); ++i) {
        const Beam& beam = trace.beams[i];
        if (beam.parent && !goes_through[*beam.parent]) continue;
        goes_through[i] = true;
        for (const Leg& leg : trace.legs_of(beam)) {
            const std::optional<std::size_t> piece = puzzle.piece_of(leg.object);
            outlook.legs.push_back(leg.path());
            outlook.objects_met = mixed(outlook.objects_met, leg.object ? *leg.object + 1 : 0);
            outlook.ends =
                mixed(mixed(outlook.ends, static_cast<std::uint64_t>(std::llround(leg.to.x / grain))),
                      static_cast<std::uint64_t>(std::llround(leg.to.y / grain)));
            if (piece) outlook.pieces_met.insert(*piece);
            if (!piece && leg.event == Event::reflect) outlook.remoteness += detour_for_a_bounce;
            goes_through[i] = !piece || position.is_settled[*piece] || !stays_in_place(puzzle, *piece);
            if (!goes_through[i] || !leg.onward) last_legs.push_back(leg);
            if (!goes_through[i]) break;
        }
    }
    for (const auto* receptions : {&trace.houses, &trace.sensors}) {
        for (const Reception& each : *receptions) {
            if (each.lit) outlook.goals += puzzle.level().objects[each.object].is<Sleeper>() ? -1 : 1;
        }
    }
    outlook.meets_goals = trace.meets_goals();
    outlook.remoteness += remoteness_of(puzzle, trace, last_legs);
    return outlook;
}

// A pivot that stands edge-on to the light is not met by it, but could be.
bool is_in_the_light(const Puzzle& puzzle, std::size_t piece, const Outlook& outlook) {
    const Object& object = puzzle.authored(piece);
    return object.is<Light>() || outlook.pieces_met.contains(piece) ||
           std::ranges::any_of(outlook.legs, [&](const Segment& leg) {
               return distance(leg, object.position) < puzzle.pieces()[piece].reach / 2;
           });
}

std::set<Vec2> places_for(const Puzzle& puzzle, std::size_t piece, const Outlook& outlook) {
    constexpr int places_on_a_rail = 96;
    constexpr double most_places_on_a_leg = 64;
    const Object& object = puzzle.authored(piece);
    if (stays_in_place(puzzle, piece)) return {object.position};
    std::set<Vec2> places;
    if (const Freedom& last = puzzle.freedoms_of(piece).back(); last.way == Freedom::Way::rail) {
        for (int i = 0; i <= places_on_a_rail; ++i)
            places.insert(puzzle.with_value(last, {}, last.span.to * i / places_on_a_rail).position);
        return places;
    }
    const double spacing =
        object.player.grid > 0 ? object.player.grid / 2 : length(puzzle.level().size) * spacing_of_places;
    for (const Segment& leg : outlook.legs) {
        const int count = static_cast<int>(std::min(most_places_on_a_leg, length(leg) / spacing)) + 1;
        for (int i = 0; i < count; ++i)
            places.insert(nearest_legal_position(object, lerp(leg.a, leg.b, (i + 0.5) / count)));
    }
    return places;
}

std::vector<double> angles_for(const Puzzle& puzzle, std::size_t piece) {
    const Object& object = puzzle.authored(piece);
    const int count = stays_in_place(puzzle, piece) ? 720 : 24;
    std::vector<double> angles =
        legal_angles(object, static_cast<std::size_t>(count)).value_or(std::vector<double>{});
    for (int i = 0, wanted = angles.empty() ? count : 0; i < wanted; ++i)
        angles.push_back(nearest_legal_angle(object, 360.0 * i / count));
    // Half a turn changes nothing for these.
    const auto* mirror = object.as<Mirror>();
    const bool is_symmetric = can_be_aimed(object) && (mirror == nullptr || mirror->two_sided);
    const auto order = [&](double angle) { return is_symmetric ? std::fmod(tidy(angle), 180) : angle; };
    std::ranges::stable_sort(angles, {}, order);
    angles.erase(std::ranges::unique(angles, {}, order).begin(), angles.end());
    return angles;
}

// The different things that a player who follows the light can do next, the best-looking first. A move looks
// better if it lights more goals, and then if it brings the light nearer to the dark houses.
class MoveFinder {
public:
    MoveFinder(Trial& trial, const Position& position, const Arrangement& intended)
        : trial_(trial),
          puzzle_(trial.puzzle()),
          position_(position),
          intended_(intended),
          now_(outlook_of(trial, position)) {}

    std::vector<Position> find() {
        std::set<std::size_t> tray_sorts;
        for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
            if (position_.is_settled[piece]) continue;
            if (stays_in_place(puzzle_, piece) && !is_in_the_light(puzzle_, piece, now_)) continue;
            if (puzzle_.authored(piece).on_board() ||
                tray_sorts.insert(puzzle_.pieces()[piece].first_twin).second)
                add_moves_of(piece);
        }
        std::ranges::stable_sort(moves_, {}, &Seen::rank);
        std::vector<Position> moves;
        moves.reserve(moves_.size());
        for (Seen& move : moves_) moves.push_back(std::move(move.position));
        return moves;
    }

private:
    struct Seen {
        Position position;
        /// The pose settles a tie, so that the order of the objects in the file does not.
        std::tuple<int, double, Vec2, double> rank;
        bool is_intended = false;
    };

    // Poses that do the same are one move.
    void add_moves_of(std::size_t piece) {
        std::map<std::uint64_t, std::vector<Seen>> alike;
        for (std::size_t twin = 0; twin < intended_.poses.size(); ++twin) {
            if (puzzle_.pieces()[twin].first_twin == puzzle_.pieces()[piece].first_twin &&
                intended_.poses[twin].on_board)
                look_at(piece, intended_.poses[twin], true, alike);
        }
        const std::vector<double> angles = angles_for(puzzle_, piece);
        for (const Vec2 place : places_for(puzzle_, piece, now_)) {
            for (const double angle : angles) look_at(piece, {place, angle}, false, alike);
        }
        for (auto& [effect, poses] : alike)
            moves_.push_back(std::move(poses[poses.front().is_intended ? 0 : poses.size() / 2]));
    }

    bool has_piece_left_to_place(const Position& position) const {
        for (std::size_t piece = 0; piece < position.is_settled.size(); ++piece) {
            if (!position.is_settled[piece] && !stays_in_place(puzzle_, piece)) return true;
        }
        return false;
    }

    /// A hash, which is 0 if there are none.
    std::uint64_t new_pivots_reached(const Position& position, const Outlook& then) const {
        std::uint64_t pivots = 0;
        for (std::size_t piece = 0; piece < position.is_settled.size(); ++piece) {
            if (!position.is_settled[piece] && is_in_the_light(puzzle_, piece, then) &&
                !is_in_the_light(puzzle_, piece, now_))
                pivots = mixed(pivots, piece + 1);
        }
        return pivots;
    }

    void look_at(std::size_t piece, const Pose& pose, bool is_intended,
                 std::map<std::uint64_t, std::vector<Seen>>& alike) {
        Position next = position_;
        next.arrangement.poses[piece] = pose;
        next.is_settled[piece] = true;
        trial_.arrange(next.arrangement);
        if (!trial_.is_legal(piece)) return;
        const Outlook then = outlook_of(trial_, next);
        const bool acts = then.pieces_met.contains(piece) || now_.pieces_met.contains(piece) ||
                          puzzle_.authored(piece).is<Light>();
        // Nobody takes the light away from a piece that they have just set.
        const bool undoes = std::ranges::any_of(now_.pieces_met, [&](std::size_t other) {
            return position_.is_settled[other] && !then.pieces_met.contains(other);
        });
        const bool may_go_on = has_piece_left_to_place(next);
        const bool gains = then.goals > now_.goals || then.meets_goals;
        if (!acts || undoes) return;
        const std::uint64_t prospect = may_go_on ? then.ends : new_pivots_reached(next, then);
        if (!gains && !may_go_on && prospect == 0) return;
        alike[mixed(then.objects_met, prospect)].push_back(
            {std::move(next), {-then.goals, tidy(then.remoteness), pose.position, pose.angle}, is_intended});
    }

    Trial& trial_;
    const Puzzle& puzzle_;
    const Position& position_;
    const Arrangement& intended_;
    Outlook now_;
    std::vector<Seen> moves_;
};

// Twins are sorted, since it makes no difference which of them is where.
std::vector<std::tuple<std::size_t, Vec2, double>> key_of(const Puzzle& puzzle, const Position& position) {
    std::vector<std::tuple<std::size_t, Vec2, double>> key;
    for (std::size_t piece = 0; piece < position.is_settled.size(); ++piece) {
        const Pose& pose = position.arrangement.poses[piece];
        if (position.is_settled[piece])
            key.emplace_back(puzzle.pieces()[piece].first_twin, pose.position, pose.angle);
    }
    std::ranges::sort(key);
    return key;
}

}  // namespace

std::optional<Thinking> think_through(const Puzzle& puzzle, const Win& intended, Meter& meter) {
    Trial trial(puzzle);
    Position start{puzzle.start(), std::vector<bool>(puzzle.pieces().size())};
    start.arrangement.moment = intended.arrangement.moment;
    // By how many better-looking moves were passed over on the way there. Of equals, the latest comes first.
    std::multimap<std::size_t, Position> untried{{0, std::move(start)}};
    std::set<decltype(key_of(puzzle, start))> seen;
    Thinking thinking;
    const std::size_t end = meter.done() + most_thinking_work;
    while (!untried.empty() && thinking.dead_ends < most_dead_ends) {
        const auto next = std::prev(untried.upper_bound(untried.begin()->first));
        const std::size_t passed_over = next->first;
        std::optional<Position> position = std::move(untried.extract(next).mapped());
        while (position) {
            if (meter.done() > end || meter.cancelled()) return std::nullopt;
            thinking.won = trial.wins(position->arrangement);
            if (thinking.won) return thinking;
            std::vector<Position> moves = MoveFinder(trial, *position, intended.arrangement).find();
            meter.add(trial.take_work());
            const bool has_moves = !moves.empty();
            std::erase_if(moves,
                          [&](const Position& move) { return !seen.insert(key_of(puzzle, move)).second; });
            thinking.choices += moves.size() > 1 ? 1U : 0U;
            thinking.dead_ends += has_moves ? 0U : 1U;
            for (std::size_t rank = 1; rank < moves.size(); ++rank)
                untried.emplace(passed_over + rank, std::move(moves[rank]));
            position = moves.empty() ? std::nullopt : std::optional(std::move(moves.front()));
        }
    }
    return untried.empty() ? std::nullopt : std::optional(thinking);
}

std::string thinking_text(const Thinking& thinking) {
    if (thinking.dead_ends == 0) return "won at the first attempt";
    return fmt::format("{} after {} and {}", thinking.won ? "won" : "gave up",
                       count_of(thinking.dead_ends, "dead end"), count_of(thinking.choices, "choice"));
}

}  // namespace moonbeam
