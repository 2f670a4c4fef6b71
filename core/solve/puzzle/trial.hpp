#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/puzzle/workbench.hpp"

namespace moonbeam {

/// Tries arrangements quickly, with the real tracer. In a level that changes by itself its verdict is a
/// forecast, which only `confirm` settles. One thread at a time may use it.
class Trial {
public:
    explicit Trial(const Puzzle& puzzle);

    const Puzzle& puzzle() const { return puzzle_; }
    void arrange(const Arrangement& arrangement) { bench_.arrange(arrangement); }
    /// Whether the player may leave this piece where it now is.
    bool is_legal(std::size_t piece);
    /// Whether no order of moves could leave it there, with the others where they now are.
    bool is_out_of_reach(std::size_t piece);
    /// At the arrangement's moment, once the gates have answered. The next `light` or `wins` overwrites it.
    const Trace& light() {
        light_at(bench_.present().moment, light_);
        return light_;
    }
    /// For a light that meets the goals: how much of the time needed it does so, up to 1.
    double lasting();
    /// Arranges, and says whether that is legal and wins.
    bool wins(const Arrangement& arrangement);
    /// Where the whole tray must be used, a piece that the present arrangement and its light do not use.
    std::optional<ObjectIndex> unused_piece(const Trace& trace) const;
    /// Plays the arrangement in the real game. Gives the tick of the win.
    std::optional<Tick> confirm(const Arrangement& arrangement, Meter& meter);

    std::size_t take_work() { return std::exchange(work_, 0); }

private:
    void light_at(Tick tick, Trace& trace);

    const Puzzle& puzzle_;
    Workbench bench_;
    Trace light_;
    Trace light_at_other_tick_;
    bool moves_;
    bool has_bodies_;
    Tick longest_hold_;
    std::size_t work_of_points_;
    std::size_t work_ = 0;
};

/// Whether any piece is where no order of moves could leave it.
bool has_piece_out_of_reach(Trial& trial);

/// What the beams that serve a goal meet on their way, as one list of object indices for each such beam,
/// sorted. A piece is listed as its first twin, so two wins that only swap twins have the same route. Where
/// several twins must be passed, they are told apart, and named in the order in which the light meets them.
using Way = std::vector<ObjectIndex>;
using Route = std::vector<Way>;
Route route_of(const Puzzle& puzzle, const Trace& trace);
ObjectIndex name_in_routes(const Puzzle& puzzle, ObjectIndex object);
/// Makes a way of a light, what its beam meets, and a goal.
void tidy_way(const Puzzle& puzzle, Way& way);
/// The legs of those beams.
std::vector<Leg> useful_legs(const Trace& trace);

}  // namespace moonbeam
