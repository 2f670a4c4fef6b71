#include <doctest/doctest.h>
#include <fmt/core.h>

#include <bit>
#include <map>

#include "core/game/freedom.hpp"
#include "core/game/still.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/prove/boxes/box_judge.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/reach/reach.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/puzzles/feature_levels.hpp"
#include "tests/support/puzzles/optical_puzzles.hpp"
#include "tests/support/puzzles/proving.hpp"

// A wrong bound seldom changes a verdict, so these hold the bounds themselves against the game's own light.
namespace moonbeam::test {
namespace {

constexpr std::uint64_t usual_bounded_levels = 6000;

bool holds_leg(const ConeTracer::Stretch& stretch, const Leg& leg) {
    constexpr double rounding = 1e-9;
    const Vec2 start = stretch.cone.framed(leg.from);
    const Vec2 way = stretch.cone.turned_in(leg.direction);
    // Colours that glass may part are in cones of their own, though the game keeps those together that it
    // does not.
    if ((stretch.color & leg.color) != stretch.color || way.x <= 0) return false;
    if (start.x < stretch.cone.start.from - cone_slack || start.x > stretch.cone.start.to + cone_slack)
        return false;
    const double slope = way.y / way.x;
    const Bundle parallel =
        stretch.cone.lines.where({1, 0}, slope - rounding).where({-1, 0}, -slope - rounding);
    const Interval heights = parallel.heights_at(start.x);
    return heights.from - touch_distance <= start.y && start.y <= heights.to + touch_distance;
}

// From a curve to the same curve, unless a wall or the level's edge cuts it short.
bool runs_along_a_curve(const Level& level, const Leg& leg) {
    const bool is_cut_short = !leg.object || level.objects[*leg.object].facts().material == Material::wall;
    return std::ranges::any_of(level.objects, [&](const Object& object) {
        const std::optional<Arc> curve = arc_of(object);
        const auto is_on_it = [&](Vec2 end) {
            return distance(nearest_point(*curve, end), end) < cone_slack;
        };
        return curve && is_on_it(leg.from) && (is_on_it(leg.to) || is_cut_short);
    });
}

// What is wrong with the cones as bounds on this light. Empty if nothing is.
std::string fault_of_cones(const ConeTracer& cones, const Level& level, const Trace& light) {
    const auto color_of = [&](const ConeTracer::Arrival& arrival) {
        return cones.stretches()[arrival.stretch].color;
    };
    for (const ConeTracer::Arrival& arrival : cones.arrivals()) {
        const Color received = light.light_on(arrival.object.index)->received;
        if (arrival.is_sure && (received & color_of(arrival)) != color_of(arrival))
            return "sure light does not come to " + level.objects[arrival.object.index].id;
    }
    for (const ConeTracer::Stretch& stretch : cones.stretches()) {
        const auto is_in_it = [&](const Leg& leg) { return holds_leg(stretch, leg); };
        if (stretch.is_sure && std::ranges::none_of(light.legs, is_in_it))
            return "sure light does not leave " + level.objects[stretch.source.index].id;
    }
    if (cones.loss()) return {};
    for (const std::vector<Reception>* goals : {&light.houses, &light.sensors}) {
        for (const Reception& goal : *goals) {
            Color possible = Color::none;
            for (const ConeTracer::Arrival& arrival : cones.arrivals())
                possible = arrival.object.index == goal.object ? possible | color_of(arrival) : possible;
            if ((goal.received & possible) != goal.received)
                return "no cone brings its light to " + level.objects[goal.object].id;
        }
    }
    for (const Leg& leg : light.legs) {
        Color held = Color::none;
        for (const ConeTracer::Stretch& stretch : cones.stretches())
            held = held != leg.color && holds_leg(stretch, leg) ? held | stretch.color : held;
        if (held != leg.color && !(cones.skips_legs() && runs_along_a_curve(level, leg)))
            return fmt::format("no cone holds the leg from ({}, {}) to ({}, {})", leg.from.x, leg.from.y,
                               leg.to.x, leg.to.y);
    }
    return {};
}

// Often at an end of each range, where a bound is tightest.
Arrangement arrangement_in(const Puzzle& puzzle, const PoseBoxes& boxes, const PoseBox& box, Dice& dice) {
    Arrangement arrangement = puzzle.start();
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        Pose& pose = arrangement.poses[piece] = boxes.middle(piece, box.pieces[piece]);
        for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size(); ++i) {
            if (boxes.width(box, {piece, i}) == 0) continue;
            const auto [from, to] = box.pieces[piece].values[i];
            const double value = dice.pick(std::array{from, to, dice.between(from, to)});
            pose = puzzle.with_value(puzzle.freedoms_of(piece)[i], pose, value);
        }
    }
    return arrangement;
}

// The level at some tick, with its gates in one state.
Level level_in(const Puzzle& puzzle, const Arrangement& arrangement, const Goals& goals,
               std::size_t gate_state, Tick tick) {
    Level level = puzzle.level();
    level.solution = puzzle.moves_to(arrangement);
    level = posed_at(solved_state(level), tick);
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (const auto* gate = puzzle.level().objects[i].as<Gate>())
            level.objects.edit(i, [&](Object& posed) {
                std::get<Gate>(posed.kind).open = goals.is_open(*gate, gate_state);
            });
    }
    return level;
}

// Halves the box's times towards what the clocks show at this tick.
void narrow_towards(Tick tick, const PoseBoxes& boxes, PoseBox& box, Dice& dice) {
    for (std::size_t clock = 0; clock < box.times.size(); ++clock) {
        const double reading = boxes.clocks().reading_at(clock, tick);
        for (std::size_t halvings = dice.below(5); halvings > 0 && boxes.width(box, {.clock = clock}) > 0;
             --halvings) {
            const std::array<PoseBox, 2> halves = boxes.halves(box, {.clock = clock});
            box = halves[reading <= halves[0].times[clock].to ? 0 : 1];
        }
    }
}

// Halves the box, mostly towards the level's solution, where the light meets the most.
void narrow(const Puzzle& puzzle, const PoseBoxes& boxes, const Arrangement& towards, PoseBox& box,
            Dice& dice) {
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size(); ++i) {
            for (std::size_t halvings = dice.below(5); halvings > 0 && boxes.width(box, {piece, i}) > 1e-7;
                 --halvings) {
                const std::array<PoseBox, 2> halves = boxes.halves(box, {piece, i});
                const double value = puzzle.value_of(puzzle.freedoms_of(piece)[i], towards.poses[piece]);
                box = halves[value <= halves[0].pieces[piece].values[i].to ? 0 : 1];
            }
        }
    }
}

TEST_CASE("every leg lies in a cone, and light that is called sure arrives") {
    constexpr int boxes_of_a_level = 8;
    std::size_t without_loss = 0;
    std::size_t sure_arrivals = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_bounded_levels); ++seed) {
        const Level drawn = feature_level(seed, seed % 2 == 0);
        const Puzzle puzzle(drawn);
        if (gap_in_proofs(puzzle.level())) continue;
        Dice dice(seed);
        const Goals goals(puzzle.level());
        const PoseBoxes boxes(puzzle);
        BoxJudge judge(puzzle, goals, boxes);
        const std::vector<PoseBox> first = boxes.covering(any_win()).value();
        const Arrangement solved = puzzle.after(drawn.solution);
        const auto has_all_out = [&](const PoseBox& box) {
            return std::ranges::none_of(
                box.pieces, [](const PoseRange& range) { return range.keeps_place && range.keeps_angle; });
        };
        PoseBox box = dice.chance(0.7) ? *std::ranges::find_if(first, has_all_out) : dice.pick(first);
        const auto tick =
            static_cast<Tick>(dice.below(static_cast<std::size_t>(deadline_of(drawn).value_or(6000))));
        for (int round = 0; round < boxes_of_a_level; ++round) {
            narrow(puzzle, boxes, solved, box, dice);
            narrow_towards(tick, boxes, box, dice);
            const std::size_t state = dice.below(goals.gate_states());
            const bool sums_up_echoes = dice.chance(0.3);
            const ConeTracer& cones = judge.cones_of(box, state, sums_up_echoes);
            const Arrangement arrangement = arrangement_in(puzzle, boxes, box, dice);
            const Level level = level_in(puzzle, arrangement, goals, state, tick);
            const std::string fault = fault_of_cones(cones, level, trace_light(level));
            if (!fault.empty()) FAIL("seed ", seed, ": ", fault, " in\n", level_text(level));
            without_loss += cones.loss() ? 0U : 1U;
            sure_arrivals += static_cast<std::size_t>(
                std::ranges::count(cones.arrivals(), true, &ConeTracer::Arrival::is_sure));
        }
    }
    MESSAGE(without_loss, " boxes kept all their light, and ", sure_arrivals, " arrivals were sure");
    CHECK(without_loss > 2 * seeds(usual_bounded_levels));
    CHECK(sure_arrivals * 2 > seeds(usual_bounded_levels));
}

// The objects that the light meets, in turn, and what it does there.
std::vector<std::pair<std::optional<ObjectIndex>, Event>> story_of(const Trace& light) {
    std::vector<std::pair<std::optional<ObjectIndex>, Event>> story;
    story.reserve(light.legs.size());
    for (const Leg& leg : light.legs) story.emplace_back(leg.object, leg.event);
    return story;
}

// A value of the first piece's first freedom at which the light changes its story, if one is found: where it
// grazes a curve, finds a corner or comes to the critical angle.
double value_on_a_brink(const Puzzle& puzzle, Arrangement arrangement, Dice& dice) {
    Trial trial(puzzle);
    const Freedom& freedom = puzzle.freedoms_of(0).front();
    const auto story_at = [&](double value) {
        arrangement.poses[0] = puzzle.with_value(freedom, arrangement.poses[0], value);
        return story_of(trial.light_of(arrangement));
    };
    double first = dice.between(freedom.span.from, freedom.span.to);
    double second = dice.between(freedom.span.from, freedom.span.to);
    const auto story = story_at(first);
    for (int halvings = 0; halvings < 36; ++halvings) {
        const double middle = (first + second) / 2;
        (story_at(middle) == story ? first : second) = middle;
    }
    return first;
}

bool holds_route(const ConeTracer& cones, const Puzzle& puzzle, const Trace& light) {
    std::set<Way> ways;
    for (const ConeTracer::Arrival& arrival : cones.arrivals()) {
        if (!cones.stretches()[arrival.stretch].has_exact_way) return true;
        Way way{arrival.object.index};
        for (std::optional<std::size_t> at = arrival.stretch; at; at = cones.stretches()[*at].parent)
            way.insert(way.begin(), cones.stretches()[*at].source.index);
        tidy_way(puzzle, way);
        ways.insert(way);
    }
    return std::ranges::includes(ways, route_of(puzzle, light));
}

void count_cases(const ConeTracer& cones, const Level& level, std::map<std::string, std::size_t>& reached) {
    std::set<std::string> cases;
    for (const ConeTracer::Stretch& stretch : cones.stretches()) {
        if (!stretch.parent) {
            if (stretch.media != 0) cases.emplace("a light in glass");
            continue;
        }
        const ConeTracer::Stretch& parent = cones.stretches()[*stretch.parent];
        const Object& source = level.objects[stretch.source.index];
        const std::string form = arc_of(source) ? "round " : "flat ";
        const std::string what = form + std::string(name_of(source.kind));
        cases.insert(what);
        if (!stretch.has_exact_way) cases.insert("all light from " + what);
        if (stretch.is_sure) cases.insert("sure light from " + what);
        if (!stretch.source.is_fixed) cases.insert("loose " + what);
        if (source.is<Glass>() && stretch.media == parent.media) cases.insert("total reflection in " + what);
        if (source.is<Glass>() && stretch.color != parent.color) cases.insert("dispersion in " + what);
        if (std::popcount(stretch.media) > 1) cases.emplace("overlapping glass");
    }
    if (cones.skips_legs()) cases.emplace("skipped legs");
    for (const std::string& each : cases) ++reached[each];
}

TEST_CASE("cones hold the light through glass and off curves, also where it grazes them or finds a corner") {
    constexpr int boxes_of_a_level = 6;
    const std::uint64_t levels = seeds(2000);
    std::map<std::string, std::size_t> reached;
    for (std::uint64_t seed = 0; seed < levels; ++seed) {
        const Puzzle puzzle(optical_bench(seed));
        Dice dice(seed);
        const Goals goals(puzzle.level());
        const PoseBoxes boxes(puzzle);
        BoxJudge judge(puzzle, goals, boxes);
        const PoseBox whole = boxes.covering(any_win()).value().front();
        Arrangement middle = puzzle.start();
        middle.poses[0].angle = value_on_a_brink(puzzle, middle, dice);
        for (int round = 0; round < boxes_of_a_level; ++round) {
            PoseBox box = whole;
            const bool sums_up_echoes = round % 3 == 0;
            const double size = sums_up_echoes ? dice.between(0, 11)
                                               : dice.pick(std::array{3.0, 0.5, 0.05, 1e-3, 1e-5, 1e-7});
            for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
                for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size(); ++i) {
                    const double value = puzzle.value_of(puzzle.freedoms_of(piece)[i], middle.poses[piece]);
                    box.pieces[piece].values[i] = {value - dice.between(0, size),
                                                   value + dice.between(0, size)};
                }
            }
            const ConeTracer& cones = judge.cones_of(box, 0, sums_up_echoes);
            for (const Arrangement& arrangement : {middle, arrangement_in(puzzle, boxes, box, dice),
                                                   arrangement_in(puzzle, boxes, box, dice)}) {
                const Level level = level_in(puzzle, arrangement, goals, 0, 0);
                const Trace light = trace_light(level);
                std::string fault = fault_of_cones(cones, level, light);
                if (!cones.loss() && !holds_route(cones, puzzle, light)) fault += " a way is missing";
                if (!fault.empty()) FAIL("seed ", seed, ": ", fault, " in\n", level_text(level));
            }
            if (!cones.loss()) count_cases(cones, puzzle.level(), reached);
        }
    }
    std::vector<std::string> cases{"a light in glass", "overlapping glass", "skipped legs", "round splitter",
                                   "all light from round mirror"};
    for (const std::string what : {"flat glass", "round glass", "round mirror", "round filter"})
        cases.insert(cases.end(), {"sure light from " + what, "loose " + what});
    for (const std::string what : {"flat glass", "round glass"})
        cases.insert(cases.end(), {"total reflection in " + what, "dispersion in " + what});
    for (const std::string& each : cases) CHECK_MESSAGE(reached[each] >= levels / 300, each);
}

TEST_CASE("a goal that the light comes to is never called out of reach") {
    std::size_t lit = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_bounded_levels / 10); ++seed) {
        const Level drawn = feature_level(seed, seed % 2 == 0);
        const tl::expected<Level, Refusal> solved = make_moves(drawn, drawn, drawn.solution);
        if (!solved) continue;
        const Trace light = still_of(*solved).trace;
        if (const std::optional<ObjectIndex> goal = goal_out_of_reach(drawn);
            goal && light.light_on(*goal)->lit)
            FAIL("seed ", seed, ": the light comes to ", drawn.objects[*goal].id, " in\n", level_text(drawn));
        // Following thousands of branches back to their light would take minutes.
        constexpr std::size_t most_beams = 200;
        if (!light.all_houses_lit() || light.beams.size() > most_beams) continue;
        ++lit;
        const std::vector<Leg> legs = useful_legs(light);
        for (ObjectIndex i = 0; i < drawn.objects.size(); ++i) {
            if (drawn.objects[i].facts().steers_light() && std::ranges::count(legs, i, &Leg::object) == 0 &&
                goal_out_of_reach(drawn, i))
                FAIL("seed ", seed, ": the light does without ", drawn.objects[i].id, " in\n",
                     level_text(drawn));
        }
    }
    CHECK(lit * 40 > seeds(usual_bounded_levels));
}

TEST_CASE("pieces that are called twins can take each other's poses") {
    std::size_t pairs = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_bounded_levels / 4); ++seed) {
        const Puzzle puzzle(feature_level(seed, seed % 2 == 0));
        for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
            const Object& own = puzzle.authored(piece);
            const Object& first = puzzle.authored(puzzle.pieces()[piece].first_twin);
            pairs += &own != &first ? 1U : 0U;
            for (int degrees = 0; degrees < 360; degrees += 15) {
                const double angle = own.angle + degrees;
                if (angle_fault(own, angle).has_value() != angle_fault(first, angle).has_value())
                    FAIL("seed ", seed, ": ", own.id, " and ", first.id, " turn differently in\n",
                         level_text(puzzle.level()));
            }
        }
    }
    CHECK(pairs * 100 > seeds(usual_bounded_levels));
}

TEST_CASE("every two features meet in a bounded level, and each meets every right on one object" *
          doctest::skip(under_sanitizer)) {
    const Features all = all_features();
    const std::vector<std::string> names(all.begin(), all.end());
    using Meetings = std::vector<std::vector<bool>>;
    Meetings in_a_level(names.size(), std::vector<bool>(names.size()));
    Meetings in_an_object = in_a_level;
    Meetings in_a_refused_level = in_a_level;
    const auto note = [&](const Features& features, Meetings& meetings) {
        std::vector<std::size_t> numbers;
        for (const std::string& feature : features)
            numbers.push_back(
                static_cast<std::size_t>(std::ranges::lower_bound(names, feature) - names.begin()));
        for (const std::size_t first : numbers) {
            for (const std::size_t second : numbers) meetings[first][second] = true;
        }
    };
    for (std::uint64_t seed = 0; seed < usual_bounded_levels; ++seed) {
        const Level level = feature_level(seed, seed % 2 == 0);
        const bool is_refused = gap_in_proofs(level).has_value();
        note(features_of(level), is_refused ? in_a_refused_level : in_a_level);
        for (std::size_t i = 0; i < level.objects.size() && !is_refused; ++i) {
            if (!level.objects[i].scenery) note(features_of(level.objects[i]), in_an_object);
        }
    }
    const auto is_beyond_proofs = [&](std::size_t i) {
        const bool needs_no_object = names[i].starts_with("level.") || names[i] == "object.scenery";
        return in_a_refused_level[i][i] && !in_an_object[i][i] && !needs_no_object;
    };
    std::string apart;
    for (std::size_t i = 0; i < names.size(); ++i) {
        for (std::size_t j = 0; j < names.size(); ++j) {
            const bool share_an_object = names[j].starts_with("player.") && in_an_object[i][i];
            if (!is_beyond_proofs(i) && !is_beyond_proofs(j) &&
                !(share_an_object ? in_an_object : in_a_level)[i][j])
                apart += names[i] + " and " + names[j] + "\n";
        }
    }
    CHECK(apart == "");
}

}  // namespace
}  // namespace moonbeam::test
