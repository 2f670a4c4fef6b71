#pragma once

#include "core/light/scene.hpp"
#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// Every place that the pieces of a board can take, where a board is a puzzle whose pieces all have only so
/// many poses. Pieces from the tray that are alike share their places, so that no case is tried once for
/// each.
class Candidates {
public:
    using Id = std::uint32_t;

    /// Pieces that cannot be told apart.
    struct Sort {
        std::vector<std::size_t> pieces;
        Id first = 0;  ///< Its candidates are from here to just before `end`.
        Id end = 0;
        bool starts_on_board =
            false;  ///< Then it has one piece, and its first candidate is where that starts.
    };
    struct Candidate {
        Pose pose;
        std::uint32_t sort = 0;
        bool is_a_move = true;
    };

    /// Nothing if the puzzle is no board.
    static std::optional<Candidates> of(const Puzzle& puzzle);

    const std::vector<Sort>& sorts() const { return sorts_; }
    std::size_t size() const { return all_.size(); }
    const Candidate& operator[](Id id) const { return all_[id]; }
    /// Whether it stands for any of several pieces.
    bool has_twins(Id id) const { return sorts_[all_[id].sort].pieces.size() > 1; }
    /// Each candidate is the object with its id.
    const Scene& scene() const { return scene_; }
    /// Candidates that cannot be on the board together with this one.
    const std::vector<Id>& clashes_of(Id id);
    /// In all those lists so far.
    std::size_t clashes_listed() const { return clashes_listed_; }

private:
    Candidates(std::vector<Sort> sorts, std::vector<Candidate> all, const Level& posed)
        : sorts_(std::move(sorts)), all_(std::move(all)), scene_(posed), clashes_(all_.size()) {}

    std::vector<Sort> sorts_;
    std::vector<Candidate> all_;
    Scene scene_;
    std::vector<std::optional<std::vector<Id>>> clashes_;
    std::size_t clashes_listed_ = 0;
};

}  // namespace moonbeam
