#pragma once

#include <memory>

#include "core/draw/view.hpp"
#include "editor/level/panels/level_page.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

/// Where a point of the level is in a window of that many pixels, while the level is fitted to the canvas.
Vec2 pixel_in_window(Vec2 pixels, double scale, Vec2 point, bool playing = false, const Level& level = {});

/// The real program in a real window, on a virtual screen of its own, with a home folder of its own.
class WindowRig {
public:
    explicit WindowRig(double scale = 1);
    WindowRig(const WindowRig&) = delete;
    WindowRig& operator=(const WindowRig&) = delete;
    ~WindowRig();

    /// Starts the program and waits for its window. An earlier one keeps running.
    Process& launch(const std::vector<std::string>& arguments = {}, const Environment& extra = {});
    /// The same for a browser, or for Wine.
    Process& launch_other(const std::vector<std::string>& command, const Environment& extra = {});
    /// Runs another X program on this screen.
    Finished run(std::vector<std::string> command, Environment extra = {}) const;

    /// Keys as xdotool names them.
    void keys(const std::vector<std::string>& names) const;
    /// Types `text` and presses Enter.
    void enter(const std::string& text) const;
    void hover(Vec2 pixel) const;
    void click(Vec2 pixel) const;
    void drag(Vec2 from, Vec2 to) const;
    /// As a window manager would.
    void ask_to_close() const;
    void set_minimised(bool minimised) const;
    /// As a file manager would, by the XDND protocol.
    void drop_file(const std::filesystem::path& file) const;

    /// How many pixels of `area` on the screen are as bright as text.
    std::size_t bright_pixels(const Bounds& area) const;
    Bounds window_area() const;
    std::string title() const;
    /// Waits for the title to contain `part`.
    bool shows(std::string_view part) const;

    ui::Layout layout(bool playing = false) const;
    /// Where a point of a 960 by 540 level is on the screen while the level is fitted to the canvas.
    Vec2 pixel_of(Vec2 point, bool playing = false) const;

    Scratch home;

private:
    struct Connection;

    void xdotool(std::vector<std::string> arguments) const;

    double scale_;
    Process screen_;
    Environment environment_;
    std::unique_ptr<Connection> connection_;
    std::vector<std::unique_ptr<Process>> programs_;
};

}  // namespace moonbeam::test
