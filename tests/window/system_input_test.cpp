#include <doctest/doctest.h>

#include <csignal>

#include "core/io/level_file.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

// Keys by their X11 code, which is their place whatever they are mapped to.
const std::string caps_lock_place = "66";
const std::string escape_place = "0x09";
const std::string num_lock_place = "77";
const std::string keypad_6_place = "85";
const std::string keypad_point_place = "91";

void set_keyboard_option(const WindowRig& rig, const std::string& option) {
    REQUIRE(rig.run({"xdotool", "key", "shift"}).status == 0);  // Its first key resets the layout.
    REQUIRE(rig.run({"setxkbmap", "-option", option}).status == 0);
}

Level saved_after_change(const WindowRig& rig) {
    REQUIRE(rig.shows("level.json*"));
    rig.keys({"ctrl+s"});
    REQUIRE(rig.shows("level.json - "));
    return load_level(rig.home / "level.json").value().level;
}

Process& edit_one_house(WindowRig& rig, Data::Map unknown_keys = {}) {
    Object object = house("home", {400, 400});
    object.unknown_keys = std::move(unknown_keys);
    return rig.launch({rig.home.write("level.json", level_text(level_of({object}, {960, 540})))});
}

std::string clipboard_of(const WindowRig& rig) {
    return rig.run({"xclip", "-out", "-selection", "clipboard"}).out;
}

}  // namespace

TEST_CASE("the keypad has arrows and Delete until NumLock is on") {
    WindowRig rig;
    edit_one_house(rig);
    rig.keys({"ctrl+a", keypad_6_place, "Down"});
    const Vec2 nudged = saved_after_change(rig).objects[0].position - Vec2{400, 400};
    CHECK(nudged.x == nudged.y);

    rig.keys({num_lock_place, keypad_point_place, "Down"});
    CHECK(saved_after_change(rig).objects.size() == 1);
    rig.keys({num_lock_place, keypad_point_place});
    CHECK(saved_after_change(rig).objects.size() == 0);
}

TEST_CASE("Caps Lock and Esc can be swapped while the editor runs") {
    WindowRig rig;
    edit_one_house(rig);
    rig.keys({"ctrl+a", "Down"});
    REQUIRE(rig.shows("level.json*"));
    set_keyboard_option(rig, "caps:swapescape");
    rig.ask_to_close();
    REQUIRE(rig.shows("Save changes?"));
    rig.keys({caps_lock_place});
    REQUIRE(rig.shows("level.json*"));
    // Esc would drop the selection, and leave nothing to delete.
    rig.keys({escape_place, escape_place, "Delete"});
    CHECK(saved_after_change(rig).objects.size() == 0);
}

TEST_CASE("a copy too large for X pastes into another tab and others get a notice") {
    WindowRig rig;
    const Data::Map bulk{{"bulk", {std::string(std::size_t{17} << 20U, 'x')}}};
    edit_one_house(rig, bulk);
    rig.keys({"ctrl+a", "ctrl+c"});
    REQUIRE(eventually([&] { return mentions(clipboard_of(rig), "too large for the clipboard"); }));
    rig.keys({"ctrl+n", "ctrl+v", "ctrl+s"});
    rig.enter("second");
    REQUIRE(rig.shows("second.json - "));
    CHECK(mentions(rig.home.read("second.json"), *bulk.front().data.as<std::string>()));
}

TEST_CASE("the editor outlives a program that asks for the clipboard and does not wait") {
    WindowRig rig;
    Process& program = edit_one_house(rig);
    rig.keys({"ctrl+a", "ctrl+c"});
    REQUIRE(eventually([&] { return mentions(clipboard_of(rig), "home"); }));
    ::kill(program.id(), SIGSTOP);
    rig.run({"timeout", "1", "xclip", "-out", "-selection", "clipboard"});
    ::kill(program.id(), SIGCONT);
    CHECK(mentions(rig.run({"timeout", "60", "xclip", "-out", "-selection", "clipboard"}).out, "home"));
    CHECK(program.running());
}

}  // namespace moonbeam::test
