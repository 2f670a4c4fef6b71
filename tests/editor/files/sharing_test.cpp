#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/level/prefabs.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/pack/share_preview.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

// As the release wrote prefabs: without ids.
constexpr std::string_view shared_rig = R"({"name": "rig", "objects": [
    {"id": "vane", "type": "mirror", "angle": 200, "length": 80, "player": {"rotate": true}},
    {"id": "home", "type": "house", "position": [0, 360], "size": [80, 80]}]})";
constexpr std::string_view other_rig =
    R"({"name": "rig", "objects": [{"id": "vane", "type": "wall", "length": 7}]})";

std::string level_around(std::string_view prefabs, bool is_solved = true) {
    return level_file_with(fmt::format(
        R"("prefabs": [{}], "solution": [{}], "objects": [{{"id": "moon", "type": "light", "position": [120, 80]}},
           {{"id": "it", "prefab": "rig", "position": [600, 80]}}])",
        prefabs, is_solved ? R"({"object": "it/vane", "angle": 225})" : ""));
}

// The levels a and b have the pack's "rig", and c has another of that name. Level a is in view.
struct SharedPackRig : EditorRig {
    SharedPackRig() {
        home.write("a.json", level_around(shared_rig));
        home.write("b.json", level_around(shared_rig));
        home.write("c.json", level_around(other_rig, false));
        home.write("pack.json", fmt::format(R"({{"format": "moonbeam-pack", "version": 1,
            "levels": ["a.json", "b.json", "c.json"], "prefabs": [{}]}})",
                                            shared_rig));
        open_file(editor, home / "pack.json");
        open("a.json");
        at_first = files();
    }

    void open(const char* name) { open_level(editor, home / name); }
    std::vector<std::string> files() const {
        return {home.read("a.json"), home.read("b.json"), home.read("c.json"), home.read("pack.json")};
    }
    void edit_rig(const std::function<void(ObjectList&)>& change) const {
        REQUIRE(tab().try_edit("Edit", [&](Level& level) {
            Prefab rig = *find_prefab(level.prefabs, "rig");
            change(rig.objects);
            return redefine(level, rig);
        }));
    }
    void lengthen_vane(double length) const {
        edit_rig([&](ObjectList& parts) {
            parts.edit(0, [&](Object& vane) { vane.shape = SegmentShape{length}; });
        });
    }
    editor::SharePreview& preview() const { return dynamic_cast<editor::SharePreview&>(*prompt().details); }
    Shape vane_in(const char* name) const { return level_in(home.read(name)).objects.find("it/vane")->shape; }

    std::vector<std::string> at_first;
};

}  // namespace

TEST_CASE("sharing updates the versions of a prefab and no other of its name and one Undo takes it back") {
    SharedPackRig rig;
    rig.lengthen_vane(90);
    share_prefab(rig.editor, "rig");
    REQUIRE(rig.preview().updates.size() == 1);
    CHECK(rig.preview().updates[0].file == rig.home / "b.json");
    CHECK(rig.preview().updates[0].changes == std::vector<std::string>{"\"rig\" changes in vane.",
                                                                       "1 copy follows.",
                                                                       "Its stored solution still wins."});
    CHECK(mentions(rig.preview().left_alone.at(0), "c.json keeps its own \"rig\""));
    CHECK(rig.files() == rig.at_first);

    rig.answer("Update");
    CHECK(rig.vane_in("b.json") == Shape(SegmentShape{90}));
    CHECK(rig.home.read("c.json") == rig.at_first[2]);
    const std::vector<std::string> shared = rig.files();
    rig.key("Ctrl+Z");
    CHECK(rig.files() == rig.at_first);
    CHECK(rig.object("it/vane").shape == Shape(SegmentShape{90}));
    rig.key("Ctrl+Z");
    CHECK(rig.object("it/vane").shape == Shape(SegmentShape{80}));
    rig.key("Ctrl+Y");
    CHECK(rig.files() == rig.at_first);
    rig.key("Ctrl+Y");
    CHECK(rig.files() == shared);
}

TEST_CASE("a level that sharing would harm is not ticked") {
    SharedPackRig rig;
    std::string risk;
    SUBCASE("a piece of its solution goes") {
        rig.edit_rig(
            [](ObjectList& parts) { parts.remove_if([](const Object& part) { return part.id == "vane"; }); });
        risk = "would lose 1 move";
    }
    SUBCASE("its solution stops winning") {
        rig.edit_rig([](ObjectList& parts) { parts.edit(1, [](Object& home) { home.position.x = -300; }); });
        risk = "would no longer win";
    }
    SUBCASE("it has changed the prefab itself") {
        rig.open("b.json");
        rig.lengthen_vane(70);
        rig.key("Ctrl+S");
        rig.key("Ctrl+W");
        rig.lengthen_vane(90);
        risk = "may have changes of its own";
    }
    const std::string before = rig.home.read("b.json");
    share_prefab(rig.editor, "rig");
    CHECK(mentions(rig.preview().updates.at(0).risks.at(0), risk));
    rig.answer("Update");
    CHECK(rig.home.read("b.json") == before);
    CHECK(rig.home.read("pack.json") != rig.at_first[3]);
}

TEST_CASE("a prefab that only has the name of the pack's is shared beside it") {
    SharedPackRig rig;
    rig.open("c.json");
    share_prefab(rig.editor, "rig");
    rig.answer("Keep both");
    CHECK(rig.question().empty());
    const auto in_pack = [&] { return load_pack(rig.home / "pack.json").value().pack.prefabs; };
    REQUIRE(in_pack().size() == 2);
    CHECK(in_pack()[0].objects.size() == 2);
    CHECK(in_pack()[1].name == "rig 2");
    rig.lengthen_vane(9);
    share_prefab(rig.editor, "rig");
    CHECK(rig.question().empty());
    CHECK(in_pack().at(1).objects[0].shape == Shape(SegmentShape{9}));
    CHECK(rig.home.read("b.json") == rig.at_first[1]);

    rig.editor.brush.tool = editor::Tool::prefab;
    rig.editor.brush.prefab = "rig";
    rig.editor.brush.prefab_id = in_pack()[0].id;
    rig.click({200, 200});
    CHECK(rig.newest().is<House>());
    CHECK(rig.object("it/vane").is<Wall>());
}

TEST_CASE("a version that the release edited can replace the pack's") {
    SharedPackRig rig;
    std::string edited(shared_rig);
    edited.replace(edited.find("80"), 2, "99");
    rig.home.write("a.json", level_around(edited));
    rig.wait(1.1);
    share_prefab(rig.editor, "rig");
    rig.answer("Replace the pack's");
    rig.answer("Update");
    CHECK(rig.vane_in("b.json") == Shape(SegmentShape{99}));
    CHECK(pack_prefab_beside(rig.editor, "rig") == editor::PackPrefab::same);
    rig.key("Ctrl+Z");
    CHECK(rig.home.read("b.json") == rig.at_first[1]);
    CHECK_FALSE(rig.tab().document().unsaved());
}

TEST_CASE("a prefab within a shared one does not replace a level's own of its name") {
    SharedPackRig rig;
    const std::string own_door =
        R"({"name": "door", "objects": [{"id": "leaf", "type": "wall", "length": 150}]}, )";
    rig.home.write("b.json", level_around(own_door + std::string(shared_rig)));
    rig.tab().edit("Add a door", [](Level& level) {
        const Level holder = level_in(level_file_with(
            R"("prefabs": [{"name": "door", "objects": [{"id": "leaf", "type": "wall", "length": 20}]}],
               "objects": [{"id": "d", "prefab": "door", "position": [200, 0]}])"));
        level.prefabs.push_back(holder.prefabs[0]);
        Prefab grown = level.prefabs[0];
        grown.objects.add(holder.objects[0]);
        REQUIRE(redefine(level, grown).has_value());
    });
    share_prefab(rig.editor, "rig");
    rig.answer("Update");
    const Level other = level_in(rig.home.read("b.json"));
    CHECK(find_prefab(other.prefabs, "door")->objects[0].shape == Shape(SegmentShape{150}));
    CHECK(other.objects.find("it/d/leaf")->shape == Shape(SegmentShape{20}));
}

TEST_CASE("sharing changes an open level in its tab and keeps its unsaved work") {
    SharedPackRig rig;
    rig.open("b.json");
    const editor::Tab& other = rig.tab();
    rig.tab().edit("Name", [](Level& level) { level.name = "unsaved"; });
    rig.open("a.json");
    rig.lengthen_vane(90);
    share_prefab(rig.editor, "rig");
    rig.answer("Update");
    CHECK(rig.home.read("b.json") == rig.at_first[1]);
    CHECK(other.level().objects.find("it/vane")->shape == Shape(SegmentShape{90}));
    rig.key("Ctrl+Z");
    CHECK(other.level().objects.find("it/vane")->shape == Shape(SegmentShape{80}));
    CHECK(other.level().name == "unsaved");
}

TEST_CASE("sharing changes nothing if a level has changed since the preview") {
    SharedPackRig rig;
    rig.home.write("c.json", level_around(shared_rig));
    rig.lengthen_vane(90);
    share_prefab(rig.editor, "rig");
    rig.home.write("c.json", level_around(shared_rig, false));
    const std::vector<std::string> before = rig.files();
    rig.answer("Update");
    CHECK(mentions(rig.prompt().text, "c.json: it has changed since the preview"));
    CHECK(rig.files() == before);
    CHECK(rig.editor.file_history().entries().empty());
}

}  // namespace moonbeam::test
