#pragma once

#include <memory>

#include "core/solve/prove/boxes/box_judge.hpp"
#include "core/solve/prove/chains/sample.hpp"

namespace moonbeam::chains {

/// A chain that was given an echo. If that seems to let it win, it goes on leg by leg after all.
struct Fallback {
    Chain chain;
    bool is_taken = false;
};

/// The search for real light in one chain.
struct Inquiry {
    std::vector<Chain> parts;            ///< What is left of it. The last is looked at first.
    std::shared_ptr<Fallback> fallback;  ///< For its first echo.
    std::size_t looks = 0;
    bool may_echo = true;
};

/// One turn of an inquiry, and what comes of it.
struct Turn {
    Inquiry inquiry;
    std::vector<Chain> longer;
    bool falls_back = false;
    std::optional<Arrangement> win;
    std::optional<Obstacle> doubt;
    std::size_t cases = 0;
    std::size_t work = 0;
};

/// Rules a chain out, lengthens it, or finds a win in it. One thread at a time may use it.
class Inquirer {
public:
    Inquirer(const Survey& survey, const WantedWins& wanted)
        : survey_(survey),
          wanted_(wanted),
          judge_(survey.puzzle, survey.goals, survey.boxes),
          narrowing_(survey),
          sample_(survey, narrowing_) {}

    void take(Turn& turn, Trial& trial);

private:
    bool may_hold_a_win(Chain& chain, Turn& turn);
    /// For a chain that is not complete.
    void go_on(Chain& chain, Turn& turn, Trial& trial);
    void play(const Chain& chain, Turn& turn, Trial& trial);
    bool is_real(const Chain& chain, const Route& route, Trial& trial) const;

    const Survey& survey_;
    const WantedWins& wanted_;
    BoxJudge judge_;
    Narrowing narrowing_;
    Sample sample_;
};

}  // namespace moonbeam::chains
