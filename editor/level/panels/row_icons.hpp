#pragma once

#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {

enum class Icon : std::uint8_t { padlock, closed_eye, magnifier, new_layer, closed_branch, open_branch };

/// A square as high as a line of text, whose icon shows only if it has a colour. True when it is clicked.
bool icon_button(Icon icon, std::optional<Rgba> color, std::string_view help, std::string_view shortcut = {});

}  // namespace moonbeam::ui
