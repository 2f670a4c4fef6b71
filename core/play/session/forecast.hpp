#pragma once

#include <memory>

#include "core/game/steps.hpp"

namespace moonbeam {

/// Lets plain code that needs many rehearsals be spread over frames. The code is run again in each frame, and
/// must ask for the same rehearsals in the same order. Those that have ended are answered from memory. Once
/// the frame's work is spent, all others fail at once, and what the code makes of that is to be thrown away.
class Forecasts {
public:
    void start_over(std::size_t frame_work);
    /// Whether every rehearsal since `start_over` got its true answer.
    bool are_whole() const { return are_whole_; }

    /// From here on, rehearsals fail once they have taken so much work together.
    void allow(std::size_t work) { allowance_ = work; }
    bool has_allowance() const { return are_whole_ && allowance_ > 0; }

    /// Null unless it succeeds. It lasts as long as this object.
    const Rehearsal* rehearse(const Game& from, const Steps& steps, Tick end,
                              const std::optional<std::vector<ObjectIndex>>& switches = {});

private:
    struct Ended {
        std::shared_ptr<const Rehearsal> success;
        std::size_t work = 0;
    };

    std::vector<Ended> ended_;
    std::optional<Rehearsal> running_;
    std::size_t asked_ = 0;
    std::size_t frame_work_ = 0;
    std::size_t allowance_ = 0;
    bool are_whole_ = true;
};

}  // namespace moonbeam
