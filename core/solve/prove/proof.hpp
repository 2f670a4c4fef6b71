#pragma once

#include "core/solve/prove/obstacle.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {

/// One way of going through all arrangements in search of the wanted wins.
class Proof {
public:
    Proof() = default;
    Proof(const Proof&) = delete;
    Proof& operator=(const Proof&) = delete;
    virtual ~Proof() = default;

    /// Does a few milliseconds of work, or less if it comes upon such a win, which the game has confirmed.
    /// It is still called once it has finished, for as long as another method goes on.
    virtual std::optional<Arrangement> advance(Trials& trials, Meter& meter) = 0;
    /// Whether the methods after it should take turns with it. Unless it says so at first, they never do.
    virtual bool needs_help() const { return true; }
    /// Whether it has a fair chance with a piece that goes anywhere.
    virtual bool suits_free_pieces() const { return false; }
    /// Whether it goes on past each win, so that it can count them.
    virtual bool lists_wins() const { return false; }

    bool finished() const { return finished_; }
    /// Whether it has finished without leaving out any case.
    bool covered_all() const { return finished_ && !doubt_; }
    /// Why a case had to be left out, if one had to.
    const std::optional<Obstacle>& doubt() const { return doubt_; }
    std::size_t cases() const { return cases_; }
    /// Timed moves that it has come upon, which win in the real game and may be one of the wanted wins.
    std::vector<Move> take_play() { return std::exchange(play_, {}); }

protected:
    void finish() { finished_ = true; }
    void leave_out(const Obstacle& why) { doubt_ = doubt_.value_or(why); }
    void count_cases(std::size_t more) { cases_ += more; }
    void offer_play(std::vector<Move> moves) { play_ = std::move(moves); }

private:
    bool finished_ = false;
    std::optional<Obstacle> doubt_;
    std::size_t cases_ = 0;
    std::vector<Move> play_;
};

}  // namespace moonbeam
