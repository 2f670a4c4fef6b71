#pragma once

#include "core/solve/prove/boards/board.hpp"

namespace moonbeam {

/// Walks through the cases of a board. It follows the light, and only where the light comes to a place for a
/// piece does it try both with the piece and without. A case is all arrangements that have the same light.
class CaseWalk {
public:
    /// Says whether the cases below the present one are worth a look.
    using Filter = std::function<bool(const CaseWalk&)>;
    enum class Halt : std::uint8_t { may_win, uncertain, long_light, out_of_steps, done };

    CaseWalk(Board& board, std::size_t most_moves, Filter filter = {});

    /// Goes on to the next case that needs a closer look, taking from `steps`.
    Halt next(std::size_t& steps);
    std::size_t take_cases() { return std::exchange(cases_, 0); }

    /// The candidates that are on the board.
    const std::vector<Candidates::Id>& placed() const { return placed_; }
    std::size_t moves_left() const { return most_moves_ - moves_; }
    /// Whether it could be added without meeting the light or another piece.
    bool is_open(Candidates::Id id) const { return bars_[id] == 0; }
    /// The rays that have yet to be followed.
    std::span<const RayGraph::RayId> waiting() const { return std::span(rays_).subspan(at_.ray); }
    /// How many rays have ended without giving a goal anything new.
    std::size_t wasted_rays() const { return at_.wasted; }
    /// Whether it may matter which twin stands where.
    bool has_tie() const { return at_.has_tie; }
    std::size_t states_that_may_win() const { return board_.goals.states_that_may_win(lighting_); }
    Color light_on(std::size_t slot) const { return lighting_[slot].sure; }

private:
    struct Cursor {
        std::uint32_t ray = 0;  ///< In `rays_`.
        std::uint32_t stop = 0;
        std::uint32_t member = 0;
        std::uint32_t wasted = 0;
        bool is_hit = false;
        bool has_tie = false;
    };
    /// A candidate that is on the board, and how things were before.
    struct Choice {
        Cursor at;
        std::size_t rays = 0;
        std::size_t barred = 0;
        std::size_t received = 0;
    };

    /// Each of these is false if the case is lost.
    bool bar(Candidates::Id id);
    bool place(Candidates::Id id);
    bool decide_members(const RayGraph::Stop& stop, bool is_last);
    bool receive(const RayGraph::Outcome& outcome);
    const RayGraph::Outcome& outcome_at(RayGraph::Stop& stop);
    void send(RayGraph::RayId ray);
    /// Goes back to the last choice, and takes its other way. False if there is none.
    bool go_back();

    Board& board_;
    std::size_t most_moves_;
    Filter filter_;

    Cursor at_;
    bool is_lost_ = false;
    std::vector<Choice> choices_;
    std::vector<Candidates::Id> placed_;  ///< One for each choice.
    std::size_t moves_ = 0;
    std::size_t cases_ = 0;

    std::vector<RayGraph::RayId> rays_;
    std::vector<char> is_sent_;
    std::vector<char> is_placed_;
    std::vector<std::uint32_t> bars_;  ///< By candidate: how many reasons there are for it to be absent.
    std::vector<Candidates::Id> barred_;
    std::vector<std::size_t> stock_;  ///< By sort.
    std::vector<std::size_t> room_;   ///< By sort: its candidates without a bar.
    std::vector<Lighting> lighting_;
    std::vector<RayGraph::Receipt> received_;  ///< With the colour that the slot had before.
    std::vector<std::uint32_t> present_;
};

}  // namespace moonbeam
