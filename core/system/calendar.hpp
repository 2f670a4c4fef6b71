#pragma once

#include <string>

namespace moonbeam {

/// "2026-03-14", where the user is.
std::string todays_date();

}  // namespace moonbeam
