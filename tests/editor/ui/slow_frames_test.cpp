#include <doctest/doctest.h>

#include "tests/rigs/ui_rig.hpp"

namespace moonbeam::test {
namespace {

// Types a name, and then makes each frame take a fifth of a second.
void start_slow_typing(UiRig& rig) {
    rig.click_pixel(rig.inspector_row(0));
    rig.type("abcdefgh");
    ImGui::GetIO().DeltaTime = 0.2F;
}

std::string entered_name(UiRig& rig) {
    rig.press_key("Enter");
    return rig.level().name;
}

}  // namespace

TEST_CASE("a tapped key acts once however slow the frames are") {
    UiRig rig;
    start_slow_typing(rig);
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return "+"; };
    rig.press_key("Backspace");
    rig.press_key("Left");
    rig.press_key("Ctrl+V");
    CHECK(entered_name(rig) == "abcdef+g");
}

TEST_CASE("a held key acts once more for each of the system's repeats") {
    UiRig rig;
    start_slow_typing(rig);
    const Chord backspace{Key::backspace, {}};
    rig.interface.input().push(ui::KeyChanged{.chord = backspace, .down = true});
    for (int i = 0; i < 2; ++i)
        rig.interface.input().push(ui::KeyChanged{.chord = backspace, .down = true, .repeat = true});
    rig.send(ui::KeyChanged{.chord = backspace, .down = false});
    CHECK(entered_name(rig) == "abcde");
}

}  // namespace moonbeam::test
