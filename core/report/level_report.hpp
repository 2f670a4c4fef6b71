#pragma once

#include "core/report/report.hpp"

namespace moonbeam {

/// Fills in a report that has its id, its glances, the present level if there is one, and its plays, sitting
/// by sitting and with only their testers.
LevelReport report_on_level(LevelReport report);

}  // namespace moonbeam
