#pragma once

#include <span>

#include "core/check/problem.hpp"

namespace moonbeam::editor {

/// What the checks say of a level, in as few words as fit on a card.
struct CheckSummary {
    std::optional<Severity> severity;  ///< Nothing if the stored solution wins and nothing is wrong.
    std::string status;
    std::string details;
};

/// `problems` has the worst first.
CheckSummary summary_of_checks(const Level& level, std::span<const Problem> problems);

}  // namespace moonbeam::editor
