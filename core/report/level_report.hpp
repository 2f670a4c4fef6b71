#pragma once

#include "core/report/report.hpp"

namespace moonbeam {

/// `plays` are those of one level, sitting by sitting, with only their testers filled in. `present` may be
/// null if there are any.
LevelReport report_on_level(std::vector<ReportedPlay> plays, const PresentLevel* present);

}  // namespace moonbeam
