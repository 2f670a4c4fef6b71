#include "core/publish/published_pictures.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/pictures/picture_codec.hpp"
#include "core/pictures/picture_files.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

// Each level has a backdrop of its own.
Playlist pack_with_backdrops(const Scratch& folder, int levels, const std::string& picture) {
    Pack pack;
    for (int i = 0; i < levels; ++i) {
        folder.write(fmt::format("art/{}.jpg", i), picture);
        pack.levels.push_back(fmt::format("levels/{}.json", i));
        folder.write(pack.levels.back(), level_file_with(fmt::format(R"("backdrop": "../art/{}.jpg")", i)));
    }
    return load_playlist(folder.write("pack.json", pack_text(pack))).value();
}

}  // namespace

TEST_CASE("a page holds each picture that players see once and lists it") {
    const Scratch folder;
    for (const char* name : {"art/sky.png", "art/faint.png", "art/sketch.png"})
        folder.write(name, png_of(6, 4, red_pixel, blue_pixel));
    const Playlist list =
        load_playlist(folder.write("a.json", level_file_with(R"("backdrop": "art/sky.png", "objects": [
        {"type": "wall", "position": [50, 50], "size": [50, 50], "picture": "./art/sky.png"},
        {"type": "wall", "position": [50, 50], "size": [50, 50], "picture": "art/gone.png"},
        {"type": "wall", "position": [50, 50], "size": [50, 50], "picture": "art/faint.png", "opacity": 0},
        {"type": "wall", "position": [50, 50], "size": [50, 50], "picture": "art/sketch.png", "scenery": true, "shown": "editor-only"}])")))
            .value();
    const PagePictures pictures = page_pictures(list).value();
    REQUIRE(pictures.held.size() == 1);
    CHECK(pictures.held.front().listed == "art/sky.png (6 by 4 pixels)");
    CHECK(pictures.number_of_path.size() == 2);
    REQUIRE(pictures.warnings.size() == 1);
    CHECK(mentions(pictures.warnings.front().cause, "art/gone.png"));
}

TEST_CASE("a pack's pictures may be anywhere in its folder and a lone level's only in its own") {
    const Scratch folder;
    CHECK(outside_pictures(pack_with_backdrops(folder, 2, jpeg_of(8, 8, red_pixel, red_pixel))).empty());
    const std::vector<OutsidePicture> outside =
        outside_pictures(load_playlist(folder / "levels/1.json").value());
    REQUIRE(outside.size() == 1);
    CHECK(mentions(outside.front().file, "1.jpg"));
}

TEST_CASE("each level of a page gets its art however many pixels the pack has") {
    const Scratch folder;
    constexpr int levels = max_picture_pixels / max_picture_side / max_picture_side + 1;
    Playlist list = pack_with_backdrops(folder, levels,
                                        jpeg_of(max_picture_side, max_picture_side, red_pixel, blue_pixel));
    const PagePictures pictures = page_pictures(list).value();
    CHECK(pictures.held.size() == levels);
    CHECK(pictures.warnings.empty());
}

TEST_CASE("a pack whose pictures no browser could take in is refused") {
    const Scratch folder;
    const Playlist list = pack_with_backdrops(folder, 16, "");
    for (int i = 0; i < 16; ++i) {
        CHECK_FALSE(too_heavy_for_a_page(list));
        std::filesystem::resize_file(folder / fmt::format("art/{}.jpg", i), max_picture_bytes);
    }
    CHECK(mentions(page_pictures(list).error().cause, "room for 240 MiB"));
}

}  // namespace moonbeam::test
