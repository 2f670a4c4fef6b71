#pragma once

#include "core/design/draft.hpp"

namespace moonbeam {

/// A level in which no shortcut is found, and whose stored solution wins as before.
struct Repair : Draft {
    bool is_proved = false;
    std::string remark;  ///< Why it is not proved, or that it is still too tight. It may be empty.

    /// "2 rocks, 1 range".
    std::string title() const;
    /// What it does, a line for each alteration. The walls that it removes share one.
    std::vector<std::string> steps() const;
};

}  // namespace moonbeam
