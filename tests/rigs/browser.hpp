#pragma once

#include <fstream>

#include "core/geometry/vec2.hpp"
#include "core/level/data.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

/// Headless Chromium with one tab in front, driven through its DevTools pipe.
class Browser {
public:
    enum class Graphics : std::uint8_t { canvas, webgl };

    /// With `touch`, it is a phone whose pixels are `scale` times finer than its points.
    Browser(Vec2 pixels, double scale, bool touch, Graphics graphics = Graphics::canvas);

    /// Opens an empty tab in front, and returns its number. The first tab is number 0.
    std::size_t add_tab();
    void show_tab(std::size_t number);
    /// Ends the process of the tab in front, which gets no chance to do anything.
    void crash_tab();
    void open(const std::filesystem::path& file, const std::string& fragment = {});
    /// The value of a JavaScript expression as text.
    std::string evaluate(const std::string& expression);
    bool shows(std::string_view part_of_title);
    /// In device pixels.
    void drag(Vec2 from, Vec2 to);
    void click(Vec2 pixel) { drag(pixel, pixel); }
    /// `key` is what the layout makes of the key, and `code` is its place, both as in JavaScript.
    void press_key(const std::string& key, const std::string& code, int virtual_key = 0);

    /// `modifiers` are the protocol's bits: 1 Alt, 2 Ctrl, 4 Cmd and 8 Shift.
    void press_letter(char letter, int modifiers = 0);
    /// Types `text` and presses Enter.
    void enter(std::string_view text);
    /// As from a file manager.
    void drop(const std::filesystem::path& file);
    /// Any method of the DevTools protocol. `parameters` are the inside of a JSON object.
    Data call(std::string_view method, const std::string& parameters);

    Scratch folder;  ///< Downloads go here.

private:
    Vec2 pixels_;
    double scale_;
    bool touch_;
    Process process_;
    std::ofstream commands_;
    std::ifstream answers_;
    std::vector<std::string> tab_sessions_;
    std::string session_;
    int calls_ = 0;
};

/// The flags with which Chromium starts here, and asks no server for anything.
std::vector<std::string> chromium_flags(const std::filesystem::path& profile, Browser::Graphics graphics);

/// Firefox shows no page of its own at the start, and saves its downloads in `downloads` without asking.
std::string firefox_preferences(const std::filesystem::path& downloads);

}  // namespace moonbeam::test
