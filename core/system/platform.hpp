#pragma once

#include <string>

namespace moonbeam {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// Whether the keyboard is a Mac's, where Cmd does what Ctrl does elsewhere.
bool has_command_key();

/// "2026-03-14", where the user is.
std::string todays_date();

}  // namespace moonbeam
