#pragma once

#include "core/io/level_file.hpp"
#include "core/publish/link.hpp"
#include "tests/rigs/browser.hpp"

namespace moonbeam::test {

inline std::filesystem::path editor_page_file() {
    return std::filesystem::path(MOONBEAM_PROGRAM).replace_filename("moonbeam-editor.html");
}

inline std::string link_to_edit(const Level& level) {
    return link_fragment({Linked::Purpose::edit, level_text(level)}).value();
}

/// The editor's page in headless Chromium.
struct EditorPage : Browser {
    static constexpr Vec2 size{1280, 800};
    static constexpr int with_control = 2;
    static constexpr int with_command = 4;

    explicit EditorPage(double scale = 1) : Browser(size * scale, scale, false, Graphics::webgl) {}

    /// Runs the first match in the command palette.
    void command(std::string_view name) {
        press_letter('k', with_control);
        enter(name);
    }
    /// Waits for it, and gives its bytes.
    std::string downloaded(const std::string& name) const {
        eventually([&] { return std::filesystem::exists(folder / name); });
        return folder.read(name);
    }
};

}  // namespace moonbeam::test
