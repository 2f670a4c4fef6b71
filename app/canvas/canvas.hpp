#pragma once

#include <string_view>

#include "core/draw/display_list.hpp"
#include "core/play/session/input.hpp"

// What the web player and the editor's page share.
namespace moonbeam::web {

/// Paints on the page's canvas "painted", through paint.js.
void paint_on_canvas(const DisplayList& list);

/// `name` is as keys.js gives it.
Key key_named(std::string_view name);

/// Frees a text that a script has allocated.
std::string taken_from_page(char* allocated);

}  // namespace moonbeam::web
