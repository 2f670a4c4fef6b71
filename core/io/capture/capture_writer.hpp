#pragma once

#include "core/capture/capture.hpp"
#include "core/level/data.hpp"

namespace moonbeam {

/// As the game wrote it.
Data to_data(const ShapeId& id);

/// The text of a capture, which reads back with the same numbers. Its angles are degrees.
std::string capture_text(const Capture& capture);

}  // namespace moonbeam
