#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <tl/expected.hpp>

#include "app/desktop/keyboard.hpp"
#include "app/shell/screen.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace moonbeam::desktop {

/// A GLFW window with OpenGL 3.3, for a `Screen` to draw in.
class Window {
public:
    /// Fails with the reason if there is no display or no OpenGL 3.3.
    static tl::expected<std::unique_ptr<Window>, std::string> open(Vec2 size_in_points);

    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Vec2 size_in_points() const;
    void toggle_full_screen();

    /// Returns when the client has finished, or the process is told to end.
    void run(const shell::Client& client);

private:
    /// Until there is input or a frame is due.
    void wait_for_events() const;
    /// One turn of the program, which waits for nothing.
    void step();
    void install_callbacks();
    void push(const ui::InputEvent& event);
    void present();
    double screen_scale() const;

    GLFWwindow* handle_;
    const shell::Client* client_ = nullptr;
    std::optional<shell::Screen> screen_;  ///< It has to go before the OpenGL context does.
    Keyboard keyboard_;
    std::map<ImGuiMouseCursor, GLFWcursor*> cursors_;
    double last_picture_ = 0;
    double next_picture_due_ = 0;  ///< While events are queued.
    std::string title_;
    std::optional<std::array<int, 4>> place_in_a_window_;  ///< Left, top, width and height.
};

/// The system's clipboard. A text that is too large for it stays here, and a notice stands in for it there.
class SystemClipboard {
public:
    enum class Reach : std::uint8_t { all_programs, this_window };

    std::string read();
    Reach write(const std::string& text);

private:
    std::string kept_;
    std::string notice_;
};

}  // namespace moonbeam::desktop
