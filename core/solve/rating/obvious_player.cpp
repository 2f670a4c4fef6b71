#include "core/solve/rating/obvious_player.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

#include "core/level/count_of.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "core/solve/rating/ways_back.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_thinking_work = 400'000;

// As bad as passing over this many better-looking moves, which is more than the player has patience for.
constexpr std::size_t last_resort = most_dead_ends;

// In diagonals of the level.
constexpr double detour_for_a_colour = 0.2;
constexpr double detour_for_a_bounce = 0.1;

// What a player makes of the light. It counts only as far as a pivot that has yet to be turned.
struct Outlook {
    std::vector<SeenLeg> legs;
    std::set<std::size_t> pieces_met;
    std::uint64_t objects_met = 0;  ///< A hash, as is the next.
    std::uint64_t course = 0;       ///< Roughly which way each leg runs, and what it meets other than walls.
    int goals = 0;
    int colours = 0;  ///< Those that goals want and get, less those that they get and do not want.
    bool meets_goals = false;
    double remoteness = 0;  ///< Of the dark houses.
};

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

std::uint64_t nearest_whole(double value) {
    return static_cast<std::uint64_t>(std::llround(value));
}

void note_course(const Puzzle& puzzle, const Leg& leg, Outlook& outlook) {
    // Twins are alike, and so are all the things that only stop the light.
    const bool is_stopped = !leg.object || puzzle.level().objects[*leg.object].is_fixed_wall();
    const Vec2 way = leg.direction;
    outlook.objects_met = mixed(outlook.objects_met, leg.object ? *leg.object + 1 : 0);
    outlook.course = mixed(mixed(outlook.course, is_stopped ? 0 : name_in_routes(puzzle, *leg.object) + 1),
                           mixed(nearest_whole(way.x), nearest_whole(way.y)));
}

Outlook outlook_of(const Puzzle& puzzle, const WaysBack& ways, const Position& position, const Trace& trace) {
    Outlook outlook;
    std::vector<Leg> last_legs;
    std::vector<std::optional<std::size_t>> leg_before;
    // By beam: its last leg, if the light goes on from there.
    std::vector<std::optional<std::size_t>> goes_on_from(trace.beams.size());
    for (std::size_t i = 0; i < trace.beams.size(); ++i) {
        const Beam& beam = trace.beams[i];
        if (beam.parent && !goes_on_from[*beam.parent]) continue;
        if (beam.parent) goes_on_from[i] = goes_on_from[*beam.parent];
        for (const Leg& leg : trace.legs_of(beam)) {
            const std::optional<std::size_t> piece = puzzle.piece_of(leg.object);
            const Reception* goal = leg.object ? trace.light_on(*leg.object) : nullptr;
            leg_before.push_back(std::exchange(goes_on_from[i], outlook.legs.size()));
            outlook.legs.push_back({leg});
            if ((piece && position.is_settled[*piece]) ||
                (goal != nullptr && goal->lit && ways.is_goal(goal->object))) {
                for (std::optional<std::size_t> used = goes_on_from[i];
                     used && !outlook.legs[*used].is_in_use; used = leg_before[*used])
                    outlook.legs[*used].is_in_use = true;
            }
            note_course(puzzle, leg, outlook);
            if (piece) outlook.pieces_met.insert(*piece);
            if (!piece && leg.event == Event::reflect) outlook.remoteness += detour_for_a_bounce;
            const bool waits = piece && !position.is_settled[*piece] && stays_in_place(puzzle, *piece);
            if (waits || !leg.onward) last_legs.push_back(leg);
            if (!waits) continue;
            goes_on_from[i].reset();
            break;
        }
    }
    for (const auto* receptions : {&trace.houses, &trace.sensors}) {
        for (const Reception& each : *receptions) {
            if (each.lit) outlook.goals += ways.is_goal(each.object) ? 1 : -1;
            const std::optional<Color> wanted = wanted_color(puzzle.level().objects[each.object].kind);
            for (const Color part : primary_colours) {
                if (wanted && (each.received & part) == part)
                    outlook.colours += (*wanted & part) == part ? 1 : -1;
            }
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
           std::ranges::any_of(outlook.legs, [&](const SeenLeg& seen) {
               return distance(seen.leg.path(), object.position) < puzzle.pieces()[piece].reach / 2;
           });
}

struct Option {
    Position position;
    /// The pose settles a tie, so that the order of the objects in the file does not.
    std::tuple<double, int, bool, double, Vec2, double> rank;
    bool is_intended = false;
    bool is_hopeless = false;
};

// The different things that a player can do next, the best-looking first. A move looks better if the goals
// then need fewer pieces, next if more of them are lit, next if it saves a splitter, and last if it brings
// the light nearer to the dark houses.
class MoveFinder {
public:
    MoveFinder(Trial& trial, WaysBack& ways, const Position& position, const Arrangement& intended)
        : trial_(trial),
          ways_(ways),
          puzzle_(trial.puzzle()),
          position_(position),
          intended_(intended),
          now_(outlook_of(puzzle_, ways, position, trial.light_of(position.arrangement))) {}

    std::vector<Option> find() {
        ways_.look_from(position_);
        for (const std::size_t piece : pieces_in_hand(puzzle_, position_)) {
            if (!stays_in_place(puzzle_, piece) || is_in_the_light(puzzle_, piece, now_)) add_moves_of(piece);
        }
        std::ranges::stable_sort(moves_, {}, &Option::rank);
        return std::move(moves_);
    }

private:
    // Poses that come to the same thing are one move.
    void add_moves_of(std::size_t piece) {
        std::map<std::uint64_t, std::vector<Option>> alike;
        for (std::size_t twin = 0; twin < intended_.poses.size(); ++twin) {
            if (puzzle_.pieces()[twin].first_twin == puzzle_.pieces()[piece].first_twin &&
                intended_.poses[twin].on_board)
                look_at(piece, intended_.poses[twin], true, alike);
        }
        for (const Pose& pose : ways_.aimed_poses(position_, piece, now_.legs))
            look_at(piece, pose, false, alike);
        std::vector<Segment> paths;
        paths.reserve(now_.legs.size());
        for (const SeenLeg& seen : now_.legs) paths.push_back(seen.leg.path());
        const std::vector<double> angles = angles_to_try(puzzle_, piece);
        for (const Vec2 place : places_along(puzzle_, piece, paths)) {
            for (const double angle : angles) look_at(piece, {place, angle}, false, alike);
        }
        for (auto& [effect, poses] : alike) {
            if (!poses.front().is_intended) moves_.push_back(std::move(poses[poses.size() / 2]));
            for (Option& pose : poses) {
                if (pose.is_intended) moves_.push_back(std::move(pose));
            }
        }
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
                 std::map<std::uint64_t, std::vector<Option>>& alike) {
        Position next = position_;
        next.arrangement.poses[piece] = pose;
        next.is_settled[piece] = true;
        trial_.arrange(next.arrangement);
        if (!trial_.is_legal(piece)) return;
        const Trace& light = trial_.light();
        const Outlook then = outlook_of(puzzle_, ways_, next, light);
        const bool acts = then.pieces_met.contains(piece) || now_.pieces_met.contains(piece) ||
                          puzzle_.authored(piece).is<Light>();
        // Nobody takes the light away from a piece that they have just set.
        const bool undoes = std::ranges::any_of(now_.pieces_met, [&](std::size_t other) {
            return position_.is_settled[other] && !then.pieces_met.contains(other);
        });
        const bool may_go_on = has_piece_left_to_place(next);
        const bool gains = then.goals > now_.goals || then.colours > now_.colours || then.meets_goals;
        if (!acts || undoes) return;
        const std::uint64_t pivots = new_pivots_reached(next, then);
        if (!gains && !may_go_on && pivots == 0) return;
        const Shortfall shortfall =
            then.meets_goals ? Shortfall{} : ways_.shortfall_of(next, then.legs, light);
        const std::uint64_t effect = may_go_on ? mixed(then.course, shortfall.by_goal) : then.objects_met;
        const bool spends_a_splitter =
            puzzle_.authored(piece).is<Splitter>() && !stays_in_place(puzzle_, piece);
        alike[mixed(effect, pivots)].push_back({std::move(next),
                                                {tidy(shortfall.pieces), -then.goals, spends_a_splitter,
                                                 tidy(then.remoteness), pose.position, pose.angle},
                                                is_intended,
                                                shortfall.is_hopeless});
    }

    Trial& trial_;
    WaysBack& ways_;
    const Puzzle& puzzle_;
    const Position& position_;
    const Arrangement& intended_;
    Outlook now_;
    std::vector<Option> moves_;
};

bool is_on_the_way_to(const Arrangement& intended, const Position& position) {
    for (std::size_t piece = 0; piece < position.is_settled.size(); ++piece) {
        if (position.is_settled[piece] &&
            std::ranges::count(intended.poses, position.arrangement.poses[piece]) == 0)
            return false;
    }
    return true;
}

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
    if (!intended.steps.empty()) return std::nullopt;
    Trial trial(puzzle);
    WaysBack ways(puzzle, trial.light_of(intended.arrangement));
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
            std::vector<Position> moves;
            bool has_moves = false;
            for (Option& move : MoveFinder(trial, ways, *position, intended.arrangement).find()) {
                has_moves = has_moves || !move.is_hopeless;
                if (move.is_hopeless) {
                    // A trick, which the player sees only when all else has failed.
                    if (is_on_the_way_to(intended.arrangement, move.position))
                        untried.emplace(passed_over + last_resort, std::move(move.position));
                } else if (seen.insert(key_of(puzzle, move.position)).second) {
                    moves.push_back(std::move(move.position));
                }
            }
            meter.add(trial.take_work() + ways.take_work());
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
