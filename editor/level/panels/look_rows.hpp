#pragma once

#include "editor/shell/panels/property_rows.hpp"

// The controls for colours and pictures.
namespace moonbeam::ui {

/// While there is no value, the swatch shows the `suggestion`.
void property_row(Frame& frame, const Property<std::optional<Tint>>& property);
void property_row(Frame& frame, const Property<PicturePath>& property);

inline Tint tint_of(Rgba color) {
    return {std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue};
}

}  // namespace moonbeam::ui
