#pragma once

#include "core/solve/prove/boards/beam_count.hpp"
#include "core/solve/prove/boards/piece_bounds.hpp"

// The light of a win has a tree of beams in it, each of which ends by giving a goal something new. A sketch
// is the beginning of such a tree, with the pieces that it needs. Other light is not followed and gets no
// pieces, which is what makes sketching quick. A sketch that lights all goals need not win, but every win has
// one.
namespace moonbeam {

struct WinSketch {
    Premises premises;
    GoalSet dark = 0;  ///< In every state of the gates. A sketch with none is complete.
    std::array<Color, std::numeric_limits<GoalSet>::digits> served{};
    std::optional<LightMap::NodeId> beam;   ///< It must get to a goal.
    std::vector<LightMap::NodeId> waiting;  ///< Beams that may.
    FlagSet is_lit;                         ///< By node.
    FlagSet is_placed;                      ///< By candidate.
    std::vector<std::uint8_t> stock;        ///< By sort.
    PieceBounds::Costs costs;               ///< From the lights and the pieces that are placed.
    std::size_t moves_left = 0;
    std::size_t beams_left = 0;  ///< That can yet end, without another piece from the tray.
    std::size_t dividers = 0;    ///< That are placed.
    bool has_all_light = true;   ///< No beam has been let go.
};

/// A stack that keeps the memory of what is taken off.
class Sketches {
public:
    std::size_t size() const { return size_; }
    WinSketch& push(const WinSketch& sketch) {
        if (size_ == all_.size()) all_.push_back(std::make_unique<WinSketch>());
        return *all_[size_++] = sketch;
    }
    /// It stays until the next is taken off.
    WinSketch& pop() {
        std::swap(taken_, all_[--size_]);
        return *taken_;
    }
    /// Hands the first to an empty stack, and every second one after it.
    void share_with(Sketches& other);

private:
    std::vector<std::unique_ptr<WinSketch>> all_;
    std::size_t size_ = 0;
    std::unique_ptr<WinSketch> taken_ = std::make_unique<WinSketch>();
};

/// What sketching goes by.
struct SketchGuide {
    const Board& board;
    const LightMap& map;
    const BeamCount& count;
    const PieceBounds& bounds;
    /// Whether a win is of no interest if it has a piece from the tray that it does not need.
    bool wants_no_idle_piece = false;
};

class Sketcher {
public:
    explicit Sketcher(const SketchGuide& guide) : guide_(guide) {}

    /// Adds the sketch that all others come of, unless there can be no win.
    void begin(std::size_t most_moves, Sketches& sketches);
    /// Adds all that can come next of a sketch that is not complete, and uses it up. Gives the chores done.
    std::size_t extend(WinSketch& sketch, Sketches& sketches);

private:
    bool has_beams_enough(const WinSketch& sketch) const;
    bool has_room_for_its_pieces(const WinSketch& sketch);
    /// False if that is nothing new to the goal.
    bool serve(WinSketch& sketch, const LightMap::Gift& gift) const;
    WinSketch& add(const WinSketch& sketch);
    void end_beam(WinSketch& sketch) const;
    void choose_beam(WinSketch& sketch);
    /// False if the beam goes no further.
    bool follow_node(WinSketch& sketch);
    void try_new_piece(const WinSketch& sketch, std::size_t turn_number);
    bool is_worth_a_move(const WinSketch& sketch, PieceBounds::Source source);
    /// Adds a sketch for each of the first `choices` of `onward`, in which it is the first to get to a goal.
    template <class Change>
    void branch(const WinSketch& sketch, std::span<const LightMap::NodeId> onward, std::size_t choices,
                const Change& change);

    SketchGuide guide_;
    Sketches* sketches_ = nullptr;
    std::size_t chores_ = 0;
    /// Pieces at one point mostly are the same source, so the last that was weighed is kept.
    std::optional<PieceBounds::Source> weighed_;
    bool was_worth_it_ = false;
    PieceBounds::Costs joined_;
};

}  // namespace moonbeam
