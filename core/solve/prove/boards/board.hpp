#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "core/light/scene.hpp"
#include "core/solve/prove/boards/flags.hpp"
#include "core/solve/prove/goals.hpp"
#include "core/solve/puzzle/puzzle.hpp"

// A board is a puzzle whose pieces all have only so many poses.
namespace moonbeam {

/// Work on a board is counted in chores. One is about what it takes to look at a candidate.
inline constexpr std::size_t chores_of_a_try = 1024;

/// Every place that the pieces of a board can take. Pieces from the tray that are alike share their places,
/// so that no case is tried once for each.
class Candidates {
public:
    using Id = std::uint32_t;

    /// Pieces that cannot be told apart.
    struct Sort {
        std::vector<std::size_t> pieces;
        Id first = 0;  ///< Its candidates are from here to just before `end`.
        Id end = 0;
        /// Then it has one piece, and its first candidate is where that starts.
        bool starts_on_board = false;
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

private:
    Candidates(std::vector<Sort> sorts, std::vector<Candidate> all, const Level& posed)
        : sorts_(std::move(sorts)), all_(std::move(all)), scene_(posed) {}

    std::vector<Sort> sorts_;
    std::vector<Candidate> all_;
    Scene scene_;
};

/// Which candidates cannot be on the board together. That is worked out when it is first asked, by any
/// thread.
class Clashes {
public:
    explicit Clashes(const Candidates& candidates);

    /// In order.
    const std::vector<Candidates::Id>& of(Candidates::Id id) const;
    bool between(Candidates::Id a, Candidates::Id b) const {
        return bounds_[a].overlaps(bounds_[b]) && std::ranges::binary_search(of(a), b);
    }
    /// The pairs that have been looked at so far.
    std::size_t tested() const { return tested_; }

private:
    const Candidates& candidates_;
    std::vector<Bounds> bounds_;
    mutable std::vector<std::atomic<const std::vector<Candidates::Id>*>> known_;
    mutable std::atomic<std::size_t> tested_ = 0;
    mutable std::mutex mutex_;
    mutable std::deque<std::vector<Candidates::Id>> lists_;
};

/// What all threads share of a board.
struct Board {
    Board(const Puzzle& of, Candidates places);

    /// Whether so many rays leave the game some of its budget, if light runs into other light `joins` times.
    /// It follows each beam of a fan by itself, even along the path of another.
    bool is_within_budget(std::size_t rays, std::size_t joins) const {
        return rays * (legs_of_a_ray + std::min(joins, widest_fan - 1)) <= most_legs;
    }
    /// Whether the game follows all light of every case, if all of them together have so many rays.
    bool is_always_traced(std::size_t rays) const {
        return is_within_budget(rays, widest_fan) && !may_circle;
    }

    const Puzzle& puzzle;
    Goals goals;
    Candidates candidates;
    Clashes clashes;
    /// The game follows all light of a case that has no more legs than this.
    std::size_t most_legs;
    std::size_t legs_of_a_ray;
    std::size_t widest_fan;  ///< The most beams that one light has.
    /// A beam that goes round and round is not seen to repeat itself while filters keep changing its colour.
    /// It then uses up the bounces of its light's other beams, or, if glass that parts colours has
    /// caught it, those of its own other branches.
    bool may_circle;
    /// Whether no ray ever becomes two.
    bool has_single_beams;
    /// Whether a ray that harms a goal loses the case at once. That is not so where light that has yet to be
    /// walked might come first in the game, and use up the budget.
    bool harm_is_final;
};

/// A part of all arrangements: those that have these candidates, and lack those.
struct Premises {
    std::vector<Candidates::Id> placed;
    FlagSet barred;                  ///< By candidate.
    bool may_take_from_tray = true;  ///< Anything besides what is placed.
};

}  // namespace moonbeam
