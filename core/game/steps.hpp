#pragma once

#include "core/game/work.hpp"

// A play as a list of steps.
namespace moonbeam {

/// The moves of one tick. Their own `tick` is not read.
struct Step {
    Tick tick = 0;
    std::vector<Move> moves;

    bool operator==(const Step&) const = default;
};
using Steps = std::vector<Step>;

/// In the order of their ticks.
Steps steps_of(std::span<const Move> moves);
std::vector<Move> moves_of(std::span<const Step> steps);

/// Adds the moves of an earlier step, but for those of pieces that `step` moves itself.
void take_over(Step& step, const Step& earlier);

/// The plays in which one step comes at another tick: with the later ones shifted too, and by itself. Those
/// that would change the order are left out.
std::vector<Steps> with_step_at(const Steps& steps, std::size_t step, Tick tick);

/// The same play with one move for each piece of a step, which states all that the player may set. Such a
/// move leaves its piece in the same pose whatever came before it.
Steps with_whole_poses(const Level& level, Steps steps);
/// The reverse: each move states only what it changes, and those that change nothing are left out.
Steps with_changes_only(const Level& level, Steps steps);

/// Plays steps on a game of its own, a little at a time if need be, and notes which switches they set off.
class Rehearsal {
public:
    /// The switches that the light came onto between one step and the next.
    struct Rung {
        std::vector<ObjectIndex> switches;
        Tick tick = 0;  ///< When it came onto the last of them.
    };

    /// It is after a win, and gives up at `end`. With `switches`, it is content as soon as the steps are made
    /// and the light has been on each of those since the last.
    Rehearsal(Game game, Steps steps, Tick end, std::optional<std::vector<ObjectIndex>> switches = {});

    /// Goes on for about so much work. True once it is over.
    bool advance(std::size_t work = most_watching_work);
    bool has_succeeded() const { return has_succeeded_; }
    std::size_t work() const { return work_; }
    const Game& game() const { return game_; }
    /// One for each step that has been made.
    const std::vector<Rung>& rung() const { return rung_; }
    /// The steps that set off a switch, and the last. Each has taken over the steps that were left out before
    /// it, so they should have whole poses.
    Steps key_steps() const;

private:
    void play_a_tick();
    void note_light();

    Game game_;
    Steps steps_;
    Tick end_;
    std::optional<std::vector<ObjectIndex>> awaited_;
    TickCost cost_;
    std::vector<Rung> rung_;
    std::vector<bool> was_lit_;  ///< By sensor.
    Tick last_dark_ = -1;        ///< The last tick whose light did not meet the goals.
    std::size_t work_ = 0;
    bool is_over_ = false;
    bool has_succeeded_ = false;
};

}  // namespace moonbeam
