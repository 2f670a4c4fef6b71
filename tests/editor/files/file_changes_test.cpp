#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

using FolderContents = std::map<std::filesystem::path, std::string>;

struct FolderRig : EditorRig {
    FolderRig() {
        std::filesystem::create_directory(folder);
        for (const char* name : {"game/one.json", "game/two.json"})
            home.write(name, level_text(corner_puzzle()));
        home.write("game/pack.json", "// By hand.\n" + pack_text({.levels = {"one.json", "two.json"}}));
        open_file(editor, folder / "pack.json");
        open_level(editor, folder / "one.json");
    }

    FolderContents contents() const {
        FolderContents all;
        std::vector<FileError> errors;
        for (const std::filesystem::path& file : files_under(folder, errors))
            all[file] = read_file(file).value();
        return all;
    }
    void save_as(const char* name) {
        key("Ctrl+Shift+S");
        choose_file(folder / name);
    }

    std::filesystem::path folder = home / "game";
};

// Leaves a draft of the level under this name, as a crash would.
void crash_with_name(const Scratch& home, const std::filesystem::path& file, const std::string& name) {
    editor::Editor crashing({folders_in(home)});
    crashing.shell.grace = std::chrono::minutes(10);
    open_level(crashing.levels, file);
    crashing.levels.tab()->edit("Name", [&](Level& level) { level.name = name; });
    crashing.store_everything();
}

}  // namespace

TEST_CASE("changes to the pack take their turn among a level's edits") {
    using editor::OpenPack;
    FolderRig rig;
    std::vector<std::pair<FolderContents, std::string>> states;
    const auto state = [&] { return std::pair(rig.contents(), rig.level().name); };
    const auto change = [&](const std::function<OpenPack::Result(OpenPack&)>& each) {
        states.push_back(state());
        change_pack(rig.editor, each);
        rig.catch_up();
    };
    change([](OpenPack& pack) { return pack.rename("Nights"); });
    change([](OpenPack& pack) { return pack.duplicate(1); });
    states.push_back(state());
    rig.tab().edit("Name", [](Level& level) { level.name = "edited"; });
    change([](OpenPack& pack) { return pack.move(0, 2); });
    change([](OpenPack& pack) { return pack.remove(0); });
    change([](OpenPack& pack) { return pack.set_theme({ThemeName::dusk}); });
    change([&](OpenPack& pack) { return pack.add(rig.folder / "two.json"); });
    states.push_back(state());
    for (std::size_t i = states.size() - 1; i-- > 0;) {
        rig.key("Ctrl+Z");
        CHECK(state() == states[i]);
    }
    CHECK(rig.editor.pack->entries().size() == 2);
    for (std::size_t i = 1; i < states.size(); ++i) {
        rig.key("Ctrl+Y");
        CHECK(state() == states[i]);
    }
}

TEST_CASE("a file that is written over can be brought back") {
    FolderRig rig;
    rig.home.write("game/map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8"/>)");
    rig.home.write("sky.png", png_of(2, 2, red_pixel, blue_pixel));
    rig.tab().edit("Sky", [&](Level& level) { level.backdrop = {(rig.home / "sky.png").string()}; });
    FolderContents before = rig.contents();
    SUBCASE("by Save as") {
        rig.save_as("two.json");
        CHECK(mentions(rig.prompt().text, "a level of the open pack"));
        rig.answer("Replace");
    }
    SUBCASE("by a save over another program's change") {
        rig.home.write("game/one.json", level_text({}));
        before = rig.contents();
        rig.key("Ctrl+S");
        rig.answer("Overwrite");
    }
    SUBCASE("by an export") {
        rig.command("Export to Tiled");
        rig.choose_file(rig.folder / "map.tmx");
        rig.answer("Replace");
    }
    SUBCASE("or, if it is new, removed") {
        rig.command("Collect the pictures");
    }
    REQUIRE(rig.contents() != before);
    const Level work = rig.level();
    rig.command("Undo the last change to files");
    rig.wait(1.1);
    CHECK(rig.contents() == before);
    CHECK(rig.level() == work);
    CHECK(rig.tab().document().unsaved());
}

TEST_CASE("undoing asks about a file that has changed since and can give that change back") {
    FolderRig rig;
    const FolderContents at_first = rig.contents();
    change_pack(rig.editor, [](editor::OpenPack& pack) { return pack.rename("Nights"); });
    rig.home.write("game/pack.json", pack_text({.name = "Theirs"}));
    const FolderContents theirs = rig.contents();
    rig.key("Ctrl+Z");
    CHECK(rig.contents() == theirs);
    rig.answer("Undo anyway");
    CHECK(rig.contents() == at_first);
    rig.key("Ctrl+Y");
    CHECK(rig.contents() == theirs);
}

TEST_CASE("a deleted folder comes back whole") {
    FolderRig rig;
    std::filesystem::create_directory(rig.folder / "art");
    rig.home.write("game/art/a.png", "pixels");
    const FolderContents before = rig.contents();
    REQUIRE(rig.editor.shell.door
                .change("Delete", editor::FileStep::Sort::output,
                        [&](editor::FileStep& step) { return step.remove(rig.folder); })
                .has_value());
    CHECK_FALSE(std::filesystem::exists(rig.folder));
    rig.catch_up();
    rig.command("Undo the last change to files");
    CHECK(rig.contents() == before);
}

TEST_CASE("nothing is saved over a file that is open or of another kind") {
    FolderRig rig;
    rig.home.write("game/other-pack.json", pack_text({}));
    rig.home.write("game/replay.json", R"({"format": "moonbeam-replay", "version": 1})");
    rig.home.write("game/picture.json", png_of(2, 2, red_pixel, blue_pixel));
    std::filesystem::create_symlink("pack.json", rig.folder / "link.json");
    open_level(rig.editor, rig.folder / "two.json");
    const FolderContents before = rig.contents();
    for (const auto& [name, reason] : {std::pair{"pack", "is the open pack"},
                                       {"link.json", "is the open pack"},
                                       {"one", "is open in another tab"},
                                       {"other-pack", "another kind"},
                                       {"replay", "another kind"},
                                       {"picture", "another kind"}}) {
        CAPTURE(name);
        rig.save_as(name);
        CHECK(mentions(rig.prompt().text, reason));
        rig.answer("OK");
    }
    CHECK(rig.contents() == before);

    rig.home.write("game/two.json", pack_text({}));
    rig.key("Ctrl+S");
    rig.answer("Overwrite");
    CHECK(rig.home.read("game/two.json") == pack_text({}));
}

TEST_CASE("of two drafts of one level the newer gets its file and the older a new id") {
    const Scratch home;
    Level level = corner_puzzle();
    level.id = "original";
    const std::filesystem::path file = home.write("level.json", level_text(level));
    crash_with_name(home, file, "older");
    std::vector<FileError> errors;
    const std::filesystem::path origin = files_under(folders_in(home).state / "recovery", errors).back();
    constexpr std::string_view in_mid_2001 = "994000000";
    REQUIRE(write_file(origin, "1@" + std::string(in_mid_2001) + " " + file.string()).has_value());
    crash_with_name(home, file, "newer");

    editor::Editor next({folders_in(home)});
    next.start({});
    CHECK(mentions(next.shell.modals.find<editor::Prompt>()->text, ", 2001-07-0"));
    next.shell.answer(1);
    next.apply([] {});
    next.shell.perform(*next.shell.actions.search("Undo the last change to files").at(0));
    REQUIRE(next.shell.modals.find<editor::Prompt>()->title == "Recover unsaved work?");
    next.shell.answer(0);
    REQUIRE(next.levels.tabs().size() == 2);
    const editor::Tab& newer = *next.levels.tabs()[0];
    const editor::Tab& older = *next.levels.tabs()[1];
    CHECK(newer.level().name == "newer");
    CHECK(newer.level().id == "original");
    CHECK(newer.file.path == file);
    CHECK(older.level().id != "original");
    CHECK(older.file.path.empty());
}

}  // namespace moonbeam::test
