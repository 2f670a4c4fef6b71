#pragma once

#include "core/solve/prove/boards/ray_graph.hpp"

namespace moonbeam {

/// Walks through the cases of a board. It follows the light, and only where the light comes to a place for a
/// piece does it try both with the piece and without. A case is all arrangements that have the same light.
class CaseWalk {
public:
    enum class Halt : std::uint8_t { may_win, uncertain, long_light, paused, done };

    CaseWalk(const Board& board, std::size_t most_moves);

    /// Begins with the cases that fit these, which must not clash or have too many moves.
    void start(const Premises& premises);
    /// Goes on to the next case that needs a closer look. It adds to `chores`, and pauses at `most_chores`.
    Halt next(std::size_t& chores, std::size_t most_chores);
    std::size_t take_cases() { return std::exchange(cases_, 0); }
    const RayGraph& graph() const { return graph_; }

    /// The choices whose other way it has yet to take.
    std::size_t open_choices() const { return choices_.size() - given_away_; }
    /// Leaves the other way of the first of them to another walk.
    Premises give_away();

    /// The candidates that are on the board.
    const std::vector<Candidates::Id>& placed() const { return placed_; }
    std::size_t moves_left() const { return most_moves_ - moves_; }
    /// Whether it could be added without meeting the light or another piece.
    bool is_open(Candidates::Id id) const { return !is_barred_[id]; }
    /// Whether it may matter which twin stands where.
    bool has_tie() const { return at_.has_tie; }
    std::size_t states_that_may_win() const { return board_.goals.states_that_may_win(lighting_); }

private:
    struct Cursor {
        std::uint32_t ray = 0;  ///< In `rays_`.
        std::uint32_t stop = 0;
        std::uint32_t member = 0;
        std::uint32_t joins = 0;  ///< How often a ray was sent that had been sent before.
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
    bool bar_clashes_of(Candidates::Id id);
    bool place(Candidates::Id id);
    bool decide_members(const RayGraph::Stop& stop, bool is_last);
    bool receive(const RayGraph::Outcome& outcome);
    bool has_a_beam_for_each_house() const;
    /// Whether the game could take the present ray for an earlier one, and not follow it.
    bool may_seem_to_repeat();
    void take_from_stock(Candidates::Id id);
    const RayGraph::Outcome& outcome_at(RayGraph::Stop& stop);
    bool is_sent(RayGraph::RayId ray) const { return ray < is_sent_.size() && is_sent_[ray] != 0; }
    void send(RayGraph::RayId ray);
    /// Goes back to the last choice, and takes its other way. False if there is none.
    bool go_back();

    const Board& board_;
    RayGraph graph_;
    std::size_t most_moves_;
    bool may_take_from_tray_ = true;

    Cursor at_;
    bool is_lost_ = false;
    std::vector<Choice> choices_;
    std::size_t given_away_ = 0;          ///< So many of the first choices.
    std::vector<Candidates::Id> placed_;  ///< Those of the premises, and then one for each choice.
    std::size_t moves_ = 0;
    std::size_t cases_ = 0;
    std::size_t chores_ = 0;

    std::vector<RayGraph::RayId> rays_;
    std::vector<char> is_sent_;
    std::vector<char> is_placed_;
    FlagSet is_barred_;
    std::vector<Candidates::Id> barred_;  ///< Since the start, in order.
    std::vector<std::size_t> stock_;      ///< By sort.
    std::size_t whole_stock_ = 0;
    std::vector<std::size_t>
        room_;  ///< For each sort that starts on the board: its candidates without a bar.
    std::vector<Lighting> lighting_;
    std::vector<RayGraph::Receipt> received_;  ///< With the colour that the slot had before.
    std::vector<std::uint32_t> present_;
};

}  // namespace moonbeam
