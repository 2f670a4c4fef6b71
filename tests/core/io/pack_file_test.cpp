#include "core/io/pack_file.hpp"

#include <doctest/doctest.h>

#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

#ifndef _WIN32  // There only an administrator can make a link.

/// game/one.json and game/packs/pack.json, with "link" leading to game/packs.
struct LinkedPack {
    LinkedPack() {
        std::filesystem::create_directories(folder / "game/packs");
        folder.write("game/one.json", "right");
        folder.write("game/packs/pack.json", "");
        std::filesystem::create_directory_symlink("game/packs", folder / "link");
    }

    std::string content_of(const std::string& pack, const std::string& entry) const {
        return folder.read(path_in_pack(folder / pack, entry));
    }

    Scratch folder;
};

TEST_CASE_FIXTURE(LinkedPack, "a pack finds its levels through a link to its folder or to its file") {
    CHECK(content_of("link/pack.json", "../one.json") == "right");
    CHECK(content_of("link/pack.json", "..\\one.json") == "right");
    std::filesystem::create_symlink("game/packs/pack.json", folder / "shortcut.json");
    CHECK(content_of("shortcut.json", "../one.json") == "right");
    folder.write("one.json", "beside the link");
    CHECK(content_of("link/pack.json", "../one.json") == "right");
}

TEST_CASE_FIXTURE(LinkedPack, "an entry that counts from the link still loads") {
    folder.write("two.json", "beside the link");
    CHECK(content_of("link/pack.json", "../two.json") == "beside the link");
}

TEST_CASE_FIXTURE(LinkedPack, "a new entry names its level by either way to the pack") {
    folder.write("two.json", "");
    folder.write("game/packs/three.json", "");
    CHECK(entry_in_pack(folder / "link/pack.json", folder / "game/one.json") == "../one.json");
    CHECK(entry_in_pack(folder / "link/pack.json", folder / "two.json") == "../../two.json");
    CHECK(entry_in_pack(folder / "link/pack.json", folder / "link/three.json") == "three.json");
}

#endif

TEST_CASE("a pack keeps its id and also an id that is no text") {
    const auto with_id = [](const std::string& id) {
        return parse_pack(R"({"format": "moonbeam-pack", "version": 1, "levels": [], "id": )" + id + "}", "")
            .value();
    };
    CHECK(with_id(R"("river")").pack.id == "river");
    CHECK(with_id(R"("river")").warnings.empty());
    for (const std::string id : {R"("river")", R"("")", "7", "null"})
        CHECK(mentions(pack_text(with_id(id).pack), R"("id": )" + id));
}

}  // namespace
}  // namespace moonbeam::test
