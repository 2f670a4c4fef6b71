#include "tests/rigs/browser.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::test {
namespace {

std::vector<std::string> chromium_command(const Scratch& folder, Browser::Graphics graphics) {
    for (const char* pipe : {"commands", "answers"}) ::mkfifo((folder / pipe).c_str(), 0600);
    std::vector<std::string> command{
        "sh",          "-c",         R"(exec chromium "$@" 3<"$0/commands" 4>"$0/answers")",
        folder.path(), "--headless", "--remote-debugging-pipe"};
    for (std::string& flag : chromium_flags(folder / "profile", graphics)) command.push_back(std::move(flag));
    return command;
}

Data member(const Data& data, std::string_view key) {
    const auto* map = data.as<Data::Map>();
    const Data* found = map != nullptr ? find_entry(*map, key) : nullptr;
    return found != nullptr ? *found : Data{};
}

std::string json_string(const std::string& text) {
    return json_text(to_data(text));
}

}  // namespace

std::vector<std::string> chromium_flags(const std::filesystem::path& profile, Browser::Graphics graphics) {
    std::vector<std::string> flags{"--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + profile.string()};
    if (graphics == Browser::Graphics::webgl) {
        flags.insert(flags.end(), {"--use-angle=swiftshader", "--enable-unsafe-swiftshader"});
    } else {
        flags.emplace_back("--disable-gpu");
    }
    if (::geteuid() == 0) flags.emplace_back("--no-sandbox");  // It does not start as root otherwise.
    return flags;
}

std::string firefox_preferences(const std::filesystem::path& downloads) {
    return R"(
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("permissions.default.persistent-storage", 1);
user_pref("termsofuse.bypassNotification", true);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", )" +
           json_string(downloads.string()) + ");";
}

Browser::Browser(Vec2 pixels, double scale, bool touch, Graphics graphics)
    : pixels_(pixels),
      scale_(scale),
      touch_(touch),
      process_(chromium_command(folder, graphics)),
      commands_(folder / "commands"),
      answers_(folder / "answers") {
    call("Browser.setDownloadBehavior",
         fmt::format(R"("behavior": "allow", "downloadPath": {})", json_string(folder.path().string())));
    add_tab();
}

std::size_t Browser::add_tab() {
    session_.clear();
    const Data target = member(call("Target.createTarget", R"("url": "about:blank")"), "targetId");
    session_ = json_text(member(
        call("Target.attachToTarget", R"("flatten": true, "targetId": )" + json_text(target)), "sessionId"));
    call("Emulation.setDeviceMetricsOverride",
         fmt::format(R"("width": {}, "height": {}, "deviceScaleFactor": {}, "mobile": {})",
                     pixels_.x / scale_, pixels_.y / scale_, scale_, touch_));
    call("Emulation.setTouchEmulationEnabled", fmt::format(R"("enabled": {})", touch_));
    tab_sessions_.push_back(session_);
    return tab_sessions_.size() - 1;
}

void Browser::show_tab(std::size_t number) {
    session_ = tab_sessions_.at(number);
    call("Page.bringToFront", "");
}

void Browser::crash_tab() {
    // The tab never answers, but the browser tells of its end.
    commands_ << fmt::format(R"({{"id": {}, "method": "Page.crash", "sessionId": {}}})", ++calls_, session_)
              << '\0' << std::flush;
    for (std::string message; std::getline(answers_, message, '\0');) {
        if (message.find("targetCrashed") != std::string::npos) return;
    }
}

Data Browser::call(std::string_view method, const std::string& parameters) {
    commands_ << fmt::format(R"({{"id": {}, "method": "{}", "params": {{{}}}{}}})", ++calls_, method,
                             parameters, session_.empty() ? "" : R"(, "sessionId": )" + session_)
              << '\0' << std::flush;
    for (std::string message; std::getline(answers_, message, '\0');) {
        const Data answer = parse_json(message).value().root;
        if (member(answer, "id") == to_data(calls_)) return member(answer, "result");
    }
    throw std::runtime_error("Chromium has gone: " + process_.err());
}

void Browser::open(const std::filesystem::path& file, const std::string& fragment) {
    evaluate("window.isOldPage = true");
    call("Page.navigate", R"("url": )" + json_string("file://" + file.string() + fragment));
    eventually([&] {
        return evaluate("!window.isOldPage && document.title !== 'Moonbeam' && document.title !== ''") ==
               "true";
    });
}

std::string Browser::evaluate(const std::string& expression) {
    const Data value = member(
        member(call("Runtime.evaluate", R"("expression": )" + json_string(expression)), "result"), "value");
    return value.as<std::string>() != nullptr ? *value.as<std::string>() : json_text(value);
}

bool Browser::shows(std::string_view part_of_title) {
    return eventually([&] { return evaluate("document.title").find(part_of_title) != std::string::npos; });
}

void Browser::press_key(const std::string& key, const std::string& code, int virtual_key) {
    for (const std::string_view type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             fmt::format(R"("type": "{}", "key": {}, "code": {}, "windowsVirtualKeyCode": {}, "text": {})",
                         type, json_string(key), json_string(code), virtual_key,
                         json_string(key == " " ? key : "")));
    }
}

void Browser::press_letter(char letter, int modifiers) {
    for (const std::string_view type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             fmt::format(R"("type": "{}", "key": "{}", "code": "Key{:c}", "modifiers": {})", type, letter,
                         std::toupper(letter), modifiers));
    }
}

void Browser::enter(std::string_view text) {
    for (const char letter : text) press_key({letter}, "");
    press_key("Enter", "Enter");
}

void Browser::drop(const std::filesystem::path& file) {
    for (const std::string_view type : {"dragEnter", "dragOver", "drop"}) {
        call(
            "Input.dispatchDragEvent",
            fmt::format(
                R"("type": "{}", "x": 100, "y": 100, "data": {{"items": [], "files": [{}], "dragOperationsMask": 1}})",
                type, json_string(file.string())));
    }
}

void Browser::drag(Vec2 from, Vec2 to) {
    const auto send = [&](std::string_view by_mouse, std::string_view by_touch, Vec2 pixel) {
        const std::string place = fmt::format(R"("x": {}, "y": {})", pixel.x / scale_, pixel.y / scale_);
        touch_
            ? call("Input.dispatchTouchEvent", fmt::format(R"("type": "{}", "touchPoints": [{}])", by_touch,
                                                           by_touch == "touchEnd" ? "" : "{" + place + "}"))
            : call("Input.dispatchMouseEvent",
                   fmt::format(R"("type": "{}", "button": "left", "buttons": {:d}, "clickCount": 1, {})",
                               by_mouse, by_mouse != "mouseReleased", place));
    };
    send("mousePressed", "touchStart", from);
    if (to != from) send("mouseMoved", "touchMove", to);
    send("mouseReleased", "touchEnd", to);
}

}  // namespace moonbeam::test
