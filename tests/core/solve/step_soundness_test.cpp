#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/solve/prove/goals.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "core/solve/steps/play_proof.hpp"
#include "tests/support/puzzles/key_levels.hpp"
#include "tests/support/puzzles/plain_player.hpp"
#include "tests/support/puzzles/proving.hpp"

namespace moonbeam::test {
namespace {

/// How often each sort of claim was made, so that none goes untested.
using ClaimCounts = std::map<std::string, std::size_t>;

/// Sets each claim about plays against trying all plays.
class StepHearing {
public:
    StepHearing(const Level& level, ClaimCounts& counts)
        : puzzle_(level), start_(level), all_(all_plays_from(start_)), questions_(puzzle_), counts_(counts) {}

    void hear() {
        // Nothing is claimed of a level that needs no move.
        if (all_.fewest_steps == 0U) return;
        hear_still_provers();
        hear_play_proofs();
        const Analysis analysis = analyse(puzzle_.level(), {.work = 6 * work, .threads = 1});
        if (claims(analysis.solving.result == SolveResult::impossible, "impossible"))
            CHECK_FALSE(all_.fewest_steps);
        if (all_.fewest_steps > 1U) ++counts_["needs steps"];
        if (!analysis.intended) return;
        REQUIRE(all_.fewest_steps);
        CHECK(play_out(puzzle_.level(), analysis.intended->moves).value().won_at);
        claims(all_.fewest_steps > 1U && analysis.intended->step_count() == all_.fewest_steps,
               "found fewest steps");
        hear_analysis(analysis);
        if (analysis.lock_out) hear_lock_out(*analysis.lock_out);
    }

private:
    static constexpr std::size_t work = 2000;

    bool claims(bool does, const std::string& what) {
        counts_[what] += does ? 1 : 0;
        return does;
    }

    std::optional<std::size_t> fewest_steps(const PlainLimits& limits) const {
        return all_plays_from(start_, limits).fewest_steps;
    }

    PlainWay plain(const Way& way) const {
        PlainWay ids;
        for (const ObjectIndex object : way) ids.push_back(puzzle_.level().objects[object].id);
        return ids;
    }

    bool is_ruled_out(const PlayPattern& pattern) {
        Meter meter({.work = 10 * work, .threads = 1});
        PlayProof proof(questions_, pattern);
        while (!proof.finished() && !meter.spent()) proof.advance(meter);
        return proof.has_proved_none();
    }

    void hear_still_provers() {
        if (!all_.fewest_steps) return;
        const WantedWins fewest = wins_with_at_most(puzzle_, all_.fewest_left_moved);
        CHECK(prove(puzzle_, fewest, work) != Answer::none);
        if (!Goals(puzzle_.level()).has_too_many_channels())
            CHECK(answer_of(*proof_by_boxes(puzzle_, fewest), puzzle_, work) != Answer::none);
    }

    void hear_play_proofs() {
        if (!all_.fewest_steps) return;
        CHECK_FALSE(is_ruled_out({}));
        CHECK_FALSE(is_ruled_out({.most_steps = all_.fewest_steps}));
        for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
            if (claims(is_ruled_out({.frozen = {piece}}), "piece is needed"))
                CHECK_FALSE(fewest_steps({{puzzle_.authored(piece).id}}));
        }
        const auto indices = index_by_id(puzzle_.level().objects);
        for (const PlainWay& ids : all_.ways) {
            Way way;
            for (const std::string& id : ids) way.push_back(static_cast<ObjectIndex>(indices.at(id)));
            if (claims(is_ruled_out({.light = {way}}), "way is needed"))
                CHECK_FALSE(fewest_steps({.avoided = ids}));
        }
    }

    void hear_analysis(const Analysis& analysis) {
        const Win& meant = *analysis.intended;
        for (const Shortcut& shortcut : analysis.shortcuts)
            CHECK(play_out(puzzle_.level(), shortcut.moves).value().won_at);
        if (claims(analysis.skipped_step && analysis.skipped_step->answer == Possibility::Answer::no,
                   "no step skipped"))
            CHECK(all_.fewest_steps == meant.step_count());
        if (!claims(analysis.is_proved && analysis.lock_out, "proved")) return;
        CHECK(all_.fewest_steps == meant.step_count());
        for (const Way& way : meant.route) CHECK_FALSE(fewest_steps({.avoided = plain(way)}));
        for (unsigned chosen = 0; chosen < 1U << puzzle_.pieces().size(); ++chosen) {
            PlainLimits limits;
            for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
                if ((chosen >> piece & 1U) == 0) limits.frozen.insert(puzzle_.authored(piece).id);
            }
            if (puzzle_.pieces().size() - limits.frozen.size() + 1 == meant.pieces())
                CHECK_FALSE(fewest_steps(limits));
        }
    }

    void hear_lock_out(const Possibility& lock_out) {
        const auto is_lost = [](const Game& game) {
            return !game.won_at() && !all_plays_from(game).fewest_steps;
        };
        if (claims(lock_out.answer == Possibility::Answer::no, "no lock-out"))
            CHECK(std::ranges::none_of(all_.moments, is_lost));
        if (!claims(lock_out.is_shown(), "lock-out")) return;
        Game game = start_;
        REQUIRE(game.replay(lock_out.moves, lock_out.done_at));
        CHECK(is_lost(game));
    }

    Puzzle puzzle_;
    Game start_;
    PlainPlays all_;
    StillQuestions questions_;
    ClaimCounts& counts_;
};

TEST_CASE("no claim about steps is refuted by trying every arrangement at every tick") {
    constexpr std::uint64_t usual_levels = 300;
    ClaimCounts counts;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        const Level level = key_level(seed);
        INFO("seed ", seed, ":\n", level_text(level));
        StepHearing(level, counts).hear();
    }
    for (const auto& entry : counts) {
        MESSAGE(entry.first, ": ", entry.second);
        if (!under_sanitizer) CHECK(entry.second * 200 > seeds(usual_levels));
    }
    CHECK(counts["found fewest steps"] * 10 >= counts["needs steps"] * 9);
}

void check_is_not_ruled_out(const Level& level) {
    REQUIRE(play_out(level, level.solution).value().won_at);
    const Puzzle puzzle(level);
    StillQuestions questions(puzzle);
    PlayProof proof(questions, {});
    Meter meter({.work = usual_analysis_work});
    while (!proof.finished() && !meter.spent()) proof.advance(meter);
    CHECK_FALSE(proof.has_proved_none());
}

TEST_CASE("a win may need a timed switch to run out") {
    // The bell opens the way to the key, but shuts the way to the house.
    Level level = key_and_door({.latch = true});
    level.objects.add(circle("bell", Switch{.channel = "b", .linger = 2}, {400, 400}, 20));
    level.objects.add(box("case", Gate{"b"}, {250, 400}, {60, 60}));
    level.objects.add(box("shutters", Gate{.channel = "b", .open = true}, {600, 400}, {80, 80}));
    level.solution = {{"m", {}, 225}, {"m", {}, 238, {}, 60}, {"m", {}, 208, {}, 120}};
    check_is_not_ruled_out(level);
}

TEST_CASE("a step before the win may wake a sleeper") {
    Level level = key_and_door({.latch = true});
    level.objects.add({"half", Splitter{}, SegmentShape{120}, {300, 300}, 90});
    level.objects.add(box("cat", Sleeper{}, {350, 400}, {80, 40}));
    check_is_not_ruled_out(level);
}

TEST_CASE("a win may come in the tick by which a gate lags behind a cloud") {
    // The clouds cover the key and the cat in the same tick, and only in that one is the door still open.
    for (const Repeat repeat : {Repeat::once, Repeat::back_and_forth}) {
        const Motion drift{.path = {{100, 0}}, .speed = 30, .repeat = repeat};
        Level level =
            level_of({light("moon", {100, 100}), with_rights(mirror("m", {400, 100}, 135), {.step = 90}),
                      house("home", {400, 600}), chain("door", Gate{}, {{350, 300}, {450, 300}}),
                      light("a", {600, 100}, 90), circle("key", Switch{}, {600, 500}, 20),
                      light("b", {900, 100}, 90), circle("cat", Sleeper{}, {900, 500}, 20),
                      with_motion(box("c", Wall{}, {500, 200}, {30.5, 30}), drift),
                      with_motion(box("d", Wall{}, {800, 200}, {30.5, 30}), drift)});
        level.solution = {{"m", {}, 225}};
        check_is_not_ruled_out(level);
        CHECK(prove(Puzzle(level), any_win(), 20'000) != Answer::none);
    }
}

TEST_CASE("ticks that are run at once end as they do one by one") {
    constexpr std::uint64_t usual_levels = 200;
    std::size_t skipped = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        CAPTURE(seed);
        const Puzzle puzzle(key_level(seed));
        Dice dice(seed);
        Game quick(puzzle.level());
        Game slow = quick;
        for (int step = 0; step < 20 && !puzzle.pieces().empty(); ++step) {
            const Object& piece = puzzle.authored(dice.below(puzzle.pieces().size()));
            const Move move{
                piece.id, {}, piece.angle + piece.player.step * static_cast<double>(dice.below(4))};
            REQUIRE(quick.make({&move, 1}).has_value() == slow.make({&move, 1}).has_value());
            skipped += quick.quiet_ticks() > 1 && !quick.at_rest() ? 1U : 0U;
            const auto ticks = static_cast<Tick>(1 + dice.below(7));
            quick.run(ticks);
            for (Tick tick = 0; tick < ticks; ++tick) slow.run();
            REQUIRE(quick.state_hash() == slow.state_hash());
        }
    }
    if (!under_sanitizer) CHECK(skipped > 0);
}

}  // namespace
}  // namespace moonbeam::test
