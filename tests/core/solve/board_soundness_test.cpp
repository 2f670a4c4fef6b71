#include <doctest/doctest.h>
#include <set>

#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/prove/boards/board_proof.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/feature_levels.hpp"
#include "tests/support/puzzles/plain_judge.hpp"
#include "tests/support/puzzles/proving.hpp"

// A small board is walked through before its light is mapped, so these begin with the map.
namespace moonbeam::test {
namespace {

// Where the light that serves a goal bends or ends, and how it comes there.
using Bends = std::set<std::array<long long, 4>>;

Bends bends_of(Trial& trial, const Arrangement& win) {
    Bends bends;
    for (const Leg& leg : useful_legs(trial.light_of(win))) {
        if (leg.event == Event::pass) continue;
        bends.insert({std::llround(leg.to.x * 1e3), std::llround(leg.to.y * 1e3),
                      std::llround(leg.direction.x * 1e3), std::llround(leg.direction.y * 1e3)});
    }
    return bends;
}

struct WinListing {
    std::vector<Arrangement> wins;
    bool is_all = false;
    std::size_t work = 0;
};

WinListing listing_by(Proof& proof, const Puzzle& puzzle, std::size_t work, std::size_t threads = 1) {
    Meter meter({.work = work, .threads = threads});
    Trials trials = make_trials(puzzle, meter.effort());
    WinListing listing;
    while (!proof.finished() && !meter.spent()) {
        if (const std::optional<Arrangement> win = proof.advance(trials, meter)) listing.wins.push_back(*win);
    }
    listing.is_all = proof.covered_all();
    listing.work = meter.done();
    return listing;
}

std::set<Bends> bends_of_all(Trial& trial, std::span<const Arrangement> wins) {
    std::set<Bends> all;
    for (const Arrangement& win : wins) all.insert(bends_of(trial, win));
    return all;
}

// Drops pieces into the light of a small board, and then puts a house wherever a beam leaves it. Splitters
// are thus often met twice, and there is no beam to spare.
class CrowdedBoard {
public:
    CrowdedBoard(Dice& dice, bool is_plain) : dice_(dice), is_plain_(is_plain) {
        level_.size = Vec2{1, 1} * (board_cell * (side + 1));
        add_light("moon");
        if (!is_plain_ && dice_.chance(0.3)) add_light("star");
        const double step = dice_.chance(0.5) ? 45 : 90;
        const double splitters = dice_.between(0.1, 0.7);
        for (std::size_t left = 3 + dice_.below(6); left > 0; --left) add_piece(step, splitters);
        if (!is_plain_) add_extras();
        for (const Leg& leg : trace_light(solved_state(level_)).legs) {
            if (leg.event != Event::edge || !taken_.insert(leg.to).second) continue;
            Kind goal = House{.color = dice_.chance(0.5) ? std::optional(leg.color) : std::nullopt};
            if (!is_plain_ && dice_.chance(0.2)) goal = Wall{};
            level_.objects.add(box(next_id(), goal, leg.to, {20, 20}));
        }
        // With no other place for the pieces, the bounds are met exactly.
        if (dice_.chance(0.5)) shut_dark_cells();
    }

    const Level& level() const { return level_; }

private:
    static constexpr int side = 4;

    std::string next_id() const { return "o" + std::to_string(level_.objects.size()); }
    Vec2 any_cell() {
        const auto any = [&] { return board_cell * static_cast<double>(1 + dice_.below(side)); };
        return {any(), any()};
    }
    Color any_colour() { return static_cast<Color>(1 + dice_.below(7)); }

    std::vector<Vec2> free_cells(bool lit) const {
        const Trace trace = trace_light(solved_state(level_));
        std::vector<Vec2> cells;
        for (int cell = 0; cell < side * side; ++cell) {
            const int row = cell / side;
            const Vec2 centre = Vec2{1.0 + cell % side, 1.0 + row} * board_cell;
            const auto passes = [&](const Leg& leg) { return distance(leg.path(), centre) < 1; };
            if (!taken_.contains(centre) && std::ranges::any_of(trace.legs, passes) == lit)
                cells.push_back(centre);
        }
        return cells;
    }

    void add_light(std::string id) {
        const Vec2 cell = any_cell();
        taken_.insert(cell);
        Object object = light(std::move(id), cell, 90.0 * static_cast<double>(dice_.below(4)),
                              is_plain_ ? Color::white : any_colour());
        if (!is_plain_ && dice_.chance(0.2)) object.player.step = 90;
        level_.objects.add(object);
    }

    void add_piece(double step, double splitters) {
        const std::vector<Vec2> cells = free_cells(true);
        if (cells.empty()) return;
        const Vec2 cell = dice_.pick(cells);
        taken_.insert(cell);
        const double angle = 45 + step * static_cast<double>(dice_.below(8));
        Object piece = mirror(next_id(), cell, wrap_degrees(angle), 30, is_plain_ || dice_.chance(0.8));
        if (dice_.chance(splitters)) piece.kind = Splitter{};
        if (!is_plain_ && dice_.chance(0.25)) {
            Filter filter{any_colour()};
            filter.recolor = dice_.chance(0.5);
            piece.kind = filter;
        }
        if (dice_.chance(0.8)) {
            const bool from_tray = dice_.chance(0.8);
            level_.solution.push_back(
                {piece.id, from_tray ? std::optional(cell) : std::nullopt, piece.angle});
            piece.player = {.step = step, .grid = from_tray ? board_cell : 0, .tray = from_tray};
            piece.angle = 45;
        }
        level_.objects.add(piece);
    }

    void add_extras() {
        if (const std::vector<Vec2> lit = free_cells(true); !lit.empty() && dice_.chance(0.5))
            level_.objects.add(
                circle(next_id(), Checkpoint{}, dice_.pick(lit), dice_.chance(0.5) ? 12 : board_cell));
        if (const std::vector<Vec2> dark = free_cells(false); !dark.empty() && dice_.chance(0.5)) {
            const Vec2 cell = dice_.pick(dark);
            taken_.insert(cell);
            level_.objects.add(circle(next_id(), Sleeper{}, cell, 12));
        }
    }

    void shut_dark_cells() {
        for (const Vec2 cell : free_cells(false)) level_.objects.add(box(next_id(), Wall{}, cell, {30, 30}));
    }

    Dice& dice_;
    bool is_plain_;
    Level level_;
    std::set<Vec2> taken_;
};

bool has_more_houses_than_forks(const Level& level) {
    int spare = 0;
    for (const Object& object : level.objects)
        spare += object.is<House>() ? -1 : object.is<Splitter>() || object.is<Light>() ? 1 : 0;
    return spare < 0;
}

// Few boards have a splitter that adds two beams, so some are drawn again until they do.
Level crowded_board(std::uint64_t seed) {
    Dice dice(seed);
    Level level = CrowdedBoard(dice, seed % 2 == 0).level();
    while (seed % 8 == 0 && !has_more_houses_than_forks(level)) level = CrowdedBoard(dice, true).level();
    return level;
}

TEST_CASE("no bound of a mapped board loses a win that uses every beam") {
    constexpr std::uint64_t usual_boards = 1000;
    std::size_t listed = 0;
    std::size_t with_more_houses = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_boards); ++seed) {
        const Level level = crowded_board(seed);
        const Puzzle puzzle(level);
        Trial trial(puzzle);
        if (!trial.wins(puzzle.after(level.solution))) continue;
        const Arrangement win = without_idle_moves(trial, puzzle.after(level.solution));
        const WinListing listing =
            listing_by(*proof_on_mapped_board(puzzle, wins_with_at_most(puzzle, puzzle.pieces_moved(win))),
                       puzzle, 5000);
        if (!listing.is_all) continue;
        if (!bends_of_all(trial, listing.wins).contains(bends_of(trial, win)))
            FAIL("seed ", seed, ": the stored solution is not listed, of\n", level_text(level));
        ++listed;
        with_more_houses += has_more_houses_than_forks(level) ? 1U : 0U;
    }
    MESSAGE(listed, " boards were listed, and ", with_more_houses, " had a splitter that adds two beams");
    CHECK(listed * 2 > seeds(usual_boards));
    CHECK(with_more_houses * 20 >= listed);
}

TEST_CASE("a mapped board has every win that playing all arrangements finds") {
    constexpr std::size_t most_legs = 20'000;
    constexpr std::uint64_t usual_levels = 1000;
    constexpr std::size_t work = 2000;
    std::size_t listed = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        const Level level = feature_level(seed, true);
        const Puzzle puzzle(level);
        const std::unique_ptr<Proof> proof = proof_on_mapped_board(puzzle, any_win());
        if (!proof || !Prover(puzzle, any_win()).lists_wins()) continue;
        const WinListing listing = listing_by(*proof, puzzle, work);
        const std::optional<PlainJudge> judge =
            listing.is_all ? PlainJudge::of(level, most_legs) : std::nullopt;
        if (!judge) continue;
        Trial trial(puzzle);
        const std::set<Bends> found = bends_of_all(trial, listing.wins);
        for (const PlainWin& win : judge->wins()) {
            const bool is_plain = !win.is_timed && !win.has_idle_move;
            if (is_plain ? !found.contains(bends_of(trial, puzzle.after(win.moves))) : found.empty())
                FAIL("seed ", seed, ": a win is not listed, of\n", level_text(level));
        }
        listed += judge->wins().empty() ? 0U : 1U;
    }
    MESSAGE(listed, " levels with wins were listed");
    CHECK(listed * 20 > seeds(usual_levels));
}

Object onto_cells(Object piece, double step) {
    piece.player = {.step = step, .grid = board_cell, .tray = true};
    return piece;
}

Answer mapped_answer(
    const Level& level,
    const std::function<WantedWins(const Puzzle&)>& wanted = [](const Puzzle&) { return any_win(); }) {
    const Puzzle puzzle(level);
    return answer_of(*proof_on_mapped_board(puzzle, wanted(puzzle)), puzzle, usual_analysis_work);
}

TEST_CASE("a mapped board finds the way through a gap, however narrow") {
    for (const double gap : {1.0, 1e-2, 1e-4, 0.0}) {
        // The wall runs through the places for pieces, or between them.
        for (const double y : {120.0, 100.0}) {
            CAPTURE(gap);
            CAPTURE(y);
            const Level level = level_of(
                {light("moon", {40, 40}), onto_cells(mirror("a", {}, 45, 30, true), 90),
                 onto_cells(mirror("b", {}, 45, 30, true), 90), wall("west", {0, y}, {120 - gap / 2, y}),
                 wall("east", {120 + gap / 2, y}, {240, y}), box("home", House{}, {200, 160}, {20, 20})},
                {240, 200});
            CHECK(mapped_answer(level) == (gap > 0 ? Answer::found : Answer::none));
        }
    }
}

// One splitter and nine mirrors are too many to try in all ways.
Level three_houses_for_one_splitter(double step, double room_behind) {
    Level level = level_of(
        {light("moon", {room_behind, 280}), onto_cells({"half", Splitter{}, SegmentShape{30}, {}, 45}, step),
         box("north", House{}, {280, 80}, {24, 24}), box("south", House{}, {360, 480}, {24, 24}),
         box("west", House{}, {40, 160}, {24, 24})},
        {560, 560});
    for (int i = 0; i < 9; ++i)
        level.objects.add(onto_cells(mirror("m" + std::to_string(i), {}, 45, 30, true), step));
    return level;
}

TEST_CASE("one splitter lights three houses only if light can be sent back and on behind its source") {
    CHECK(mapped_answer(three_houses_for_one_splitter(45, 80)) == Answer::found);
    CHECK(mapped_answer(three_houses_for_one_splitter(90, 80)) == Answer::none);
    CHECK(mapped_answer(three_houses_for_one_splitter(45, 20)) == Answer::none);
}

Object dye_at(std::string id, Color color, Vec2 position) {
    Filter filter{color};
    filter.recolor = true;
    return {std::move(id), filter, SegmentShape{40}, position, 90};
}

TEST_CASE("a beam that keeps changing colour as it goes round is long light") {
    // The first beam is caught between two mirrors and uses up the bounces, so the second ends at the turning
    // mirror.
    Object moon = light("moon", {200, 200});
    std::get<Light>(moon.kind).beams = 2;
    std::get<Light>(moon.kind).spread = 0;
    std::get<Light>(moon.kind).width = 200;
    const Level level =
        level_of({moon, mirror("left", {100, 100}, 90, 40, true), mirror("right", {500, 100}, 90, 40, true),
                  dye_at("red", Color::red, {300, 100}), dye_at("blue", Color::blue, {400, 100}),
                  with_rights(mirror("m", {400, 300}, 45, 40, true), {.step = 90}),
                  circle("south", Sleeper{}, {400, 500}, 20), circle("north", Sleeper{}, {400, 200}, 20),
                  light("star", {700, 700}), house("home", {900, 700})});
    REQUIRE(play_out(level, {}).value().won_at);
    CHECK(mapped_answer(level) != Answer::none);
}

// Adds a light, a turning mirror and a house of their own, and asks for the one win that they have.
Answer answer_beside(const std::vector<Object>& others) {
    Level level = level_of(others);
    level.objects.add(light("star", {700, 700}));
    level.objects.add(house("home", {900, 900}));
    level.objects.add(with_rights(mirror("m", {900, 700}, 135, 40, true), {.step = 90}));
    const std::vector<Move> win{{.object = "m", .angle = 45}};
    REQUIRE(play_out(level, win).value().won_at);
    const Puzzle puzzle(level);
    const Answer walked = answer_of(*proof_on_board(puzzle, any_win()), puzzle, usual_analysis_work);
    return walked == Answer::none ? walked : mapped_answer(level);
}

Object mirror_between(std::string id, Vec2 from, Vec2 to) {
    return mirror(std::move(id), (from + to) / 2, heading_of(to - from), distance(from, to), true);
}

TEST_CASE("beams of a fan that run into each other's paths are long light") {
    // Each beam comes round to where the next one starts. No bounce is left for the last, which would wake
    // the sleeper.
    Object moon = light("moon", {450, 150});
    std::get<Light>(moon.kind).beams = 101;
    std::get<Light>(moon.kind).spread = 0;
    std::get<Light>(moon.kind).width = 100;
    CHECK(answer_beside({moon, mirror_between("a", {590, 90}, {698.5, 198.5}),
                         mirror_between("b", {700, 400}, {580, 520}),
                         mirror_between("c", {190, 390.5}, {320, 520.5}),
                         mirror_between("d", {310, 90.5}, {190, 210.5}), mirror("e", {800, 200}, 45, 1, true),
                         circle("cat", Sleeper{}, {800, 400}, 20)}) != Answer::none);
}

TEST_CASE("a branch that is caught in glass and keeps changing colour is long light") {
    // Red light gets in at 45 degrees to the faces, and neither green nor blue gets out. No bounce is left
    // for the other branch, which would wake the sleeper.
    const double sine = 1.2 * std::sqrt(0.5);
    const Vec2 way{std::sqrt(1 - sine * sine), sine};
    const Vec2 fork = Vec2{400, 400} - way * 150;
    CHECK(answer_beside({light("moon", fork - way * 100, heading_of(way), Color::red),
                         {"half", Splitter{}, SegmentShape{20}, fork, heading_of(way) / 2 + 90},
                         box("block", Glass{1.5, 0.3}, {500, 400}, {200, 200}),
                         dye_at("blue", Color::blue, {450, 450}),
                         dye_at("green", Color::green, {550, 450}),
                         mirror("e", fork - Vec2{100, 0}, 135, 20, true),
                         circle("cat", Sleeper{}, fork + Vec2{-100, 100}, 20)}) != Answer::none);
}

TEST_CASE("a beam that the game takes to repeat itself does not creep on to a sleeper") {
    // It shifts by 7e-7 in a round, and would come to the sleeper after 143 of them.
    CHECK(answer_beside({light("moon", {200, 100}, 1e-7), mirror("left", {100, 100}, 90, 40, true),
                         mirror("right", {300, 100}, 90, 40, true),
                         box("cat", Sleeper{}, {250, 110.0001}, {20, 20})}) != Answer::none);
}

TEST_CASE("a mapped board does not go by light whose rounding round mirrors have magnified") {
    for (const double angle : {61.0, 67.0, 73.0, 79.0}) {
        CAPTURE(angle);
        // The map cuts the beam where the bar can be, which changes its last digits.
        const Vec2 beside = Vec2{40, 100} + direction_of(angle) * 70 + Vec2{10, 0};
        Level level = level_of({light("moon", {40, 100}, angle),
                                with_rights({"bar", Wall{}, SegmentShape{30}, beside}, {.step = 90})},
                               {1000, 400});
        level.solution = {{.object = "bar", .angle = 90}};
        const auto last_leg = [&] { return trace_light(solved_state(level)).legs.back(); };
        for (int post = 0; post < 12; ++post) {
            const Leg leg = last_leg();
            const Vec2 normal = normalized(direction_of(post % 2 == 0 ? -75 : 75) - leg.direction);
            level.objects.add(circle("post" + std::to_string(post), Mirror{},
                                     leg.from + leg.direction * 150 - normal * 5, 5));
        }
        level.objects.add(circle("home", House{}, last_leg().from + last_leg().direction * 100, 10));
        REQUIRE(play_out(level, level.solution).value().won_at);
        CHECK(mapped_answer(level) != Answer::none);
    }
}

TEST_CASE("lanes list the same wins with the same work on any number of threads") {
    // Light at a slant has no map, and is walked through.
    for (const BoardPlan& plan : {BoardPlan{5, 1, 8}, BoardPlan{2, 0, 6, 11.25}}) {
        const Puzzle puzzle(plant_board(2, plan));
        for (const bool enumerates : {false, true}) {
            const auto listed_on = [&](std::size_t threads) {
                return listing_by(*(enumerates ? enumeration_of(puzzle) : proof_on_board(puzzle, any_win())),
                                  puzzle, under_sanitizer ? 10'000 : 50'000, threads);
            };
            const WinListing alone = listed_on(1);
            const WinListing together = listed_on(3);
            CHECK(together.work == alone.work);
            CHECK(
                std::ranges::equal(together.wins, alone.wins, {}, &Arrangement::poses, &Arrangement::poses));
        }
    }
}

TEST_CASE("lanes that share out the cases of a walk lose none") {
    for (std::uint64_t seed = 0; seed < seeds(2); ++seed) {
        CAPTURE(seed);
        const Puzzle puzzle(plant_board(seed, {2, seed % 2, 4, 11.25}));
        Trial trial(puzzle);
        std::vector<Arrangement> wins;
        const std::vector<Pose> poses = poses_of(puzzle, 0, 10'000).value();
        const auto is_of_use = [](const Pose& pose) {
            return !pose.on_board || (pose.angle < 180 && std::min(pose.position.x, pose.position.y) > 0);
        };
        for (const Pose& first : poses) {
            for (const Pose& second : poses) {
                const Arrangement tried{{first, second}};
                if (is_of_use(first) && is_of_use(second) && trial.wins(tried))
                    wins.push_back(without_idle_moves(trial, tried));
            }
        }
        REQUIRE_FALSE(wins.empty());
        const std::unique_ptr<Proof> on_board = proof_on_board(puzzle, any_win());
        const WinListing walked = listing_by(*on_board, puzzle, usual_proof_work);
        REQUIRE(on_board->finished());
        CHECK(std::ranges::includes(bends_of_all(trial, walked.wins), bends_of_all(trial, wins)));
    }
}

TEST_CASE("the enumeration's lanes come to every arrangement once") {
    // Every pose wins, since the light passes each piece or runs along it.
    Level level = level_of({light("moon", {50, 100}), house("home", {900, 100})});
    constexpr std::size_t angles = 8;
    for (const int x : {100, 200, 300}) {
        const Object pane{"pane" + std::to_string(x), Filter{Color::white}, SegmentShape{30}, {1.0 * x, 100}};
        level.objects.add(with_rights(pane, {.step = 360.0 / angles}));
    }
    const Puzzle puzzle(level);
    const WinListing listing = listing_by(*enumeration_of(puzzle), puzzle, usual_proof_work);
    std::set<std::vector<double>> seen;
    for (const Arrangement& win : listing.wins) {
        std::vector<double> turned(win.poses.size());
        std::ranges::transform(win.poses, turned.begin(), &Pose::angle);
        seen.insert(turned);
    }
    CHECK(listing.is_all);
    CHECK(seen.size() == angles * angles * angles);
    CHECK(listing.wins.size() == seen.size());
}

}  // namespace
}  // namespace moonbeam::test
