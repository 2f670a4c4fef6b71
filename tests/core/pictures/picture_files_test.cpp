#include "core/pictures/picture_files.hpp"

#include <doctest/doctest.h>

#include "core/draw/scene_art.hpp"
#include "core/io/picture_folder.hpp"
#include "core/light/tracer.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

// The number of each picture that the scene draws, from the back to the front.
std::string pictures_drawn(const Level& level, const SceneStyle& style = {}) {
    Pictures pictures;
    for (std::size_t number = 0; number < 10; ++number)
        pictures[std::to_string(number)].picture =
            std::make_shared<const Picture>(Picture{.width = 1, .height = 1, .number = number});
    DisplayList list;
    Sketch sketch = Sketch(list, {.size = level.size, .centre = level.size / 2}).with(pictures);
    draw_scene(sketch, level, trace_light(level), style);
    std::string numbers;
    for (const PictureFill& fill : list.pictures) numbers += std::to_string(fill.picture->number);
    return numbers;
}

}  // namespace

TEST_CASE("levels that have too many pixels together share them and the first keeps all") {
    const Scratch folder;
    std::vector<PicturePaths> levels;
    for (const char* name : {"a.png", "b.png", "c.png", "d.png"})
        levels.push_back({folder.write(name, png_of(8, 8, red_pixel, blue_pixel)).string()});
    Pictures pictures;
    const auto widths = [&] {
        pictures = read_pictures_of_levels(levels, pictures, 100);
        std::string digits;
        for (const auto& [path, file] : pictures) digits += std::to_string(file.picture->width);
        return digits;
    };
    CHECK(widths() == "8844");
    const Pictures before = pictures;
    widths();
    CHECK(pictures == before);
    std::ranges::reverse(levels);
    CHECK(widths() == "4848");
}

TEST_CASE("a picture that cannot be used has a fault that says why") {
    const Scratch folder;
    const auto fault_of = [&](const std::filesystem::path& file) {
        return read_pictures(std::array{file.string()}).at(file.string()).fault;
    };
    const std::string png = png_of(40, 40, red_pixel, blue_pixel);
    CHECK(fault_of(folder.write("fine.png", png)).empty());
    CHECK(fault_of(folder / "none.png") == "there is no such file");
    CHECK(fault_of(folder.path()) == "it is not an ordinary file");
    CHECK(mentions(fault_of(folder.write("cut.png", png.substr(0, png.size() / 2))), "damaged"));
    CHECK(fault_of(folder.write("text.png", "hello")) == "it is not a PNG or JPEG picture");
    CHECK(mentions(fault_of(folder.write("wide.png", png_of(4097, 1, red_pixel, red_pixel))),
                   "4097 by 1 pixels"));
    CHECK(mentions(fault_of(folder.write("heavy.png", png + std::string(max_picture_bytes, ' '))), "16 MiB"));
}

TEST_CASE("paths of pictures follow a level to another folder and are kept as typed in its own") {
    const Scratch folder;
    Level level;
    level.backdrop = {"./art/sky.png"};
    const Level used = as_read_from(level, folder / "a.json");
    CHECK(as_written_to(used, folder / "b.json") == level);
    CHECK(as_written_to(used, folder / "deeper/b.json").backdrop.path == "../art/sky.png");
    level.backdrop = {"../../art/sky.png"};
    const Level deep = as_read_from(level, folder / "act/one/a.json");
    CHECK(as_written_to(deep, folder / "act/one/b.json") == level);
    CHECK(as_written_to(deep, folder / "b.json").backdrop.path == "art/sky.png");
}

TEST_CASE("layers and scenery decide what is drawn over what and for whom") {
    const Level level = level_in(level_file_with(
        R"("backdrop": "0", "layers": [{"name": "far", "hidden": true}, {"name": ""}, {"name": "near"}], "objects": [
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "5", "scenery": true, "shown": "front", "layer": "far"},
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "4", "layer": "near"},
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "3"},
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "2", "scenery": true},
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "9", "scenery": true, "shown": "editor-only"},
        {"type": "wall", "position": [500, 500], "size": [50, 50], "picture": "1", "layer": "far"}])"));
    CHECK(pictures_drawn(level) == "012345");
    CHECK(pictures_drawn(level, {.editing = true}) == "02934");
}

TEST_CASE("a picture keeps its own colours as scenery behind") {
    Object tree = box("tree", Wall{}, {500, 500}, {50, 50});
    tree.scenery = true;
    tree.look = {.picture = {"tree"}, .opacity = 0.5};
    const Level level = level_of({tree});
    const Pictures pictures{{"tree", {std::make_shared<const Picture>(Picture{1, 1})}}};
    DisplayList list;
    Sketch sketch = Sketch(list, {.size = level.size, .centre = level.size / 2}).with(pictures);
    draw_scene(sketch, level, trace_light(level));
    const auto fill = std::ranges::find(list.commands, 1U, &Command::picture);
    REQUIRE(fill != list.commands.end());
    CHECK(fill->color == Rgba{255, 255, 255, 127});
}

TEST_CASE("a house changes from its dark picture to its lit one as it fills") {
    Object home = house("home", {800, 500});
    home.look = {{"1"}, {"2"}};
    CHECK(pictures_drawn(level_of({home})) == "1");
    const Level lit = level_of({home, light("l", {100, 500})});
    CHECK(pictures_drawn(lit, {.charges = std::array{0.5}}) == "12");
    CHECK(pictures_drawn(lit) == "2");
}

}  // namespace moonbeam::test
