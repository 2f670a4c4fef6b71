#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/files/exchange.hpp"
#include "editor/level/files/level_files.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// A saved puzzle, open in the editor.
struct OpenFileRig : EditorRig {
    OpenFileRig() { open_level(editor, path); }
    void change() { drag(object("home").position, object("home").position + Vec2{100, 0}); }
    void change_outside() const {
        Level other = corner_puzzle();
        other.name = "changed outside";
        home.write("level.json", level_text(other));
    }

    std::filesystem::path path = home.write("level.json", level_text(corner_puzzle()));
};

std::size_t drafts_offered(const Scratch& home) {
    return editor::Recovery(folders_in(home).state / "recovery").claim_abandoned().drafts.size();
}

}  // namespace

TEST_CASE("a failed save names the path and leaves the level unsaved") {
    OpenFileRig rig;
    rig.change();
    {
        const FileSizeLimit limit(100);
        rig.key("Ctrl+S");
    }
    CHECK(mentions(rig.prompt().text, rig.path.string()));
    CHECK(rig.tab().document().unsaved());
    CHECK(rig.home.read("level.json") == level_text(corner_puzzle()));
}

TEST_CASE("a save asks before overwriting another program's change") {
    OpenFileRig rig;
    rig.change();
    rig.change_outside();
    rig.key("Ctrl+S");
    rig.answer("Cancel");
    CHECK(mentions(rig.home.read("level.json"), "changed outside"));
    rig.key("Ctrl+S");
    rig.answer("Overwrite");
    CHECK(rig.home.read("level.json") == level_text(rig.level()));
}

TEST_CASE("a clean level follows its file and an unsaved one asks once") {
    OpenFileRig rig;
    rig.change_outside();
    rig.wait(1.1);
    CHECK(rig.level().name == "changed outside");
    CHECK_FALSE(rig.tab().document().unsaved());

    rig.change();
    rig.home.write("level.json", level_text(corner_puzzle()));
    rig.wait(1.1);
    rig.answer("Keep mine");
    rig.wait(3);
    CHECK(rig.question().empty());
    CHECK(rig.object("home").position.x == 500);
}

TEST_CASE("a broken or deleted file does not touch the open level") {
    OpenFileRig rig;
    open_level(rig.editor, rig.home.write("bad.json", "{\n oops"));
    CHECK(mentions(rig.prompt().text, "bad.json: line 2"));
    rig.answer("OK");
    SUBCASE("broken") {
        rig.home.write("level.json", "{");
    }
    SUBCASE("deleted") {
        std::filesystem::remove(rig.path);
    }
    rig.wait(1.1);
    CHECK(rig.level() == corner_puzzle());
    CHECK(rig.tab().document().unsaved());
}

TEST_CASE("a file that is broken and then mended is reloaded without a question") {
    OpenFileRig rig;
    rig.home.write("level.json", "{");
    rig.wait(1.1);
    CHECK(mentions(rig.tab().file.warnings.at(0).cause, "cannot be read"));
    SUBCASE("as it was") {
        rig.home.write("level.json", level_text(corner_puzzle()));
    }
    SUBCASE("with a change") {
        rig.change_outside();
    }
    rig.wait(1.1);
    CHECK(rig.question().empty());
    CHECK_FALSE(rig.tab().document().unsaved());
    CHECK(rig.tab().file.warnings.empty());
    CHECK(level_text(rig.level()) == rig.home.read("level.json"));
}

TEST_CASE("New and Open keep unsaved work in its tab and reopening its file asks") {
    OpenFileRig rig;
    rig.change();
    const editor::Tab& edited = rig.tab();
    rig.key("Ctrl+N");
    rig.key("Ctrl+O");
    rig.choose_file(rig.home.write("other.json", level_text({})));
    CHECK(rig.editor.tabs().size() == 4);
    open_level(rig.editor, rig.path);
    rig.answer("Keep mine");
    CHECK(&rig.tab() == &edited);
    CHECK(rig.object("home").position.x == 500);
}

TEST_CASE("closing asks about each unsaved level and Cancel keeps them all") {
    OpenFileRig rig;
    rig.change();
    rig.key("Ctrl+W");
    rig.answer("Cancel");
    rig.command("duplicate level");
    rig.key("Ctrl+Q");
    rig.answer("Don't save");
    rig.answer("Cancel");
    CHECK_FALSE(rig.shell.finished);
    CHECK(rig.editor.tabs().size() == 3);

    rig.key("Ctrl+Q");
    rig.answer("Save");
    rig.answer("Save");
    CHECK_FALSE(rig.shell.finished);
    rig.choose_file(rig.home / "copy");
    CHECK(rig.shell.finished);
    CHECK(load_level(rig.path).value().level.objects[2].position.x == 500);
    CHECK(load_level(rig.home / "copy.json").value().level.id.size() == 16);
}

TEST_CASE("Save as asks before replacing and gives the copy its own id") {
    OpenFileRig rig;
    rig.key("Ctrl+N");
    rig.key("Ctrl+S");
    rig.choose_file(rig.home / "first.json");
    const std::string first_id = rig.level().id;
    rig.key("Ctrl+Shift+S");
    rig.choose_file(rig.home.write("second.json", "precious"));
    CHECK(rig.home.read("second.json") == "precious");
    rig.answer("Replace");
    CHECK(load_level(rig.home / "second.json").value().level.id != first_id);
    CHECK_FALSE(rig.tab().document().unsaved());
}

TEST_CASE("no undo gives a copy the id of its original") {
    EditorRig rig;
    rig.key("Ctrl+N");
    rig.key("H");
    rig.click({200, 200});
    rig.tab().edit("Name", [](Level& level) { level.name = "named"; });
    rig.key("Ctrl+S");
    rig.choose_file(rig.home / "first.json");
    const std::string first_id = rig.level().id;
    rig.key("Right");
    rig.key("Ctrl+Shift+S");
    rig.choose_file(rig.home / "copy.json");
    const std::string copy_id = rig.level().id;
    CHECK(copy_id != first_id);

    rig.key("Ctrl+Z");
    rig.key("Ctrl+S");
    const Level copy = load_level(rig.home / "copy.json").value().level;
    CHECK(copy.objects[0].position == Vec2{200, 200});
    CHECK(copy.id == copy_id);
    for (const std::size_t position : {0U, 3U}) {
        rig.tab().go_to(position);
        CHECK(rig.level().id == copy_id);
    }
}

TEST_CASE("a reload or a flip drops the picked point") {
    OpenFileRig rig;
    rig.click({400, 400});
    rig.tab().edited().selected_vertex = 1;
    rig.change_outside();
    rig.wait(1.1);
    CHECK(rig.level().name == "changed outside");
    CHECK_FALSE(rig.tab().edited().selected_vertex);
    rig.tab().edited().selected_vertex = 1;
    rig.key("X");
    CHECK_FALSE(rig.tab().edited().selected_vertex);
}

TEST_CASE("drafts are offered only once their editor is gone and only to one successor") {
    const Scratch home;
    const auto start_editor = [&] {
        auto started = std::make_unique<editor::Editor>(editor::Host{folders_in(home)});
        started->start({});
        return started;
    };
    auto first = start_editor();
    first->levels.tab()->edit("Name", [](Level& level) { level.name = "precious"; });
    first->update(1);
    CHECK(start_editor()->shell.modals.empty());
    first.reset();

    auto second = start_editor();
    CHECK(mentions(second->shell.modals.find<editor::Prompt>()->text, "precious"));
    CHECK(start_editor()->shell.modals.empty());
    second->shell.answer(0);
    CHECK(second->levels.tab()->level().name == "precious");
    CHECK(second->levels.tab()->document().unsaved());
    second.reset();
    CHECK(drafts_offered(home) == 1);

    start_editor()->shell.answer(2);
    CHECK(drafts_offered(home) == 1);
    start_editor()->shell.answer(1);
    CHECK(drafts_offered(home) == 0);
}

TEST_CASE("a saved level leaves no draft") {
    OpenFileRig rig;
    const auto draft_files = [&] {
        return std::ranges::count_if(std::filesystem::recursive_directory_iterator(rig.home / "state"),
                                     [](const auto& entry) { return entry.is_regular_file(); });
    };
    rig.change();
    rig.wait(0.1);
    CHECK(draft_files() > 0);
    rig.key("Ctrl+S");
    rig.wait(0.1);
    CHECK(draft_files() == 0);
}

TEST_CASE("settings come back and a damaged file only costs what is damaged") {
    OpenFileRig rig;
    rig.shell.settings.left_width = 300;
    rig.key("G");
    rig.wait(1.1);
    const auto restarted = [&] { return editor::Editor({folders_in(rig.home)}).shell.settings; };
    CHECK(restarted() == rig.shell.settings);
    CHECK(restarted().recent_files == std::vector{rig.path.string()});
    rig.home.write("config/moonbeam/settings.json",
                   R"({"ui_scale": 0, "grid_size": 8, "recent_files": [7]})");
    CHECK(restarted() == editor::Settings{.grid_size = 8});
    rig.home.write("config/moonbeam/settings.json", "\xFF\x01{{{");
    CHECK(restarted() == editor::Settings{});
}

TEST_CASE("an export is named after the level or else its file and comes back by import") {
    OpenFileRig rig;
    for (const auto& [name, proposed] : {std::pair{"a/b", "a-b.tmx"}, {"", "level.tmx"}}) {
        rig.tab().edit("Name", [text = name](Level& level) { level.name = text; });
        browse_and_export(rig.editor, editor::ExportKind::tiled_map);
        CHECK(rig.file_request()->name == proposed);
    }
    const ObjectList exported = rig.level().objects;
    const std::filesystem::path map = rig.path.parent_path() / "level.tmx";
    rig.file_request()->chosen(map);
    import_file(rig.editor, map);
    CHECK(rig.tab().file.path.empty());
    CHECK(rig.level().objects == exported);
}

}  // namespace moonbeam::test
