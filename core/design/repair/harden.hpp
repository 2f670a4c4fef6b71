#pragma once

#include "core/design/repair/alterations.hpp"

namespace moonbeam {

/// A level in which no shortcut is found, and whose stored solution wins as before.
struct Repair : AlteredLevel {
    bool is_proved = false;
    std::string remark;  ///< Why it is not proved, or that it is still too tight. It may be empty.

    /// "2 rocks, 1 turning limit".
    std::string title() const;
    /// What it does, a line for each alteration. The walls that it removes share one.
    std::vector<std::string> steps() const;
};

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
