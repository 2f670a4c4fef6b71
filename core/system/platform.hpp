#pragma once

namespace moonbeam {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// Whether the keyboard is a Mac's, where Cmd does what Ctrl does elsewhere.
bool has_command_key();

}  // namespace moonbeam
