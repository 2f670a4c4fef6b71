#pragma once

#include <fstream>

#include "core/geometry/vec2.hpp"
#include "core/level/data.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

/// Headless Chromium with one tab in front, driven through its DevTools pipe.
class Browser {
public:
    /// With `touch`, it is a phone whose pixels are `scale` times finer than its points.
    Browser(Vec2 pixels, double scale, bool touch);

    /// Opens an empty tab in front, and returns its number. The first tab is number 0.
    std::size_t add_tab();
    void show_tab(std::size_t number);
    void open(const std::filesystem::path& file);
    /// The value of a JavaScript expression as text.
    std::string evaluate(const std::string& expression);
    bool shows(std::string_view part_of_title);
    /// In device pixels.
    void drag(Vec2 from, Vec2 to);
    void click(Vec2 pixel) { drag(pixel, pixel); }
    /// `key` is what the layout makes of the key, and `code` is its place, both as in JavaScript.
    void press_key(const std::string& key, const std::string& code, int virtual_key = 0);

    Scratch folder;  ///< Downloads go here.

private:
    Data call(std::string_view method, const std::string& parameters);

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

}  // namespace moonbeam::test
