#include "editor/level/files/browser_files.hpp"

#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/system/files.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "tests/editor/files/browser_rig.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/zips.hpp"

namespace moonbeam::test {
namespace {

// The pack "Day: one" has come in a zip file, and its first level is open.
struct PackInBrowser : InBrowserRig {
    PackInBrowser() {
        Level dawn = easy_level("a", "Dawn");
        dawn.backdrop = {"art/sky.png"};
        const std::vector<ZipEntry> files{
            {"pack.json", pack_text({.name = "Day: one", .levels = {"1.json", "2.json"}})},
            {"1.json", level_text(dawn)},
            {"2.json", noon},
            {"art/sky.png", sky},
            {"notes.txt", ""}};
        drop({{"day.zip", zip_bytes(files).value()}});
        REQUIRE(editor.pack);
        REQUIRE(level().name == "Dawn");
        REQUIRE(question().empty());
    }

    void rename_and_save() {
        tab().edit("Name", [](Level& changed) { changed.name += "!"; });
        key("Ctrl+S");
    }
    const editor::Browser::Files& undownloaded() {
        look_for_undownloaded(shell);
        return shell.host.browser->undownloaded;
    }

    std::string noon = level_text(easy_level("b", "Noon"));
    std::string sky = png_of(2, 2, red_pixel, red_pixel);
};

TEST_CASE_FIXTURE(PackInBrowser, "in a browser a pack downloads as it is saved and with its pictures") {
    tab().edit("Name", [](Level& changed) { changed.name = "Dusk"; });
    download_pack(editor);
    CHECK(question() == "Download without the unsaved changes?");
    answer("Cancel");
    key("Ctrl+S");
    download_pack(editor);
    CHECK(names_in_download("Day- one.zip") == NameSet{"1.json", "2.json", "art/sky.png", "pack.json"});
}

TEST_CASE_FIXTURE(PackInBrowser, "in a browser a save is claimed only once the storage has taken it") {
    rename_and_save();
    CHECK_FALSE(mentions(shell.notice->text, "Saved"));
    SUBCASE("taken") {
        let_storage_answer();
        CHECK(mentions(shell.notice->text, "Saved in this browser"));
        CHECK(downloads.empty());
    }
    SUBCASE("refused") {
        storage_works = false;
        let_storage_answer();
        CHECK(shell.notice->text == "Downloaded as 1.zip. This browser cannot keep it.");
        CHECK(names_in_download("1.zip") == NameSet{"1.json", "art/sky.png"});
        CHECK(level_in(parse_zip(downloads.at("1.zip"), {}).value().front().bytes).name == "Dawn!");
    }
}

TEST_CASE_FIXTURE(PackInBrowser, "in a browser what has changed since it was last on a disk is listed") {
    CHECK(undownloaded().empty());
    rename_and_save();
    CHECK(undownloaded() == std::vector{stored / "day/1.json"});
    download_pack(editor);
    CHECK(undownloaded().empty());

    REQUIRE(editor.pack->move(0, 1));
    const auto other = stored.write("...and then.json", noon);
    CHECK(undownloaded() == std::vector{other, stored / "day/pack.json"});
    offer_undownloaded(shell);
    CHECK(mentions(prompt().text, "• day/pack.json"));
    answer("Download");
    CHECK(names_in_download("Moonbeam files.zip") ==
          NameSet{"...and then.json", "day/1.json", "day/2.json", "day/art/sky.png", "day/pack.json"});
    CHECK(undownloaded().empty());
}

TEST_CASE_FIXTURE(PackInBrowser, "in a browser a download names what is missing and a drop puts that back") {
    std::filesystem::remove(stored / "day/2.json");
    std::filesystem::remove(stored / "day/art/sky.png");
    download_pack(editor);
    CHECK(mentions(prompt().text, "\n• 2.json\n• art/sky.png\n"));
    CHECK(downloads.empty());
    answer("Download the rest");
    CHECK(names_in_download("Day- one.zip") == NameSet{"1.json", "pack.json"});
    CHECK(shell.notice->text == "Downloaded Day- one.zip without 2 missing files");

    drop({{"Sky.PNG", sky}});
    drop({{"2.json", noon}});
    download_pack(editor);
    CHECK(question().empty());
    CHECK(names_in_download("Day- one.zip").size() == 4);
}

TEST_CASE_FIXTURE(PackInBrowser, "in a browser a new picture lands inside the pack and replaces no other") {
    const std::string blue = png_of(2, 2, blue_pixel, blue_pixel);
    to_pick = {{"moon.png", blue}};
    command("picture as the backdrop");
    REQUIRE(pass_on_file_request(editor));
    CHECK(level().backdrop.path == stored / "day/art/moon.png");

    drop({{"sky.png", blue}});
    answer("From my disk");
    answer("Backdrop");
    CHECK(level().backdrop.path == stored / "day/art/copy 2/sky.png");
    CHECK(stored.read("day/art/sky.png") == sky);
}

TEST_CASE_FIXTURE(PackInBrowser,
                  "in a browser a level joins the pack from the stored files or from the disk") {
    browse_for_pack_level(editor);
    CHECK_FALSE(pass_on_file_request(editor));
    choose_file(stored.write("kept.json", noon));
    to_pick = {{".5 moons.json", noon}};
    browse_for_pack_level(editor);
    file_request()->folder_to_fill = file_request()->folder;
    CHECK(pass_on_file_request(editor));
    CHECK(editor.pack->pack().levels ==
          std::vector<std::string>{"1.json", "2.json", "../kept.json", ".5 moons.json"});
}

TEST_CASE("in a browser a pack that comes alone names what it lacks") {
    InBrowserRig rig;
    rig.to_pick = {{"pack.json", pack_text({.levels = {"a.json", "b.json"}})}};
    browse_and_open(rig.editor);
    REQUIRE(pass_on_file_request(rig.editor));
    CHECK(mentions(rig.prompt().text, "\n• a.json\n• b.json"));
}

TEST_CASE("in a browser a saved level is downloaded with its pictures or names those that are missing") {
    InBrowserRig rig(easy_level("a", "Dawn"));
    rig.key("Ctrl+S");
    CHECK_FALSE(pass_on_file_request(rig.editor));
    std::filesystem::create_directory(rig.stored / "levels");
    rig.choose_file(rig.stored / "levels/dawn.json");
    CHECK(rig.downloads.at("dawn.json") == rig.stored.read("levels/dawn.json"));
    const auto picture = rig.stored.write("sky.png", png_of(2, 2, red_pixel, red_pixel));
    rig.tab().edit("Backdrop", [&](Level& level) { level.backdrop = {picture.string()}; });
    rig.key("Ctrl+S");
    CHECK(rig.names_in_download("dawn.zip") == NameSet{"levels/dawn.json", "sky.png"});
    std::filesystem::remove(picture);
    rig.key("Ctrl+S");
    rig.let_storage_answer();
    CHECK(mentions(rig.shell.notice->text, "without the missing sky.png"));
}

TEST_CASE("in a browser a link leaves the address once a save is kept and its level never takes that name") {
    InBrowserRig rig(easy_level("a", "Dawn"));
    const std::string link = rig.fragment_for(Linked::Purpose::edit);
    rig.key("Ctrl+S");
    rig.choose_file(rig.stored / rig.file_request()->name);
    rig.storage_works = false;
    rig.let_storage_answer();
    CHECK(rig.address.ends_with(link));
    rig.storage_works = true;
    rig.key("Ctrl+S");
    rig.let_storage_answer();
    CHECK(rig.address == "https://games.example/");

    open_link(rig.editor, link);
    rig.key("Ctrl+S");
    CHECK(rig.file_request()->name == "Dawn 2.json");
}

TEST_CASE("the desktop editor unpacks a zip file beside it and opens its pack") {
    for (const std::string name : foreign_zip_names) {
        CAPTURE(name);
        EditorRig rig;
        open_file(rig.editor, rig.home.write("sent.zip", read_file(foreign_zip(name)).value()));
        CHECK(rig.question().empty());
        REQUIRE(rig.editor.pack);
        CHECK(rig.editor.pack->path() == rig.home / "sent/game/pack.json");
        CHECK(rig.level().name == "One");
        CHECK(rig.tab().picture_problems.empty());
    }
}

}  // namespace
}  // namespace moonbeam::test
