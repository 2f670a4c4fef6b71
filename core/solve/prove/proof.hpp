#pragma once

#include "core/solve/puzzle/demand.hpp"
#include "core/solve/search/exploration.hpp"

namespace moonbeam {

/// What keeps a proof from being finished.
struct Obstacle {
    enum class Cause : std::uint8_t {
        many_cases,     ///< Only the work that it would take.
        goes_anywhere,  ///< The object is a piece with no grid and no rail.
        bends_light,    ///< The light can meet the object, which is round or of glass.
        moves,          ///< The object moves by itself.
        many_channels,
        long_light,  ///< The light can go on for too many legs.
        too_close,   ///< A case is too near a win to be told from one.
        detour,      ///< There are wins of that kind, but only with idle moves.
        timing,      ///< A case might be won by moves made one after the other.
        option,      ///< The object has an option that no proof knows.
        whole_tray,  ///< A case lights the houses, but leaves a tray piece unused.
    };

    Cause cause = Cause::many_cases;
    std::optional<ObjectIndex> object;
};

/// "splitter1 can go anywhere".
std::string obstacle_text(const Level& level, const Obstacle& obstacle);
/// A sentence on what the designer can do about it.
std::string_view obstacle_advice(Obstacle::Cause cause);

/// One way of going through all arrangements in search of the wins that a demand names.
class Proof {
public:
    Proof() = default;
    Proof(const Proof&) = delete;
    Proof& operator=(const Proof&) = delete;
    virtual ~Proof() = default;

    /// Does a few milliseconds of work, or less if it comes upon such a win, which the game has confirmed.
    virtual std::optional<Arrangement> advance(Trials& trials, Meter& meter) = 0;

    bool finished() const { return finished_; }
    /// Why a case had to be left out, if one had to.
    const std::optional<Obstacle>& doubt() const { return doubt_; }
    std::size_t cases() const { return cases_; }

protected:
    void finish() { finished_ = true; }
    void leave_out(const Obstacle& why) { doubt_ = doubt_.value_or(why); }
    void count_cases(std::size_t more) { cases_ += more; }

private:
    bool finished_ = false;
    std::optional<Obstacle> doubt_;
    std::size_t cases_ = 0;
};

}  // namespace moonbeam
