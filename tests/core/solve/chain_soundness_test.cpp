#include <doctest/doctest.h>

#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/prove/chains/chain_proof.hpp"
#include "core/solve/prove/chains/lengthening.hpp"
#include "core/solve/prove/chains/sample.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/puzzles/feature_levels.hpp"
#include "tests/support/puzzles/halls.hpp"
#include "tests/support/puzzles/plain_judge.hpp"
#include "tests/support/puzzles/proving.hpp"
#include "tests/support/puzzles/walling.hpp"

namespace moonbeam::test {
namespace {

Answer answer_by_chains(const Puzzle& puzzle, const WantedWins& wanted, std::size_t work) {
    return answer_of(*chains::proof_of_any_size(puzzle, wanted), puzzle, work);
}

bool is_for_chains(const Puzzle& puzzle) {
    return !gap_in_proofs(puzzle.level()) && chains::Survey::suits(puzzle);
}

// The same angle, as near as can be to the middle of `range`.
double turned_towards(Interval range, double angle, double period = 360) {
    return chains::mid(range) + std::remainder(angle - chains::mid(range), period);
}

bool lies_within(Interval range, double value) {
    constexpr double rounding = 1e-9;
    return range.from - rounding <= value && value <= range.to + rounding;
}

/// Follows one way of the game's own light with a chain, which it narrows, splits and squeezes as it goes.
class ChainWalk {
public:
    ChainWalk(const chains::Survey& survey, const Arrangement& real, std::uint64_t seed)
        : survey_(survey),
          real_(real),
          trial_(survey.puzzle),
          narrowing_(survey),
          sample_(survey, narrowing_),
          dice_(seed) {}

    /// The step that lost the light. Empty if none did.
    std::string follow(ObjectIndex light, const std::vector<Leg>& way, std::size_t goal) {
        light_ = light;
        std::vector<chains::Chain> held;
        held.reserve(survey_.first_boxes.size());
        for (const PoseBox& box : survey_.first_boxes) held.push_back({box, {}, 1, goal});
        for (auto leg = way.begin(); leg != way.end(); ++leg) {
            legs_.push_back(*leg);
            std::vector<chains::Chain> longer;
            for (const chains::Chain& chain : held)
                std::ranges::move(lengthened(chain, survey_), std::back_inserter(longer));
            held = std::move(longer);
            if (!sift(held)) return "lengthening";
            if (leg + 1 != way.end() && held.size() == 1 && held.front().links.back().follows_on() &&
                dice_.chance(0.1)) {
                const chains::Link last = held.front().links.back();
                for (auto later = leg; later != way.end(); ++later) {
                    if (later->object == leg->object && (later - 1)->object == last.from().object &&
                        later->color == last.color &&
                        lies_within(last.sight->headings,
                                    turned_towards(last.sight->headings, heading_of(later->direction))))
                        leg = later;
                }
                legs_.push_back(*leg);
                held = {with_echo(held.front())};
                if (!sift(held)) return "an echo";
            }
            for (std::size_t times = dice_.below(3); times > 0; --times) {
                for (chains::Chain& chain : held) squeeze(chain);
                if (!sift(held)) return "squeezing";
                if (!split(held)) return "splitting";
            }
        }
        return {};
    }

private:
    Vec2 real_position_of(const chains::Station& station) const {
        return station.piece ? real_.poses[*station.piece].position
                             : survey_.puzzle.level().objects[station.object].position;
    }

    double moment_of(const chains::Link& link, const Leg& leg) const {
        return cross(leg.direction, real_position_of(link.to()) - leg.from);
    }

    bool holds(const chains::Link& link, const Leg& leg) const {
        const Vec2 start = link.sight->cone.framed(leg.from);
        const Vec2 way = link.sight->cone.turned_in(leg.direction);
        const double slope = way.y / way.x;
        const Bundle parallel =
            link.passage.lines.where({1, 0}, slope - 1e-12).where({-1, 0}, -slope - 1e-12);
        return link.to().object == leg.object && link.color == leg.color &&
               lies_within(link.heading, turned_towards(link.heading, heading_of(leg.direction))) &&
               lies_within(link.moment, moment_of(link, leg)) &&
               lies_within(chains::padded(parallel.heights_at(start.x), touch_distance), start.y);
    }

    bool holds_pose(const PoseRange& range, std::size_t piece) const {
        const Puzzle& puzzle = survey_.puzzle;
        const std::optional<Sides> sides = sides_of(puzzle.authored(piece));
        for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size(); ++i) {
            const Freedom& freedom = puzzle.freedoms_of(piece)[i];
            double value = puzzle.value_of(freedom, real_.poses[piece]);
            if (freedom.way == Freedom::Way::angle && range.keeps_angle) {
                if (real_.poses[piece].angle != puzzle.start().poses[piece].angle) return false;
                continue;
            }
            if (freedom.wraps())
                value =
                    turned_towards(range.values[i], value, sides && sides->front == sides->back ? 180 : 360);
            if (!lies_within(chains::padded(range.values[i], touch_distance), value)) return false;
        }
        return true;
    }

    bool holds(const chains::Chain& chain) const {
        for (std::size_t piece = 0; piece < real_.poses.size(); ++piece) {
            if (!holds_pose(chain.box.pieces[piece], piece)) return false;
        }
        return chain.links.front().from().object == light_ &&
               std::ranges::equal(chain.links, legs_,
                                  [&](const chains::Link& link, const Leg& leg) { return holds(link, leg); });
    }

    bool survives(chains::Chain& chain) {
        std::size_t work = 0;
        return holds(chain) && hops_left(chain, survey_, work) && narrowing_.narrow(chain) &&
               narrowing_.system().solve() && holds(chain);
    }

    bool sift(std::vector<chains::Chain>& held) {
        std::vector<chains::Chain> kept;
        for (chains::Chain& chain : held) {
            if (survives(chain)) kept.push_back(chain);
        }
        held = std::move(kept);
        return !held.empty();
    }

    // The real light is then often at the very end of a range, where a bound is tightest.
    void squeeze(chains::Chain& chain) {
        const std::size_t number = dice_.below(chain.links.size());
        chains::Link& link = chain.links[number];
        const auto round = [&](double value) {
            const auto room = [&] { return dice_.pick(std::array{1e-9, 1e-9, 1e-3, 1.0, 10.0, 100.0}); };
            return Interval{value - room(), value + room()};
        };
        link.heading = chains::common(
            link.heading, round(turned_towards(link.heading, heading_of(legs_[number].direction))));
        link.moment = chains::common(
            link.moment, chains::padded(round(moment_of(link, legs_[number])), 3 * touch_distance));
    }

    bool split(std::vector<chains::Chain>& held) {
        chains::Chain chain = held.back();
        if (!survives(chain)) return true;
        sample_.take(chain, trial_);
        const std::optional<chains::Halves> halves = sample_.split(trial_);
        if (!halves) return true;
        held.pop_back();
        held.insert(held.end(), halves->begin(), halves->end());
        if (dice_.chance(0.3)) {
            held[held.size() - 2].join(held.back());
            held.pop_back();
        }
        return sift(held);
    }

    const chains::Survey& survey_;
    const Arrangement& real_;
    Trial trial_;
    chains::Narrowing narrowing_;
    chains::Sample sample_;
    Dice dice_;
    ObjectIndex light_ = 0;
    std::vector<Leg> legs_;  ///< One for each link.
};

std::vector<Leg> legs_from_the_light(const Trace& trace, const Beam& beam) {
    std::vector<Leg> legs =
        beam.parent ? legs_from_the_light(trace, trace.beams[*beam.parent]) : std::vector<Leg>{};
    legs.insert(legs.end(), trace.legs_of(beam).begin(), trace.legs_of(beam).end());
    return legs;
}

TEST_CASE("a chain holds each way of the real light, however it is narrowed and split") {
    constexpr std::size_t most_legs = 60;
    std::size_t ways = 0;
    std::size_t long_ways = 0;
    for (std::uint64_t seed = 0; seed < seeds(4000); ++seed) {
        const Level level =
            seed % 4 == 0 ? feature_level(seed, seed % 8 == 0) : hall_of_mirrors(seed, seed % 4 == 1);
        const Puzzle puzzle(level);
        if (!is_for_chains(puzzle)) continue;
        const Arrangement real = puzzle.after(level.solution);
        const Trace light = Trial(puzzle).light_of(real);
        if (light.legs.size() > most_legs) continue;
        chains::Survey survey(puzzle);
        for (Meter meter({}); !survey.is_complete();) survey.advance(1, meter);
        for (const Beam& beam : light.beams) {
            const std::vector<Leg> way = legs_from_the_light(light, beam);
            const auto goal = std::ranges::find(survey.needed(), way.back().object, &chains::Station::object);
            if (goal == survey.needed().end() || way.back().event != Event::absorb ||
                !light.light_on((*goal)->object)->lit)
                continue;
            const std::string step =
                ChainWalk(survey, real, seed)
                    .follow(beam.light, way, static_cast<std::size_t>(goal - survey.needed().begin()));
            if (!step.empty()) FAIL("seed ", seed, ": ", step, " loses the light of\n", level_text(level));
            ++ways;
            long_ways += way.size() > 4 ? 1U : 0U;
        }
    }
    MESSAGE(ways, " ways were followed, and ", long_ways, " of them were long");
    CHECK(long_ways * 20 > seeds(4000));
}

TEST_CASE("chains do not rule out a win that was planted with free angles") {
    std::size_t wins = 0;
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < seeds(1000); ++seed) {
        CAPTURE(seed);
        const Level level = hall_of_mirrors(seed, false);
        const Puzzle puzzle(level);
        Trial trial(puzzle);
        const Arrangement planted = puzzle.after(level.solution);
        if (!is_for_chains(puzzle) || !trial.wins(planted)) continue;
        const std::size_t moves = puzzle.pieces_moved(without_idle_moves(trial, planted));
        const Answer answer = answer_by_chains(puzzle, wins_with_at_most(puzzle, moves), 4000);
        CHECK(answer != Answer::none);
        ++wins;
        found += answer == Answer::found ? 1U : 0U;
    }
    MESSAGE(found, " of ", wins, " were found");
    CHECK(wins * 5 > seeds(1000));
    CHECK(found * 4 >= wins * 3);
}

TEST_CASE("no claim of the chains is refuted by playing every arrangement") {
    constexpr std::size_t most_legs = 20'000;
    constexpr std::size_t work = 4000;
    std::size_t proved = 0;
    std::size_t cheated = 0;
    for (std::uint64_t seed = 0; seed < seeds(600); ++seed) {
        CAPTURE(seed);
        Level level = seed % 2 == 0 ? feature_level(seed, true) : hall_of_mirrors(seed, true);
        if (seed % 6 == 1) level.objects.edit(0, [](Object& optic) { optic.must_be_passed = true; });
        const Puzzle puzzle(level);
        const std::optional<PlainJudge> judge =
            is_for_chains(puzzle) ? PlainJudge::of(level, most_legs) : std::nullopt;
        if (!judge) continue;
        Trial trial(puzzle);
        Meter meter({});
        std::set<std::set<std::vector<std::string>>> routes;
        for (const PlainWin& meant : judge->wins()) {
            if (meant.has_idle_move || routes.size() == 3 || !routes.insert(meant.ways).second) continue;
            const std::optional<Win> win = confirmed(trial, puzzle.after(meant.moves), meter);
            if (!win || !has_whole_route(puzzle, *win)) continue;
            CHECK(answer_by_chains(puzzle, wins_with_at_most(puzzle, meant.moves.size()), work) !=
                  Answer::none);
            const bool is_cheated = std::ranges::any_of(judge->wins(), [&](const PlainWin& other) {
                return judge->is_shortcut(level, other, meant);
            });
            const bool is_proved = answer_by_chains(puzzle, shortcuts_of(puzzle, win->pieces(), win->route),
                                                    work) == Answer::none;
            CHECK_FALSE((is_cheated && is_proved));
            proved += is_proved ? 1U : 0U;
            cheated += is_cheated ? 1U : 0U;
        }
    }
    MESSAGE(proved, " were proved, and ", cheated, " had a shortcut");
    CHECK(proved * 20 > seeds(600));
    CHECK(cheated * 20 > seeds(600));
}

// Each mirror has a storey of its own, and the light zigzags down through a gap in each floor.
Level storeys_with_gaps(std::span<const double> gaps, Dice& dice) {
    constexpr double storey = 110;
    const auto place_in = [&](std::size_t number) {
        return Vec2{number % 2 == 0 ? 200.0 : 600.0, storey * (static_cast<double>(number) + 0.5)};
    };
    Level level = level_of({light("moon", place_in(0) + Vec2{300, 0}, 180),
                            box("home", House{}, place_in(gaps.size()), {40, 40})});
    level.size = {800, storey * static_cast<double>(gaps.size() + 1)};
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        const Vec2 gap = lerp(place_in(i), place_in(i + 1), 0.5) + Vec2{dice.between(-2, 2), 0};
        level.objects.add(with_rights(mirror("m" + std::to_string(i), place_in(i), 0), {.rotate = true}));
        level.objects.add(wall("west" + std::to_string(i), {0, gap.y}, gap));
        level.objects.add(wall("east" + std::to_string(i), gap + Vec2{gaps[i], 0}, {level.size.x, gap.y}));
    }
    return level;
}

TEST_CASE(
    "chains find the way through eight gaps, however narrow, and prove that there is none if one is shut") {
    Dice dice(1);
    for (const double gap : {1.0, 0.1, 1e-2, 1e-3, 1e-4}) {
        for (std::uint64_t i = 0; i < seeds(4); ++i) {
            CAPTURE(gap);
            CAPTURE(i);
            std::vector<double> gaps(8, i % 2 == 0 ? 20 : gap);
            double& narrowest = gaps[dice.below(gaps.size())] = gap;
            const Answer answer =
                answer_by_chains(Puzzle(storeys_with_gaps(gaps, dice)), any_win(), usual_analysis_work);
            CHECK(answer != Answer::none);
            // The slack of eight legs adds up to more than the narrowest gaps, and then the aim may miss one.
            if (i % 2 == 0 || gap >= 1e-2) CHECK(answer == Answer::found);
            narrowest = 0;
            CHECK(answer_by_chains(Puzzle(storeys_with_gaps(gaps, dice)), any_win(), usual_analysis_work) ==
                  Answer::none);
        }
    }
}

TEST_CASE("chains find a win whose light goes back and forth a dozen times") {
    // At 60 degrees or more, the light gets at most 58 units along the corridor with each bounce.
    const Puzzle puzzle(level_of({with_rights(light("moon", {100, 250}, 75), {.range = Vec2{60, 75}}),
                                  mirror("floor", {450, 300}, 0, 720), mirror("roof", {450, 200}, 180, 720),
                                  box("home", House{}, {830, 250}, {0.01, 0.01})}));
    CHECK(answer_by_chains(puzzle, any_win(), usual_analysis_work) == Answer::found);
}

TEST_CASE("chains find a win by a fixed mirror whose angle is written with very many whole turns") {
    for (const double turns : {1e10, -1e10, 1e12}) {
        CAPTURE(turns);
        const Puzzle puzzle(
            level_of({light("moon", {100, 100}), mirror("fixed", {500, 100}, 225 + 360 * turns),
                      with_rights(mirror("m", {500, 500}, 0), {.rotate = true}), house("home", {900, 500})}));
        CHECK(answer_by_chains(puzzle, any_win(), usual_analysis_work) == Answer::found);
    }
}

TEST_CASE("chains do not rule out leaving a piece at an angle that is written with very many whole turns") {
    // 10 to the 17th is 280 more than a multiple of 360.
    const Puzzle puzzle(level_of({with_rights(light("moon", {500, 500}, 1e17), {.range = Vec2{274.5, 281}}),
                                  box("home", House{}, Vec2{500, 500} + direction_of(280) * 300, {1, 1})}));
    CHECK(answer_by_chains(puzzle, wins_with_at_most(puzzle, 0), usual_analysis_work) == Answer::found);
}

TEST_CASE("chains follow light through a filter that recolours it, to a checkpoint and a house") {
    for (const bool recolours : {true, false}) {
        Filter filter{Color::blue};
        filter.recolor = recolours;
        House home;
        home.color = Color::blue;
        const Puzzle puzzle(level_of({light("moon", {100, 100}, 0, Color::red),
                                      with_rights(mirror("m", {500, 100}, 0), {.rotate = true}),
                                      {"filter", filter, SegmentShape{80}, {500, 300}},
                                      {"hoop", Checkpoint{Color::blue}, SegmentShape{80}, {500, 400}},
                                      box("home", home, {500, 500}, {40, 40})}));
        CHECK(answer_by_chains(puzzle, any_win(), usual_analysis_work) ==
              (recolours ? Answer::found : Answer::none));
    }
}

TEST_CASE("boxes find no cheat where chains prove that there is none") {
    std::size_t agreed = 0;
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        CAPTURE(seed);
        Walling walling(seed, 4);
        if (!walling.wall_off_all()) continue;
        const Answer answer = answer_of(*proof_by_boxes(walling.puzzle(), walling.wanted()), walling.puzzle(),
                                        usual_analysis_work / 4);
        CHECK(answer != Answer::found);
        agreed += answer == Answer::none ? 1U : 0U;
    }
    CHECK(agreed * 2 >= seeds(12));
}

TEST_CASE("eight turning mirrors are proved, by the same work on any number of threads") {
    // Its light can circle between three mirrors for ever.
    Walling walling(1, under_sanitizer ? 5 : 8);
    CHECK(walling.look(1) == walling.look(3));
    REQUIRE(walling.wall_off_all());
    CHECK(walling.look(1) == walling.look(3));
    CHECK(analyse(walling.level(), {.work = 40'000}).is_proved);
}

}  // namespace
}  // namespace moonbeam::test
