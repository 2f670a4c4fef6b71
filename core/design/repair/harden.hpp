#pragma once

#include "core/design/repair/repair.hpp"
#include "core/solve/effort.hpp"

namespace moonbeam {

struct Hardening {
    enum class Need : std::uint8_t {
        nothing,   ///< It is proved and fair. Any repair only tidies it.
        room,      ///< It is proved, but too tight.
        proof,     ///< No shortcut is known, and none is ruled out.
        closing,   ///< It has shortcuts.
        solution,  ///< It has no stored solution that wins, so nothing says what to keep.
    };

    Need need = Need::solution;
    std::string finding;          ///< The need, as a sentence.
    std::vector<Repair> repairs;  ///< The best first.
    std::string reason;           ///< Why there is no repair, where one is needed.
};

/// Looks for a few different repairs. `report` is called once the need is known, and after each repair. The
/// effort's `work` is not used: it ends by itself, or when it is cancelled.
Hardening harden(const Level& level, const Effort& effort,
                 const std::function<void(const Hardening&)>& report = {});

}  // namespace moonbeam
