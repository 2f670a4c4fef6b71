#include "tests/rigs/window_rig.hpp"

#include <fmt/core.h>

#include <set>

#include "core/level/pose.hpp"

// Last, because it defines common words as macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace moonbeam::test {
namespace {

Vec2 screen_size(double scale) {
    return editor::Settings{}.window_size * scale;
}

std::string whole(double value) {
    return std::to_string(std::lround(value));
}

}  // namespace

struct WindowRig::Connection {
    Display* display = nullptr;
    Window window = 0;
    std::set<Window> seen;

    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    void set_property(Window target, Atom name, Atom type, std::string_view text) const {
        XChangeProperty(display, target, name, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
        XSync(display, False);
    }

    std::string title_of(Window target) const {
        XTextProperty property{};
        if (XGetTextProperty(display, target, &property, atom("_NET_WM_NAME")) == 0) return {};
        std::string title(property.value, property.value + property.nitems);
        XFree(property.value);
        return title;
    }

    bool find_new_window() {
        Window unused = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
        const std::vector<Window> windows(children, children + count);
        XFree(children);
        // The title gets its dash once the program is taking events.
        const auto found = std::ranges::find_if(windows, [&](Window each) {
            XWindowAttributes attributes{};
            return !seen.contains(each) && mentions(title_of(each), " - Moonbeam") &&
                   XGetWindowAttributes(display, each, &attributes) != 0 &&
                   attributes.map_state == IsViewable;
        });
        if (found != windows.end()) window = *found;
        return found != windows.end();
    }

    void send(const char* type, std::array<unsigned long, 5> data) const {
        XEvent event{};
        event.xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32};
        std::ranges::copy(data, std::begin(event.xclient.data.l));
        XSendEvent(display, window, False, NoEventMask, &event);
        XSync(display, False);
    }
};

WindowRig::WindowRig(double scale)
    : scale_(scale),
      screen_({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
               fmt::format("{}x{}x24", screen_size(scale).x, screen_size(scale).y)}),
      connection_(std::make_unique<Connection>()) {
    if (!eventually([&] { return screen_.out().ends_with('\n') || !screen_.running(); }) ||
        !screen_.running()) {
        throw std::runtime_error("Xvfb did not start: " + screen_.err());
    }
    const std::string display = ":" + std::to_string(std::stoi(screen_.out()));
    environment_ = {{"DISPLAY", display},
                    {"WAYLAND_DISPLAY", ""},
                    {"LC_ALL", "C.UTF-8"},
                    {"HOME", home.path()},
                    {"XDG_CONFIG_HOME", home / "config"},
                    {"XDG_STATE_HOME", home / "state"},
                    {"XDG_DATA_HOME", home / "data"}};
    // A window may close between being listed and being asked for its title.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    connection_->display = XOpenDisplay(display.c_str());
    if (connection_->display == nullptr) throw std::runtime_error("cannot open " + display);
    connection_->set_property(DefaultRootWindow(connection_->display), XA_RESOURCE_MANAGER, XA_STRING,
                              fmt::format("Xft.dpi: {}\n", 96 * scale));
}

WindowRig::~WindowRig() {
    programs_.clear();
    XCloseDisplay(connection_->display);
}

Process& WindowRig::launch(const std::vector<std::string>& arguments, const Environment& extra) {
    std::vector<std::string> command{"env", "-C", home.path(), MOONBEAM_PROGRAM};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return launch_other(command, extra);
}

Process& WindowRig::launch_other(const std::vector<std::string>& command, const Environment& extra) {
    Environment environment = extra;
    environment.insert(environment_.begin(), environment_.end());
    // X hands the id of a dead window out again, and under Wine a window can outlast its program for a
    // moment.
    const auto forget_dead_windows = [&] {
        std::erase_if(connection_->seen, [&](Window old) { return connection_->title_of(old).empty(); });
    };
    forget_dead_windows();
    Process& program = *programs_.emplace_back(std::make_unique<Process>(command, environment));
    const bool has_appeared = eventually([&] {
        forget_dead_windows();
        return !program.running() || connection_->find_new_window();
    });
    if (!has_appeared || !program.running()) throw std::runtime_error("no window appeared: " + program.err());
    connection_->seen.insert(connection_->window);
    XSetInputFocus(connection_->display, connection_->window, RevertToPointerRoot, CurrentTime);
    XSync(connection_->display, False);
    return program;
}

Finished WindowRig::run(std::vector<std::string> command, Environment extra) const {
    extra.insert(environment_.begin(), environment_.end());
    return run_program(std::move(command), extra);
}

void WindowRig::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    if (const Finished done = run(std::move(arguments)); done.status != 0)
        throw std::runtime_error("xdotool: " + done.err);
}

void WindowRig::keys(const std::vector<std::string>& names) const {
    // GLFW takes two presses of one key within 20 ms for one.
    for (const std::string& name : names) xdotool({"key", "--delay", "50", name});
}

void WindowRig::enter(const std::string& text) const {
    xdotool({"type", "--delay", "60", "--", text});
    keys({"Return"});
}

void WindowRig::hover(Vec2 pixel) const {
    xdotool({"mousemove", whole(pixel.x), whole(pixel.y)});
}

void WindowRig::click(Vec2 pixel) const {
    drag(pixel, pixel);
}

void WindowRig::drag(Vec2 from, Vec2 to) const {
    xdotool({"mousemove", whole(from.x), whole(from.y), "mousedown", "1", "mousemove", whole(to.x),
             whole(to.y), "mouseup", "1"});
}

void WindowRig::ask_to_close() const {
    connection_->send("WM_PROTOCOLS", {connection_->atom("WM_DELETE_WINDOW")});
}

void WindowRig::set_minimised(bool minimised) const {
    const std::array<long, 2> state{minimised ? IconicState : NormalState, 0};
    const Atom name = connection_->atom("WM_STATE");
    XChangeProperty(connection_->display, connection_->window, name, name, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state.data()), 2);
    XSync(connection_->display, False);
}

void WindowRig::drop_file(const std::filesystem::path& file) const {
    const Connection& x = *connection_;
    const Window source = XCreateSimpleWindow(x.display, DefaultRootWindow(x.display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.display, x.atom("XdndSelection"), source, CurrentTime);
    constexpr unsigned long protocol_version = 5UL << 24U;
    x.send("XdndEnter", {source, protocol_version, x.atom("text/uri-list")});
    x.send("XdndDrop", {source});
    XEvent asked{};
    if (!eventually([&] { return XCheckTypedEvent(x.display, SelectionRequest, &asked) != 0; }))
        throw std::runtime_error("the drop was not taken");
    const XSelectionRequestEvent& request = asked.xselectionrequest;
    x.set_property(request.requestor, request.property, request.target, "file://" + file.string() + "\r\n");
    XEvent answer{};
    answer.xselection = {.type = SelectionNotify,
                         .requestor = request.requestor,
                         .selection = request.selection,
                         .target = request.target,
                         .property = request.property};
    XSendEvent(x.display, request.requestor, False, NoEventMask, &answer);
    XSync(x.display, False);
}

std::size_t WindowRig::bright_pixels(const Bounds& area) const {
    XImage* image =
        XGetImage(connection_->display, DefaultRootWindow(connection_->display), static_cast<int>(area.min.x),
                  static_cast<int>(area.min.y), static_cast<unsigned>(area.size().x),
                  static_cast<unsigned>(area.size().y), AllPlanes, ZPixmap);
    std::size_t count = 0;
    for (int y = 0; y < image->height; ++y) {
        for (int x = 0; x < image->width; ++x) count += (XGetPixel(image, x, y) & 0x800000U) != 0 ? 1U : 0U;
    }
    XDestroyImage(image);
    return count;
}

Bounds WindowRig::window_area() const {
    XWindowAttributes window{};
    XGetWindowAttributes(connection_->display, connection_->window, &window);
    const Vec2 corner{static_cast<double>(window.x), static_cast<double>(window.y)};
    return {corner, corner + Vec2{static_cast<double>(window.width), static_cast<double>(window.height)}};
}

std::string WindowRig::title() const {
    return connection_->title_of(connection_->window);
}

bool WindowRig::shows(std::string_view part) const {
    return eventually([&] { return mentions(title(), part); });
}

ui::Layout WindowRig::layout(bool playing) const {
    return ui::lay_out_level(ui::lay_out_window(screen_size(scale_), scale_), scale_, {}, playing);
}

Vec2 WindowRig::pixel_of(Vec2 point, bool playing) const {
    return pixel_in_window(screen_size(scale_), scale_, point, playing);
}

Vec2 pixel_in_window(Vec2 pixels, double scale, Vec2 point, bool playing, const Level& level) {
    const Bounds canvas = ui::lay_out_level(ui::lay_out_window(pixels, scale), scale, {}, playing,
                                            editor::needs_timeline(level), editor::lanes_under_steps(level))
                              .canvas;
    View view{.size = canvas.size(), .ui_scale = scale};
    view.fit(level.bounds(), ui::fit_margin);
    return canvas.min + view.to_pixels(point);
}

}  // namespace moonbeam::test
