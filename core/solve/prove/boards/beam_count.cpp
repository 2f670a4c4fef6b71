#include "core/solve/prove/boards/beam_count.hpp"

#include <bit>
#include <cmath>
#include <set>

namespace moonbeam {
namespace {

bool are_opposed(Vec2 a, Vec2 b) {
    constexpr double nearly_one = 1 - 1e-9;
    return dot(a, b) < -nearly_one;
}

// Where one candidate, or all that is fixed, divides light.
class Forks {
public:
    void add(const LightMap& map, std::vector<LightMap::NodeId> onward) {
        if (onward.size() < 2) return;
        const Ray& one = map.nodes[onward.front()].ray;
        const std::array lines{line_of(one.direction), line_of(map.nodes[onward.back()].ray.direction)};
        crossings_.insert({rounded(one.origin), std::min(lines[0], lines[1]), std::max(lines[0], lines[1])});
        std::ranges::sort(onward);
        if (known_.insert(onward).second) gain_ += onward.size() - 1;
    }

    // Light that comes to a fork a second time adds nothing.
    std::size_t gain() const { return gain_; }
    // A crossing is a point of a splitter with the four arms that light can take there, in any colour.
    std::size_t crossings() const { return crossings_.size(); }

private:
    using Rounded = std::pair<std::int64_t, std::int64_t>;

    static Rounded rounded(Vec2 point) {
        constexpr double places_per_unit = 1e9;
        return {std::llround(point.x * places_per_unit), std::llround(point.y * places_per_unit)};
    }
    // Twice its angle, which is the same both ways.
    static Rounded line_of(Vec2 way) { return rounded({way.x * way.x - way.y * way.y, 2 * way.x * way.y}); }

    std::set<std::vector<LightMap::NodeId>> known_;
    std::set<std::array<Rounded, 3>> crossings_;
    std::size_t gain_ = 0;
};

// How many houses can be lit with so many crossings, where there is no glass.
//
// Light can be run backwards, so each arm of a crossing is one end of a path, whichever way that is lit. With
// a single beam, n crossings that are joined up have 2n + 1 arms free, besides the one on the light's own
// path. If no light comes in by a free arm, each crossing adds just one beam. The first that does was sent
// straight back, which costs one arm its house, or took a path between two free arms, which costs both. The
// light's own path can then have a house at its far end, behind the light.
class HouseLimit {
public:
    HouseLimit(const Level& level, const LightMap& map) {
        const Object* source = nullptr;
        for (const Object& object : level.objects) {
            if (!object.is<Light>()) continue;
            beams_ += static_cast<std::size_t>(object.as<Light>()->beams);
            source = &object;
        }
        has_one_fixed_beam_ = beams_ == 1 && !source->player.any();
        if (!has_one_fixed_beam_ || map.roots.empty()) return;
        for (const LightMap::Node& node : map.nodes) {
            visit_ways_on(node, [&](std::span<const LightMap::NodeId> onward) {
                for (const LightMap::NodeId next : onward)
                    can_send_back_ =
                        can_send_back_ || are_opposed(node.ray.direction, map.nodes[next].ray.direction);
            });
        }
        look_behind(map, map.nodes[map.roots.front()].ray);
    }

    std::size_t with(std::size_t crossings) const {
        if (!has_one_fixed_beam_ || crossings == 0) return beams_ + 2 * crossings;
        const std::size_t with_return =
            2 * crossings - (can_send_back_ ? 0 : 1) + (has_house_behind_ ? 1 : 0);
        return std::max(crossings + 1, with_return);
    }

private:
    template <class Visit>
    static void visit_ways_on(const LightMap::Node& node, const Visit& visit) {
        visit(node.onward);
        for (const LightMap::Turn& turn : node.turns) visit(turn.onward);
    }

    // Follows what comes back through the light, to where its path can end.
    void look_behind(const LightMap& map, const Ray& beam) {
        constexpr double near = 1000 * touch_distance;
        std::vector<bool> is_seen(map.nodes.size());
        std::vector<const LightMap::Node*> waiting;
        for (const LightMap::Node& node : map.nodes) {
            if (are_opposed(node.ray.direction, beam.direction) &&
                distance(Segment{node.ray.origin, node.end}, beam.origin) <= near)
                waiting.push_back(&node);
        }
        while (!waiting.empty()) {
            const LightMap::Node& node = *waiting.back();
            waiting.pop_back();
            has_house_behind_ = has_house_behind_ || node.house;
            visit_ways_on(node, [&](std::span<const LightMap::NodeId> onward) {
                if (onward.size() != 1 || is_seen[onward.front()]) return;
                const LightMap::Node& next = map.nodes[onward.front()];
                // A path that is sent straight back ends there.
                if (next.ray.direction == -node.ray.direction) return;
                is_seen[onward.front()] = true;
                waiting.push_back(&next);
            });
        }
    }

    std::size_t beams_ = 0;
    bool has_one_fixed_beam_ = false;
    bool can_send_back_ = false;
    bool has_house_behind_ = false;
};

}  // namespace

BeamCount::BeamCount(const Board& board, const LightMap& map) : gains(board.candidates.size()) {
    Forks fixed;
    std::vector<Forks> forks(board.candidates.size());
    for (const LightMap::Node& node : map.nodes) {
        fixed.add(map, node.onward);
        for (const LightMap::Turn& turn : node.turns) forks[turn.candidate].add(map, turn.onward);
    }
    beams = map.roots.size() + fixed.gain();
    std::size_t crossings = fixed.crossings();
    std::size_t crossings_of_a_divider = 0;
    for (const Candidates::Sort& sort : board.candidates.sorts()) {
        std::size_t most_gain = 0;
        std::size_t most_crossings = 0;
        for (Candidates::Id id = sort.first; id < sort.end; ++id) {
            most_gain = std::max(most_gain, forks[id].gain());
            most_crossings = std::max(most_crossings, forks[id].crossings());
            if (!sort.starts_on_board) gains[id] = forks[id].gain();
        }
        divides.push_back(!sort.starts_on_board && most_gain > 0);
        if (divides.back()) {
            dividers += sort.pieces.size();
            largest_gain = std::max(largest_gain, most_gain);
            crossings_of_a_divider = std::max(crossings_of_a_divider, most_crossings);
        } else {
            beams += most_gain;
            crossings += most_crossings;
        }
    }
    const Level& level = board.puzzle.level();
    if (std::ranges::any_of(level.objects, [](const Object& object) { return object.is<Glass>(); })) return;
    const HouseLimit limit(level, map);
    const auto houses = static_cast<std::size_t>(std::popcount(map.houses));
    while (least_dividers <= dividers &&
           limit.with(crossings + least_dividers * crossings_of_a_divider) < houses)
        ++least_dividers;
}

}  // namespace moonbeam
