#include <doctest/doctest.h>

#include "tests/rigs/editor_rig.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

using editor::Dialog;
using editor::Modals;
using editor::PageKind;

std::vector<PageKind> kinds_of_pages(const editor::Shell& shell) {
    std::vector<PageKind> kinds;
    for (const auto& page : shell.pages()) kinds.push_back(page->kind);
    return kinds;
}

}  // namespace

TEST_CASE("prompts wait in line before a file request and that before a dialog") {
    EditorRig rig;
    const Modals& modals = rig.shell.modals;
    rig.key("F1");
    rig.shell.ask_for_file({.title = "first"});
    rig.shell.report("A", "");
    rig.shell.report("B", "");
    rig.shell.ask_for_file({.title = "second"});
    for (const char* title : {"A", "B"}) {
        REQUIRE(modals.shown<editor::Prompt>() != nullptr);
        CHECK(rig.question() == title);
        rig.answer("OK");
    }
    REQUIRE(modals.shown<editor::FileRequest>() != nullptr);
    CHECK(rig.shell.modals.take<editor::FileRequest>()->title == "second");
    REQUIRE(modals.shown<Dialog>() != nullptr);
    CHECK(rig.shell.modals.take<Dialog>() == Dialog::help);
    CHECK(modals.empty());
}

TEST_CASE("a form and its preview end when a prompt or another page interrupts them") {
    for (const bool by_prompt : {true, false}) {
        EditorRig rig(level_of({mirror("m", {400, 300}, 0)}));
        editor::Tab& tab = rig.tab();
        rig.key("Ctrl+A");
        open_form(rig.shell, editor::RowForm{.count = 3, .step = {100, 0}});
        REQUIRE(tab.level().objects.size() == 3);
        by_prompt ? rig.shell.report("Something", "") : rig.shell.show_home();
        CHECK(rig.shell.modals.find<editor::OpenForm>() == nullptr);
        CHECK(tab.level().objects.size() == 1);
    }
}

TEST_CASE("pages keep the order of their kinds and a closed one gives way to a neighbour") {
    using enum PageKind;
    EditorRig rig;
    editor::Tab& first = rig.tab();
    rig.perform(ActionId::sample_capture);
    const editor::Tab& second = rig.editor.add_tab({});
    CHECK(kinds_of_pages(rig.shell) == std::vector{home, lab, level, level, capture});

    rig.shell.show(first);
    rig.key("Ctrl+W");
    CHECK(&rig.shell.page() == &second);
    rig.shell.show(*rig.shell.pages().back());
    rig.key("Ctrl+W");
    CHECK(&rig.shell.page() == &second);
    rig.key("Ctrl+W");
    CHECK(rig.shell.page().kind == home);
    rig.key("Ctrl+W");
    CHECK(kinds_of_pages(rig.shell) == std::vector{home, lab});
}

TEST_CASE("the light that is read straight after an edit is that of the edit") {
    EditorRig rig(level_of({light("l", {100, 300})}));
    editor::Tab& tab = rig.tab();
    tab.edit("Add", [](Level& level) { level.objects.add(mirror("m", {400, 300}, 90)); });
    CHECK(tab.canvas.shown().level.objects.size() == 2);
    CHECK(tab.canvas.shown().trace.legs.at(0).to.x == doctest::Approx(400));
    tab.go_to(0);
    CHECK(tab.canvas.shown().trace.legs.at(0).to.x == doctest::Approx(tab.level().size.x));
}

TEST_CASE("the actions of a level or a capture are off while another page shows") {
    EditorRig rig(level_of({mirror("m", {400, 300}, 0)}));
    rig.key("Ctrl+A");
    const auto is_on = [&](ActionId id) { return rig.shell.actions.of(id).enabled(); };
    CHECK(is_on(ActionId::flip_across));
    CHECK_FALSE(is_on(ActionId::next_frame));
    rig.perform(ActionId::sample_capture);
    CHECK(is_on(ActionId::next_frame));
    CHECK_FALSE(is_on(ActionId::flip_across));
    CHECK(is_on(ActionId::open));
}

}  // namespace moonbeam::test
