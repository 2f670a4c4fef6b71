#pragma once

#include <doctest/doctest.h>
#include <fmt/core.h>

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
    /// Without the question about unsaved work.
    void reload() { evaluate("document.title = 'Moonbeam'; stopWith('Reloading'); location.reload()"); }
    /// Waits for it, and gives its bytes.
    std::string downloaded(const std::string& name) const {
        eventually([&] { return std::filesystem::exists(folder / name); });
        return folder.read(name);
    }
};

inline void place_house(EditorPage& page, double scale = 1) {
    constexpr Vec2 on_the_canvas{600, 330};
    page.press_letter('h');
    page.click(on_the_canvas * scale);
    REQUIRE(page.shows("* - Moonbeam"));
}

/// Straight from the browser's storage, not from the page's copy.
inline bool stores_file(EditorPage& page, std::string_view ending) {
    page.evaluate(R"(database.transaction("files").objectStore("files").getAllKeys().onsuccess =
                         (event) => (window.storedPaths = event.target.result))");
    return page.evaluate(fmt::format("window.storedPaths?.some((path) => path.endsWith('{}'))", ending)) ==
           "true";
}

inline bool warns_before_closing(EditorPage& page) {
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))") == "true";
}

}  // namespace moonbeam::test
