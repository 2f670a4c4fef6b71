#include "app/desktop/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <span>
#include <utility>

#include "app/desktop/x11.hpp"
#include "core/geometry/bounds.hpp"
#include "core/system/end_requests.hpp"
#include "core/system/process.hpp"

namespace moonbeam::desktop {
namespace {

constexpr double longest_without_picture = 0.1;

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Window& window_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

Vec2 framebuffer_size(GLFWwindow* handle) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle, &width, &height);
    return {static_cast<double>(width), static_cast<double>(height)};
}

// Everything is laid out in framebuffer pixels. On Wayland the pointer comes in coarser units.
double pixels_per_pointer_unit(GLFWwindow* handle) {
    int width = 0;
    glfwGetWindowSize(handle, &width, nullptr);
    return width > 0 ? framebuffer_size(handle).x / width : 1;
}

Vec2 fitted_to_screen(Vec2 size_in_points) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size_in_points;
    int width = 0;
    int height = 0;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    return {std::min<double>(size_in_points.x, static_cast<float>(width) / scale),
            std::min<double>(size_in_points.y, static_cast<float>(height) / scale)};
}

// A window as tall as the screen has no room left for its title bar.
void maximise_if_too_tall(GLFWwindow* handle) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    int room = 0;
    int height = 0;
    int above = 0;
    int below = 0;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, nullptr, &room);
    glfwGetWindowSize(handle, nullptr, &height);
    glfwGetWindowFrameSize(handle, nullptr, &above, nullptr, &below);
    if (above > 0 && above + height + below > room) glfwMaximizeWindow(handle);
}

Bounds box_at(int left, int top, int width, int height) {
    const Vec2 corner{static_cast<double>(left), static_cast<double>(top)};
    return {corner, corner + Vec2{static_cast<double>(width), static_cast<double>(height)}};
}

// The one that shows most of `window`. GLFW lists the primary one first.
GLFWmonitor* monitor_under(const Bounds& window) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    GLFWmonitor* best = nullptr;
    double most = -1;
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode == nullptr) continue;
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const Bounds shown = window.clipped_to(box_at(left, top, mode->width, mode->height));
        const double area = shown.empty() ? 0 : shown.size().x * shown.size().y;
        if (area <= most) continue;
        most = area;
        best = monitor;
    }
    return best;
}

}  // namespace

tl::expected<std::unique_ptr<Window>, std::string> Window::open(Vec2 size_in_points) {
    x11::choose_display_system();
    if (glfwInit() == GLFW_FALSE)
        return tl::make_unexpected("there is no display to open a window on (" + last_glfw_error() + ")");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS gives no core profile without it.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "moonbeam");
    const Vec2 size = fitted_to_screen(size_in_points);
    GLFWwindow* handle =
        glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "Moonbeam", nullptr, nullptr);
    if (handle != nullptr) glfwMakeContextCurrent(handle);
    if (handle == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
        const std::string reason =
            "the window needs OpenGL 3.3, which this display does not give (" + last_glfw_error() + ")";
        glfwTerminate();
        return tl::make_unexpected(reason);
    }
    maximise_if_too_tall(handle);
    leave_own_console();
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    x11::survive_failed_answers();
    // Wayland never lets a hidden window finish a swap that waits for the screen.
    glfwSwapInterval(x11::is_wayland() ? 0 : 1);
    glfwSetInputMode(handle_, GLFW_LOCK_KEY_MODS, GLFW_TRUE);  // Key events then tell of NumLock.
    glfwSetWindowSizeLimits(handle_, 640, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
    cursors_ = {{ImGuiMouseCursor_TextInput, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)},
                {ImGuiMouseCursor_ResizeEW, glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR)},
                {ImGuiMouseCursor_ResizeNS, glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)},
                {ImGuiMouseCursor_Hand, glfwCreateStandardCursor(GLFW_HAND_CURSOR)}};
    screen_.emplace();
    ImGuiIO& io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
}

Window::~Window() {
    screen_.reset();
    glfwTerminate();
}

double Window::screen_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

Vec2 Window::size_in_points() const {
    return framebuffer_size(handle_) / screen_scale();
}

void Window::toggle_full_screen() {
    if (const auto place = std::exchange(place_in_a_window_, std::nullopt)) {
        const auto [left, top, width, height] = *place;
        return glfwSetWindowMonitor(handle_, nullptr, left, top, width, height, GLFW_DONT_CARE);
    }
    auto& [left, top, width, height] = place_in_a_window_.emplace();
    glfwGetWindowPos(handle_, &left, &top);
    glfwGetWindowSize(handle_, &width, &height);
    GLFWmonitor* monitor = monitor_under(box_at(left, top, width, height));
    if (monitor == nullptr) return place_in_a_window_.reset();
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::push(const ui::InputEvent& event) {
    client_->input.push(event, glfwGetTime());
    screen_->wake();
}

void Window::install_callbacks() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        window_of(handle).push(ui::MouseMoved{Vec2{x, y} * pixels_per_pointer_unit(handle)});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        const bool dragging =
            glfwGetMouseButton(handle, 0) == GLFW_PRESS || glfwGetMouseButton(handle, 2) == GLFW_PRESS;
        if (entered == GLFW_FALSE && !dragging) window_of(handle).push(ui::MouseMoved{});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int mods) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            window_of(handle).push(ui::ButtonChanged{button, action == GLFW_PRESS, modifiers_of(mods)});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        window_of(handle).push(ui::Scrolled{{x, y}});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int mods) {
        Window& window = window_of(handle);
        // Repeats that pile up behind slow frames would go on acting after the key is let go.
        if (action == GLFW_REPEAT && !window.client_->input.empty()) return;
        window.push(ui::KeyChanged{window.keyboard_.chord_of(key, scancode, action, mods),
                                   action != GLFW_RELEASE, action == GLFW_REPEAT});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        window_of(handle).push(ui::CharacterTyped{character});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        window_of(handle).client_->files_dropped({paths, paths + count});
        window_of(handle).screen_->wake();
    });
    glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) {
        window_of(handle).client_->close_requested();
        window_of(handle).screen_->wake();
        if (glfwGetWindowAttrib(handle, GLFW_ICONIFIED) != 0)
            glfwRestoreWindow(handle);  // So that a question about unsaved work is seen.
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { window_of(handle).screen_->wake(); });
    glfwSetFramebufferSizeCallback(handle_,
                                   [](GLFWwindow* handle, int, int) { window_of(handle).screen_->wake(); });
}

void Window::present() {
    shell::Screen::draw();
    glfwSwapBuffers(handle_);
    const auto cursor = cursors_.find(ImGui::GetMouseCursor());
    glfwSetCursor(handle_, cursor != cursors_.end() ? cursor->second : nullptr);
    if (std::string title = client_->title(); title != title_)
        glfwSetWindowTitle(handle_, (title_ = std::move(title)).c_str());
}

void Window::wait_for_events() const {
    double wait = shell::Screen::longest_rest(*client_);
    // A driver that does not wait for the screen must not make this spin.
    if (screen_->owes_frames()) wait = last_picture_ + shell::Screen::frame_time - glfwGetTime();
    if (wait <= 0 || !client_->input.empty()) return glfwPollEvents();
    glfwWaitEventsTimeout(wait);
}

void Window::step() {
    const bool minimised = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0;
    const double now = glfwGetTime();
    if (!screen_->advance(*client_, now, {framebuffer_size(handle_), screen_scale(), minimised})) return;
    // While events are queued, catching up with them matters more than showing each step.
    if (client_->input.empty() || now > next_picture_due_) {
        last_picture_ = now;
        if (!minimised) present();
        // Where the driver is slow, pictures must not take most of the time that is meant for catching up.
        const double shown = glfwGetTime();
        next_picture_due_ = shown + std::max(longest_without_picture, 2 * (shown - now));
    }
}

void Window::run(const shell::Client& client) {
    client_ = &client;
    install_callbacks();
    const EndRequests end_requests(EndRequests::From::anywhere);
    Vec2 pointer;
    glfwGetCursorPos(handle_, &pointer.x, &pointer.y);
    push(ui::MouseMoved{pointer * pixels_per_pointer_unit(handle_)});

    while (!client.finished() && !EndRequests::asked()) {
        wait_for_events();
        step();
    }
}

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
