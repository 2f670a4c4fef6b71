#pragma once

#include "core/solve/puzzle/win.hpp"

namespace moonbeam {

/// "moon → m1 → home", for each way. Those to switches come first, since they open the others.
std::vector<std::string> way_texts(const Puzzle& puzzle, Route route);

}  // namespace moonbeam
