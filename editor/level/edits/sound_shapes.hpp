#pragma once

#include "core/level/level.hpp"

// What keeps an edit from leaving a polygon without a clear inside.
namespace moonbeam::editor {

/// What would be wrong with a polygon that an edit leaves like this, as a clause for the designer.
std::optional<std::string> shape_fault(const Object& object);

/// The fault of the first polygon that had none before an edit. One that was faulty can be mended in steps.
std::optional<std::string> spoiled_shape(const Level& before, const Level& after);

}  // namespace moonbeam::editor
