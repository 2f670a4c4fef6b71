#include "core/system/platform.hpp"
#include <fmt/chrono.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(bool, page_is_on_a_mac, (), { return ["Mac", "iP"].some((name) => navigator.platform.startsWith(name)); });
// clang-format on
#endif

namespace moonbeam {

bool has_command_key() {
#if defined(__EMSCRIPTEN__)
    static const bool is_mac = page_is_on_a_mac();
    return is_mac;
#elif defined(__APPLE__)
    return true;
#else
    return false;
#endif
}

std::string todays_date() {
    return fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)));
}

}  // namespace moonbeam
