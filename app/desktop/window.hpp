#pragma once

#include <functional>
#include <memory>
#include <tl/expected.hpp>

#include "app/desktop/fonts.hpp"
#include "app/desktop/keyboard.hpp"
#include "editor/ui/toolkit/input_queue.hpp"
#include "editor/workspace/editor.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace moonbeam::desktop {

/// A GLFW window with OpenGL 3.3 and an ImGui context. It draws only while something is happening.
class Window {
public:
    /// What runs in the window.
    struct Client {
        ui::InputQueue& input;
        /// Time has passed. True if that changed what is shown.
        std::function<bool(double now, bool minimised)> update;
        std::function<void(double scale)> run_frame;
        std::function<double()> ui_scale;
        std::function<std::string()> title;
        std::function<void()> close_requested;
        std::function<void(const std::vector<std::filesystem::path>&)> files_dropped;
        std::function<bool()> finished;
        /// Whether `update` may soon have news even without input. May be empty.
        std::function<bool()> is_busy;
    };

    /// Fails with the reason if there is no display or no OpenGL 3.3.
    static tl::expected<std::unique_ptr<Window>, std::string> open(Vec2 size_in_points);

    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Vec2 size_in_points() const;
    void toggle_full_screen();

    /// Returns when the client has finished, or the process is told to end.
    void run(Client& client);

private:
    /// Until there is input or a frame is due.
    void wait_for_events() const;
    /// One turn of the program, which waits for nothing. A loop or a browser can call it.
    void step();
    void install_callbacks();
    void push(const ui::InputEvent& event);
    void run_frame(double now);
    void present();
    double screen_scale() const;

    GLFWwindow* handle_;
    Client* client_ = nullptr;
    Fonts fonts_;
    Keyboard keyboard_;
    std::map<ImGuiMouseCursor, GLFWcursor*> cursors_;
    bool has_texture_ = false;
    double scale_ = 0;
    double last_frame_ = 0;
    double last_picture_ = 0;
    double next_picture_due_ = 0;  ///< While events are queued.
    int frames_owed_ = 0;
    std::string title_;
    std::optional<std::array<int, 4>> place_in_a_window_;  ///< Left, top, width and height.
};

}  // namespace moonbeam::desktop
