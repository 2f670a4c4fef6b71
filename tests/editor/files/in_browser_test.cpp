#include <doctest/doctest.h>

#include <set>

#include "core/io/level_file.hpp"
#include "core/level/scenery.hpp"
#include "core/play/records/sitting_file.hpp"
#include "editor/opening.hpp"
#include "editor/shell/action_table.hpp"
#include "tests/editor/files/browser_rig.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"

namespace moonbeam::test {
namespace {

Level with_backdrop(std::string path) {
    Level level = easy_level("a", "Dawn");
    level.backdrop = {std::move(path)};
    return level;
}

TEST_CASE("a link opens its level for editing under a new id or starts its game") {
    InBrowserRig sender(easy_level("a", "<b>Dawn</b> 月"));
    InBrowserRig reader;
    open_link(reader.editor, sender.fragment_for(Linked::Purpose::edit));
    CHECK(reader.level().name == "<b>Dawn</b> 月");
    CHECK(reader.level().objects == sender.level().objects);
    CHECK(reader.level().solution == sender.level().solution);
    CHECK(reader.level().id != sender.level().id);
    open_link(reader.editor, sender.fragment_for(Linked::Purpose::play));
    REQUIRE(reader.game());
    CHECK(mentions(reader.shell.window_title(), "Dawn"));
}

TEST_CASE("a link to play holds no properties and gives a playtest file") {
    Level level = easy_level("a", "Dawn");
    level.properties = {std::string("secret")};
    InBrowserRig rig(level);
    CHECK(mentions(read_link_fragment(rig.fragment_for(Linked::Purpose::edit)).value().text, "secret"));
    const std::string fragment = rig.fragment_for(Linked::Purpose::play);
    CHECK_FALSE(mentions(read_link_fragment(fragment).value().text, "secret"));

    std::string downloaded;
    rig.shell.host.browser->download_bytes = [&](const std::string&, std::string_view bytes) {
        downloaded = bytes;
    };
    open_link(rig.editor, fragment);
    GameScreens& screens = rig.game()->screens;
    screens.resize({1280, 720}, 1);
    screens.press_key({key_of('H')});
    screens.advance(1);
    screens.pause();
    for (const char* label : {"Playtest file", "Save the file"}) click_button(screens, label);
    CHECK(parse_sittings(downloaded, {}).value().sittings.at(0).plays.at(0).edition->title == "Dawn");
}

TEST_CASE("a link neither tells nor reads the path of a picture") {
    InBrowserRig rig(with_backdrop("/home/secret.png"));
    CHECK_FALSE(mentions(read_link_fragment(rig.fragment_for(Linked::Purpose::edit)).value().text, "secret"));
    CHECK(mentions(rig.shell.notice->text, "no pictures"));
    open_link(rig.editor, link_fragment({.text = level_text(with_backdrop("/home/secret.png"))}).value());
    REQUIRE(rig.editor.tabs().size() == 2);
    CHECK(pictures_in(rig.level()).empty());
}

TEST_CASE("a link shows each page of the Lab as it was left") {
    for (std::size_t page = 0; page < editor::lab_topics().size(); ++page) {
        InBrowserRig sender;
        editor::Lab& lab = sender.lab();
        lab.show(page);
        if (lab.shows_own()) {
            lab.own.type(1, "CAPSULE 0.9 0 1.2 0.1 0.05");
            lab.own.place(1, {{-0.6123456789, 0.1}, 12.5});
            lab.own.set_end(0, Transform{{3, 1}, 40});
            lab.own.own_answer.depth = "0.25";
        } else {
            if (!lab.scene().choices.empty()) lab.scene().choose(0, 1);
            if (!lab.scene().figures.empty()) lab.scene().figures.back().points.back().x += 15;
        }
        InBrowserRig reader;
        open_link(reader.editor, sender.fragment_for(Linked::Purpose::lab));
        REQUIRE(reader.shows_lab());
        CHECK(reader.lab().topic().title == lab.topic().title);
        CHECK(reader.lab().test_case() == lab.test_case());
        CHECK(reader.lab().own.own_answer.depth == lab.own.own_answer.depth);
    }
}

TEST_CASE("a link that holds nonsense is explained and changes nothing") {
    for (const Linked& linked : std::vector<Linked>{
             {Linked::Purpose::edit, "<script>"},
             {Linked::Purpose::play, R"({"page": 1})"},
             {Linked::Purpose::lab, R"({"page": 10})"},
             {Linked::Purpose::lab, R"({"page": 1, "choices": [4], "figures": []})"},
             {Linked::Purpose::lab, R"({"page": 2, "choices": [], "figures": [[[0, 0]], [[0, 0]]]})"},
             {Linked::Purpose::lab, R"({"page": 9, "shapes": [{"shape": "what"}, {}]})"}}) {
        InBrowserRig rig;
        open_link(rig.editor, link_fragment(linked).value());
        CHECK(rig.question() == "The link cannot be opened");
        CHECK(rig.editor.tabs().size() == 1);
        CHECK_FALSE(rig.shows_lab());
        CHECK_FALSE(rig.game());
    }
}

TEST_CASE("in a browser each action keeps a shortcut and none is the browser's or another's") {
    const NameSet browsers{"Ctrl+N",       "Ctrl+T",   "Ctrl+W",       "Ctrl+Q",       "Ctrl+L",
                           "Ctrl+R",       "Ctrl+Tab", "Ctrl+Page Up", "Ctrl+Shift+N", "Ctrl+Shift+P",
                           "Ctrl+Shift+T", "F5",       "Ctrl+F5",      "Shift+F5",     "Alt+Tab"};
    std::map<std::string, NameSet> desktop_chords_of;
    const EditorRig rig;
    for (const editor::Action& action : rig.shell.actions.all()) {
        CHECK((action.chords.empty() || action.label == "Quit" ||
               !editor::chords_in_browser(action.chords).empty()));
        for (const Chord& chord : action.chords) {
            for (const Chord& moved : editor::chords_in_browser({chord}))
                desktop_chords_of[editor::chord_text(moved)].insert(editor::chord_text(chord));
        }
    }
    for (const auto& [chord, origins] : desktop_chords_of) {
        CAPTURE(chord);
        CHECK_FALSE(browsers.contains(chord));
        CHECK(origins.size() == 1);
    }
}

}  // namespace
}  // namespace moonbeam::test
