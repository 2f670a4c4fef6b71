#include "app/desktop/clipboard.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "app/desktop/x11.hpp"

namespace moonbeam::desktop {

std::string SystemClipboard::read() {
    const char* text = glfwGetClipboardString(nullptr);
    if (text == nullptr) return {};
    return text == notice_ ? kept_ : text;
}

SystemClipboard::Reach SystemClipboard::write(const std::string& text) {
    if (text.size() <= x11::clipboard_limit().value_or(text.size())) {
        *this = {};
        glfwSetClipboardString(nullptr, text.c_str());
        return Reach::all_programs;
    }
    kept_ = text;
    // The hash tells this notice from that of another window.
    notice_ = fmt::format(
        "This copy is too large for the clipboard. It can be pasted only in the Moonbeam window where it was "
        "made. ({:x})",
        std::hash<std::string>{}(text));
    glfwSetClipboardString(nullptr, notice_.c_str());
    return Reach::this_window;
}

}  // namespace moonbeam::desktop
