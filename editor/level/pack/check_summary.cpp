#include "editor/level/pack/check_summary.hpp"

#include <algorithm>

#include "core/level/count_of.hpp"

namespace moonbeam::editor {

CheckSummary summary_of_checks(const Level& level, std::span<const Problem> problems) {
    if (!problems.empty()) {
        const Severity worst = problems.front().severity;
        const auto count = static_cast<std::size_t>(std::ranges::count(problems, worst, &Problem::severity));
        return {worst, count_of(count, name_of(worst)), problems.front().message};
    }
    if (level.solution.empty()) return {Severity::warning, "no solution", "It has no stored solution"};
    return {{}, "solution wins", "The stored solution wins"};
}

}  // namespace moonbeam::editor
