#pragma once

#include "core/report/report.hpp"

namespace moonbeam {

/// One level of a report, and the plays that are of it.
struct LevelRow {
    std::string id;  ///< No other row has it.
    const PresentLevel* present = nullptr;
    std::vector<SharedPlay> plays;
};

/// The present levels in their order, and then the others as the plays come to them. Levels go by their ids,
/// and where that is not enough, as for "easy/1.json" and "hard/1.json", by their folders, titles and
/// objects.
std::vector<LevelRow> level_rows(std::span<const SharedPlay> plays, std::span<const PresentLevel> present);

}  // namespace moonbeam
