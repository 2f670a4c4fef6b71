#include "core/solve/rating/ways_back.hpp"

#include "core/game/freedom.hpp"
#include "core/light/aiming.hpp"
#include "core/light/cast.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {
namespace {

// Headings closer than this many degrees are one to the eye.
constexpr double alike_headings = 11;
// A mirror this many degrees off still seems to point the right way.
constexpr double aim_by_eye = 1;

// A step is one test of a leg against a line.
constexpr std::size_t steps_of_a_try = 500;
constexpr std::size_t steps_of_a_cast = 50;
constexpr std::size_t steps_of_a_pose = 20;

std::vector<ObjectIndex> objects_of_pieces(const Puzzle& puzzle) {
    std::vector<ObjectIndex> objects;
    for (const Puzzle::Piece& piece : puzzle.pieces()) objects.push_back(piece.object);
    return objects;
}

Vec2 reflected_by(Vec2 normal, Vec2 heading) {
    return heading - normal * (2 * dot(heading, normal));
}

bool is_same_heading(Vec2 a, Vec2 b) {
    return touches(a, b);
}

// A piece on a grid sends its light along the grid's lines, which need not run through a goal's middle.
std::set<Vec2> ends_of_ways_to(const Puzzle& puzzle, const Object& goal,
                               std::span<const std::size_t> turners) {
    constexpr int parts = 3;
    const Bounds area = bounds_of(goal);
    std::set<Vec2> ends;
    for (const std::size_t piece : turners) {
        const Object& object = puzzle.authored(piece);
        if (object.player.grid == 0 || !object.player.rail.empty()) continue;
        for (int row = 0; row <= parts; ++row) {
            for (int column = 0; column <= parts; ++column) {
                const Vec2 offset{area.size().x * column / parts, area.size().y * row / parts};
                const Vec2 place = nearest_legal_position(object, area.min + offset);
                if (area.contains(place)) ends.insert(place);
            }
        }
    }
    return ends.empty() ? std::set{lerp(area.min, area.max, 0.5)} : ends;
}

// How many filters it takes to get `part` of what is wanted out of `arriving`, and nothing else.
std::optional<int> filters_for(Color arriving, Color part, Color wanted, std::span<const Filter> filters) {
    const auto has_part = [&](Color colour) { return (colour & part) != Color::none; };
    if (has_part(arriving) && (arriving | wanted) == wanted) return 0;
    const auto helps = [&](const Filter& filter) {
        return has_part(filter.passes(arriving)) && filter.passes(arriving) != arriving;
    };
    return arriving != Color::none && std::ranges::any_of(filters, helps) ? std::optional(1) : std::nullopt;
}

}  // namespace

WaysBack::WaysBack(const Puzzle& puzzle, const Trace& winning)
    : puzzle_(puzzle), placing_(puzzle), stage_(puzzle.level(), objects_of_pieces(puzzle)) {
    for (const auto* receptions : {&winning.houses, &winning.sensors}) {
        for (const Reception& each : *receptions) {
            if (each.lit) goals_.push_back({each.object});
        }
    }
    choose_headings(winning);
}

bool WaysBack::is_goal(ObjectIndex object) const {
    return std::ranges::count(goals_, object, &Goal::object) > 0;
}

std::size_t WaysBack::take_work() {
    const std::size_t work = steps_ / steps_of_a_try;
    steps_ %= steps_of_a_try;
    return work;
}

void WaysBack::choose_headings(const Trace& winning) {
    std::vector<Vec2> normals;
    for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
        if (stays_in_place(puzzle_, piece) || !can_be_aimed(puzzle_.authored(piece))) continue;
        for (const double angle : angles_to_try(puzzle_, piece))
            normals.push_back(left_of(direction_of(angle)));
    }
    if (normals.empty()) return;
    const double alike = direction_of(alike_headings).x;
    const auto add = [&](Vec2 heading) {
        const auto known =
            std::ranges::find_if(headings_, [&](Vec2 other) { return dot(other, heading) > alike; });
        if (known == headings_.end()) return headings_.push_back(heading);
        has_all_headings_ = has_all_headings_ && is_same_heading(*known, heading);
    };
    for (const Leg& leg : winning.legs) add(leg.direction);
    // The list grows while it is read.
    for (std::size_t done = 0; done < headings_.size();) {
        const Vec2 heading = headings_[done++];
        for (const Vec2 normal : normals) add(reflected_by(normal, heading));
    }
}

WaysBack::Hand WaysBack::hand_in(const Position& position) const {
    Hand hand{.count = static_cast<int>(std::ranges::count(position.is_settled, false))};
    for (const std::size_t piece : pieces_in_hand(puzzle_, position)) {
        const Object& object = puzzle_.authored(piece);
        if (can_be_aimed(object)) hand.turners.push_back(piece);
        if (const auto* filter = object.as<Filter>()) hand.filters.push_back(*filter);
    }
    return hand;
}

void WaysBack::look_from(const Position& position) {
    sees_every_way_ = has_all_headings_;
    for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
        const Pose& pose = position.arrangement.poses[piece];
        Object& object = stage_.change(piece);
        object.position = pose.position;
        object.angle = pose.angle;
        object.player.tray = !position.is_settled[piece];
        if (!position.is_settled[piece] &&
            (stays_in_place(puzzle_, piece) || !(can_be_aimed(object) || object.is<Filter>())))
            sees_every_way_ = false;
    }
    const Hand hand = hand_in(position);
    for (Goal& goal : goals_) draw_lines(goal, position, hand);
}

std::vector<Vec2> WaysBack::headings_into(Vec2 place, const Hand& hand) const {
    std::vector<Vec2> headings = headings_;
    for (const std::size_t piece : hand.turners) {
        const Vec2 pivot = puzzle_.authored(piece).position;
        if (stays_in_place(puzzle_, piece) && pivot != place) headings.push_back(normalized(place - pivot));
    }
    return headings;
}

void WaysBack::draw_lines(Goal& goal, const Position& position, const Hand& hand) {
    // So many can be followed round yet another corner.
    constexpr std::size_t few_ways = 6;
    // A wide fan is drawn from fewer places.
    const double free_spacing = grain_of(puzzle_) * std::sqrt(static_cast<double>(headings_.size()) / 4);
    constexpr Tinting untinted{Color::none, Color::red,     Color::green, Color::yellow,
                               Color::blue, Color::magenta, Color::cyan,  Color::white};
    goal.lines.clear();
    std::set<std::tuple<Vec2, double, Tinting>> drawn;
    for (const Vec2 end : ends_of_ways_to(puzzle_, stage_.scene().objects()[goal.object], hand.turners)) {
        for (const Vec2 heading : headings_into(end, hand))
            follow_back(goal, {{end, end}, heading, untinted});
    }
    const auto bend = [&](const Line& line, std::size_t piece) {
        const PlayerRights& rights = puzzle_.authored(piece).player;
        const double spacing = rights.grid > 0 ? rights.grid : free_spacing;
        for (const Vec2 place : places_along(puzzle_, piece, {&line.path, 1})) {
            if (distance(line.path, place) > puzzle_.pieces()[piece].reach / 2) continue;
            const Vec2 cell = rights.can_move()
                                  ? Vec2{std::round(place.x / spacing), std::round(place.y / spacing)}
                                  : place;
            for (const Vec2 heading : headings_into(place, hand)) {
                const std::tuple key{cell, heading_of(heading), line.tinting};
                ++steps_;
                if (drawn.contains(key) || !pose_between(position, piece, place, heading, line.heading))
                    continue;
                drawn.insert(key);
                follow_back(goal, {{place, place}, heading, line.tinting, line.pieces + 1});
            }
        }
    };
    // Such a piece has only to follow the open space, which is seen at a glance however many lines it holds.
    const bool roams = std::ranges::any_of(hand.turners, [&](std::size_t piece) {
        const PlayerRights& rights = puzzle_.authored(piece).player;
        return rights.can_move() && rights.grid == 0 && rights.rail.empty();
    });
    // Lines that run side by side and equally far are one way.
    std::set<std::pair<double, double>> ways;
    std::size_t first = 0;
    // The next move takes one piece, and putting the light on a line another.
    for (goal.horizon = 1; goal.horizon + 2 <= hand.count; ++goal.horizon) {
        const std::size_t end = goal.lines.size();
        const std::size_t known = ways.size();
        for (const Line& line : std::span(goal.lines).subspan(first))
            ways.emplace(std::round(heading_of(line.heading)),
                         std::round(dot(line.path.b, line.heading) / grain_of(puzzle_)));
        if (goal.horizon > 1 && ways.size() - known > few_ways && !roams) return;
        for (; first < end; ++first) {
            for (const std::size_t piece : hand.turners) bend(Line(goal.lines[first]), piece);
        }
    }
}

void WaysBack::follow_back(Goal& goal, const Line& start) {
    constexpr int most_legs = 16;
    const Scene& scene = stage_.scene();
    std::vector<Line> open{start};
    for (int legs = 0; legs < most_legs && !open.empty(); ++legs) {
        Line line = open.back();
        open.pop_back();
        steps_ += steps_of_a_cast;
        const Leg leg = cast_leg(scene, {line.path.b, -line.heading}, Color::white).leg;
        line.path = leg.path();
        // The first leg only gets out of the goal.
        if (leg.object == goal.object && legs == 0 && start.pieces == 0) {
            open.push_back(line);
            continue;
        }
        goal.lines.push_back(line);
        if (!leg.object || is_odd(leg.event)) continue;
        const Object& met = scene.objects()[*leg.object];
        if (met.is<Glass>()) sees_every_way_ = false;
        if (met.is<Gate>() || leg.event == Event::split) open.push_back(line);
        if (const auto* filter = met.as<Filter>();
            filter != nullptr && filter->one_way == (leg.event == Event::absorb)) {
            open.push_back(line);
            for (const Color colour : choices_of(Color{}))
                open.back().tinting.at(static_cast<std::size_t>(colour)) =
                    line.tinting.at(static_cast<std::size_t>(filter->passes(colour)));
        }
        if (leg.event == Event::reflect || leg.event == Event::split) {
            line.heading = reflected_by(leg.normal, line.heading);
            open.push_back(line);
        }
    }
}

std::optional<Pose> WaysBack::pose_between(const Position& position, std::size_t piece, Vec2 place, Vec2 in,
                                           Vec2 out) {
    if (is_same_heading(in, out)) return std::nullopt;
    steps_ += steps_of_a_pose;
    const Object& object = puzzle_.authored(piece);
    const double front = mirror_angle_between(in, out);
    // Light meets a pivot off its middle, so only turning it shows whether a step will do.
    if (stays_in_place(puzzle_, piece)) return Pose{place, nearest_legal_angle(object, front)};
    for (const double wanted : {front, wrap_degrees(front + 180)}) {
        const Pose pose{place, nearest_legal_angle(object, wanted)};
        if (std::abs(turn_between(pose.angle, wanted)) <= aim_by_eye) {
            placed_ = position.arrangement;
            placed_.poses[piece] = pose;
            placing_.arrange(placed_);
            return placing_.is_legal(piece) ? std::optional(pose) : std::nullopt;
        }
        if (!has_two_fronts(object)) break;
    }
    return std::nullopt;
}

std::optional<Pose> WaysBack::pose_onto(const Position& position, std::size_t piece, const SeenLeg& seen,
                                        const Line& line) {
    const Object& object = puzzle_.authored(piece);
    const Puzzle::Piece& facts = puzzle_.pieces()[piece];
    const Leg& leg = seen.leg;
    ++steps_;
    if (seen.is_in_use && !object.is<Splitter>()) return std::nullopt;
    Vec2 place = object.position;
    if (!stays_in_place(puzzle_, piece)) {
        const std::optional<Vec2> crossing = intersect(leg.path(), line.path).point;
        if (!crossing) return std::nullopt;
        place = nearest_legal_position(object, facts.rail, *crossing);
    }
    const bool is_met = leg.object == facts.object || distance(leg.path(), place) <= facts.reach / 2;
    if (!is_met || distance(line.path, place) > facts.reach / 2) return std::nullopt;
    return pose_between(position, piece, place, leg.direction, line.heading);
}

std::optional<int> WaysBack::pieces_for(const Goal& goal, Color part, const Position& position,
                                        const Hand& hand, std::span<const SeenLeg> legs) {
    const Color wanted = wanted_color(puzzle_.level().objects[goal.object].kind).value_or(Color::white);
    std::optional<int> fewest;
    for (const Line& line : goal.lines) {
        if (fewest && *fewest <= line.pieces) break;
        for (const SeenLeg& seen : legs) {
            const Color arriving = line.tinting.at(static_cast<std::size_t>(seen.leg.color));
            const std::optional<int> filters = filters_for(arriving, part, wanted, hand.filters);
            if (!filters) continue;
            const bool runs_along = is_same_heading(seen.leg.direction, line.heading) &&
                                    distance(line.path, seen.leg.to) < grain_of(puzzle_) / 2;
            const int pieces = line.pieces + *filters + (runs_along ? 0 : 1);
            const auto turns_it = [&](std::size_t piece) {
                return pose_onto(position, piece, seen, line).has_value();
            };
            if ((!fewest || pieces < *fewest) && (runs_along || std::ranges::any_of(hand.turners, turns_it)))
                fewest = pieces;
        }
    }
    return fewest;
}

Shortfall WaysBack::shortfall_of(const Position& position, std::span<const SeenLeg> legs,
                                 const Trace& light) {
    const Hand hand = hand_in(position);
    Shortfall shortfall;
    for (const Goal& goal : goals_) {
        const Reception* reception = light.light_on(goal.object);
        if (reception != nullptr && reception->lit) continue;
        // The parts of a mixed colour may come by different ways.
        const std::optional<Color> wanted = wanted_color(puzzle_.level().objects[goal.object].kind);
        int sum = 0;
        int parts = 0;
        for (const Color primary : primary_colours) {
            if ((wanted.value_or(Color::red) & primary) == Color::none) continue;
            const int out_of_sight = goal.horizon + 1;
            const int pieces = pieces_for(goal, wanted ? primary : Color::white, position, hand, legs)
                                   .value_or(out_of_sight);
            sum += std::min(pieces, out_of_sight);
            ++parts;
            shortfall.by_goal =
                mixed(mixed(shortfall.by_goal, goal.object), static_cast<std::uint64_t>(pieces));
            shortfall.is_hopeless =
                shortfall.is_hopeless || (sees_every_way_ && std::min(pieces, out_of_sight) > hand.count);
        }
        shortfall.pieces += std::max(1.0, static_cast<double>(sum) / parts);
    }
    return shortfall;
}

std::vector<Pose> WaysBack::aimed_poses(const Position& position, std::size_t piece,
                                        std::span<const SeenLeg> legs) {
    constexpr std::size_t most_for_a_goal = 32;
    std::vector<Pose> poses;
    if (stays_in_place(puzzle_, piece) || !can_be_aimed(puzzle_.authored(piece))) return poses;
    for (const Goal& goal : goals_) {
        const std::size_t end = poses.size() + most_for_a_goal;
        for (auto line = goal.lines.begin(); line != goal.lines.end() && poses.size() < end; ++line) {
            for (const SeenLeg& seen : legs) {
                if (const std::optional<Pose> pose = pose_onto(position, piece, seen, *line))
                    poses.push_back(*pose);
            }
        }
    }
    return poses;
}

}  // namespace moonbeam
