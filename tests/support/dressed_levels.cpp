#include "tests/support/dressed_levels.hpp"

#include <fmt/core.h>
#include <stb/stb_image_write.h>

#include <stdexcept>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

std::vector<Pixel> pixels_of(int width, int height, Pixel corner, Pixel rest) {
    std::vector<Pixel> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) pixels.push_back(2 * x < width && 2 * y < height ? corner : rest);
    }
    return pixels;
}

void append_to_file(void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

}  // namespace

std::string png_of(int width, int height, Pixel corner, Pixel rest) {
    std::string file;
    stbi_write_png_to_func(append_to_file, &file, width, height, 3,
                           pixels_of(width, height, corner, rest).data(), 0);
    return file;
}

std::string jpeg_of(int width, int height, Pixel corner, Pixel rest, std::uint8_t orientation) {
    std::string file;
    stbi_write_jpg_to_func(append_to_file, &file, width, height, 3,
                           pixels_of(width, height, corner, rest).data(), 95);
    // An APP1 segment: a big-endian TIFF header, and a directory whose one entry is the orientation.
    const std::array<std::uint8_t, 36> exif{
        0xFF, 0xE1, 0,    34,   'E', 'x', 'i', 'f', 0, 0, 'M', 'M',         0, 42, 0, 0, 0, 8,
        0,    1,    0x01, 0x12, 0,   3,   0,   0,   0, 1, 0,   orientation, 0, 0,  0, 0, 0, 0};
    file.insert(file.begin() + 2, exif.begin(), exif.end());
    return file;
}

std::string grainy_jpeg(int quality) {
    constexpr int side = 256;
    Random random(5);
    std::vector<std::uint8_t> samples(std::size_t{side} * side * 3);
    for (std::uint8_t& sample : samples) sample = static_cast<std::uint8_t>(96 + random.below(64));
    std::string file;
    stbi_write_jpg_to_func(append_to_file, &file, side, side, 3, samples.data(), quality);
    return file;
}

std::string level_file_with(std::string_view keys) {
    return fmt::format(R"({{"format": "moonbeam-level", "version": 1, "size": [1000, 1000], {}}})", keys);
}

Level level_in(const std::string& text) {
    const auto loaded = parse_level(text, "test");
    if (!loaded) throw std::runtime_error(loaded.error().message());
    return loaded->level;
}

std::string dressed_level_text() {
    return R"({
  "format": "moonbeam-level",
  "version": 1,
  "size": [1000, 600],
  "use_whole_tray": true,
  "cell": 50,
  "backdrop": "art/sky.png",
  "theme": {"base": "dusk", "skyline": "pines", "beam": "#ffeecc"},
  "layers": [{"name": "far", "opacity": 0.5}, {"name": ""}, {"name": "near", "hidden": true, "locked": true}],
  "prefabs": [
    {"name": "street", "objects": [{"id": "door1", "prefab": "door"}, {"id": "door2", "prefab": "door", "position": [0, 100], "overrides": {"bar": {"length": 30}}}]},
    {"name": "door", "objects": [{"id": "knob", "type": "switch", "position": [-40, 0], "radius": 10, "latch": true}, {"id": "bar", "type": "gate", "position": [40, 0], "length": 60, "needs_all": true}]}
  ],
  "objects": [
    {"id": "tree", "type": "wall", "position": [100, 100], "size": [40, 80], "scenery": true, "layer": "far", "group": "wood/edge", "picture": "art/tree.png", "tile": 20, "flip_picture": true},
    {"id": "home", "type": "house", "position": [900, 100], "size": [60, 60], "picture": "dark.png", "lit_picture": "lit.png"},
    {"id": "street1", "prefab": "street", "position": [500, 200], "angle": 30, "scale": 1.5, "flipped": true, "group": "town"},
    {"id": "door1", "prefab": "door", "position": [200, 500], "overrides": {"knob": null, "bar": {"open": true, "needs_all": null}}},
    {"id": "pane", "type": "filter", "position": [700, 500], "length": 40, "color": "red", "one_way": true, "recolor": true},
    {"id": "lake", "type": "mirror", "position": [800, 550], "length": 100, "water": true},
    {"id": "sign", "type": "note", "position": [50, 50], "text": "Hello", "text_size": 30, "color": "#102030", "align": "left", "scenery": true, "layer": "near", "shown": "front", "opacity": 0.8}
  ]
}
)";
}

}  // namespace moonbeam::test
