#include "tests/support/puzzles/plain_player.hpp"

namespace moonbeam::test {
namespace {

std::vector<Move> whole_poses_of(const Object& piece) {
    std::vector<Move> poses;
    if (!piece.on_board()) poses.push_back({piece.id, piece.position, piece.angle, true});
    std::vector<Vec2> offsets = piece.player.rail;
    offsets.resize(std::max<std::size_t>(1, offsets.size()));
    for (const Vec2 offset : offsets) {
        for (int turns = 0; turns * piece.player.step < 360; ++turns)
            poses.push_back(
                {piece.id, piece.position + offset, wrap_degrees(piece.angle + turns * piece.player.step)});
    }
    return poses;
}

std::vector<std::vector<Move>> all_arrangements_of(const Level& level, const std::set<std::string>& frozen) {
    std::vector<std::vector<Move>> all(1);
    for (const Object& piece : level.objects) {
        if (!piece.is_piece() || frozen.contains(piece.id)) continue;
        std::vector<std::vector<Move>> longer;
        for (const Move& pose : whole_poses_of(piece)) {
            for (const std::vector<Move>& others : all) longer.emplace_back(others).push_back(pose);
        }
        all = std::move(longer);
    }
    return all;
}

std::set<PlainWay> ways_lit_in(const Game& game) {
    const Trace& light = game.trace();
    const ObjectList& objects = game.level().objects;
    std::set<PlainWay> ways;
    for (const Beam& last : light.beams) {
        const std::optional<ObjectIndex> goal = light.legs_of(last).back().object;
        if (!goal || !(objects[*goal].is<House>() || objects[*goal].is<Switch>()) ||
            !light.light_on(*goal)->lit)
            continue;
        PlainWay way;
        for (const Beam* beam = &last; beam != nullptr;
             beam = beam->parent ? &light.beams[*beam->parent] : nullptr) {
            for (std::size_t i = beam->leg_count; i-- > 0;)
                way.push_back(objects[*light.legs_of(*beam)[i].object].id);
        }
        way.push_back(objects[last.light].id);
        ways.emplace(way.rbegin(), way.rend());
    }
    return ways;
}

class PlainPlayer {
public:
    PlainPlayer(const Game& start, const PlainLimits& limits)
        : limits_(limits), hold_(longest_hold(start.authored())) {
        const std::vector<std::vector<Move>> arrangements =
            all_arrangements_of(start.authored(), limits.frozen);
        stay(start, 0);
        // A move can go from any arrangement to any other, so it does not matter which one led to a moment.
        for (std::size_t steps = 1, next = 0; next < plays_.moments.size(); ++steps) {
            for (const std::size_t end = plays_.moments.size(); next < end; ++next) {
                for (const std::vector<Move>& arrangement : arrangements) {
                    Game game = plays_.moments[next];
                    if (game.make(arrangement)) stay(std::move(game), steps);
                }
            }
        }
    }

    PlainPlays take() && { return std::move(plays_); }

private:
    void note_moment(const Game& game) {
        // A house that fills slowly would make too many.
        constexpr Tick longest_told_apart = 3;
        const Switches& switches = game.switches();
        const std::vector<double> charges =
            hold_ <= longest_told_apart ? game.charges() : std::vector<double>{};
        if (seen_
                .insert(
                    {switches.ticks_left(), switches.signals().any_on, switches.signals().all_on, charges})
                .second)
            plays_.moments.push_back(game);
    }

    void stay(Game game, std::size_t steps) {
        if (steps == 0) note_moment(game);
        for (const Tick end = game.tick() + hold_ + gate_settling_ticks / 2; game.tick() < end;) {
            const std::set<PlainWay> ways = ways_lit_in(game);
            plays_.ways.insert(ways.begin(), ways.end());
            const bool is_avoided = limits_.avoided && ways.contains(*limits_.avoided);
            if (is_avoided && game.level().objects.find(limits_.avoided->back())->is<Switch>()) return;
            const Signals before = game.switches().signals();
            const bool is_filling = game.trace().all_houses_lit();
            const bool was_at_rest = game.at_rest();
            game.run(was_at_rest && is_filling && hold_ > 3 ? hold_ : 1);
            if (game.won_at()) {
                if (!limits_.avoided || (!is_avoided && before == game.switches().signals()))
                    note_win(game, steps);
                return;
            }
            note_moment(game);
            if (was_at_rest && !is_filling) return;
        }
    }

    void note_win(const Game& game, std::size_t steps) {
        const std::size_t moved = game.moves_to_present().size();
        plays_.fewest_left_moved = plays_.fewest_steps ? std::min(plays_.fewest_left_moved, moved) : moved;
        plays_.fewest_steps = plays_.fewest_steps.value_or(steps);
    }

    const PlainLimits& limits_;
    Tick hold_;
    PlainPlays plays_;
    std::set<std::tuple<std::vector<Tick>, Channels, Channels, std::vector<double>>> seen_;
};

}  // namespace

PlainPlays all_plays_from(const Game& start, const PlainLimits& limits) {
    return PlainPlayer(start, limits).take();
}

}  // namespace moonbeam::test
