#include <doctest/doctest.h>

#include <set>

#include "core/io/level_file.hpp"
#include "editor/level/view/canvas_events.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

// These would only spend seconds on a level of random junk, or show something else.
bool is_left_out(const editor::Action& action, const editor::Tab& tab) {
    return action.id == ActionId::lab || action.submenu == "Sample captures" ||
           action.id == ActionId::open_capture || action.id == ActionId::save_bodies ||
           action.id == ActionId::search_longer || action.id == ActionId::repair ||
           action.id == ActionId::generate || action.id == ActionId::vary || action.label == "Crate" ||
           action.label == "Ball" || (action.id == ActionId::make_puzzle && changes_by_itself(tab.level()));
}

void act_at_random(EditorRig& rig, Random& random) {
    const auto place = [&] {
        const ObjectList& objects = rig.tab().canvas.shown().level.objects;
        const std::vector<editor::Handle> handles = handles_of(rig.tab().canvas);
        if (!handles.empty() && random.below(3) == 0) return handles[random.below(handles.size())].at;
        return objects.empty() || random.below(2) == 0 ? random.point(0, 600)
                                                       : objects[random.below(objects.size())].position;
    };
    const Modifiers keys{random.below(6) == 0, random.below(6) == 0, random.below(9) == 0};
    const editor::Action& action = rig.shell.actions.all()[random.below(rig.shell.actions.all().size())];
    const Vec2 from = place();
    const std::size_t choice = random.below(10);
    if (choice == 0) rig.click(from, keys);
    if (choice == 1 || choice == 2) rig.drag(from, place(), keys);
    if (choice == 3) rig.press(from, keys);
    if (choice == 4) rig.hover(from, keys);
    // One step of history at a time, so that the test sees each.
    if (choice > 4 && rig.tab().gesture && !action.keeps_gesture) {
        rig.tab().finish_gesture();
    } else if (choice > 4 && action.menu != editor::Menu::file && !is_left_out(action, rig.tab())) {
        rig.perform(action);
    }
    if (rig.tab().playtest && random.below(5) == 0) rig.key("P");
    // The window lets nothing else happen while a prompt or a form is open.
    rig.shell.modals.drop(editor::Modals::Rank::prompt);
    if (rig.shell.modals.find<editor::OpenForm>() != nullptr && random.below(2) == 0) accept_form(rig.shell);
    cancel_form(rig.shell);
    rig.catch_up();
    DisplayList list;
    draw_canvas(list, rig.editor);
}

}  // namespace

TEST_CASE("after random editing every step of the history gives back its bytes") {
    constexpr std::uint32_t seeds = under_sanitizer ? 1 : 16;
    std::size_t steps = 0;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        EditorRig rig(corner_puzzle());
        const editor::Document& document = rig.tab().document();
        std::vector<std::string> texts{level_text(corner_puzzle())};
        for (int i = 0; i < 500; ++i) {
            act_at_random(rig, random);
            texts.resize(document.steps().size() + 1);
            if (document.position() > 0 && document.position() == document.steps().size())
                texts.back() = level_text(document.committed());
        }
        rig.tab().playtest.reset();
        rig.tab().go_to(document.steps().size());
        REQUIRE(parse_level(texts.back(), ""));
        for (std::size_t i = texts.size(); i-- > 0; rig.key("Ctrl+Z"))
            REQUIRE(level_text(rig.level()) == texts[i]);
        for (std::size_t i = 0; i < texts.size(); ++i, rig.key("Ctrl+Y"))
            REQUIRE(level_text(rig.level()) == texts[i]);
        steps += document.steps().size();
    }
    CHECK(steps > std::size_t{32} * seeds);
}

TEST_CASE("Delete after undoing a placement does nothing") {
    EditorRig rig(corner_puzzle());
    rig.key("H");
    rig.click({700, 300});
    rig.key("Ctrl+Z");
    rig.key("Delete");
    CHECK(rig.level() == corner_puzzle());
    rig.key("Ctrl+Y");
    CHECK(rig.level().objects.size() == 4);
}

TEST_CASE("undo in the middle of a drag cancels only the drag") {
    EditorRig rig(corner_puzzle());
    rig.drag({400, 400}, {600, 400});
    rig.press({600, 400});
    rig.hover({700, 200});
    rig.key("Ctrl+Z");
    canvas_release(rig.editor, {{700, 200}, {}});
    CHECK(rig.object("home").position == Vec2{600, 400});
    CHECK(rig.tab().document().steps().size() == 1);
}

TEST_CASE("the unsaved mark follows undo and is not fooled by a new branch") {
    EditorRig rig(corner_puzzle());
    rig.drag({400, 400}, {600, 400});
    rig.tab().edited().mark_saved();
    rig.key("Ctrl+Z");
    CHECK(rig.tab().document().unsaved());
    rig.key("Ctrl+Y");
    CHECK_FALSE(rig.tab().document().unsaved());
    rig.key("Ctrl+Z");
    rig.key("Right");
    CHECK(rig.tab().document().unsaved());
}

TEST_CASE("no two actions that can be enabled together share a key") {
    EditorRig rig(corner_puzzle());
    for (const char* key : {"Ctrl+A", "M", "P"}) {
        rig.key(key);
        std::set<std::string> taken;
        for (const editor::Action& action : rig.shell.actions.all()) {
            for (const Chord& chord : action.chords)
                CHECK((!action.enabled() || taken.insert(editor::chord_text(chord)).second));
        }
    }
}

}  // namespace moonbeam::test
