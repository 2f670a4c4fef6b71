#include "core/io/file_type.hpp"

#include <doctest/doctest.h>

#include "core/io/level_file.hpp"

namespace moonbeam::test {

TEST_CASE("a file is known by its content") {
    using namespace std::string_view_literals;
    const std::vector<std::pair<std::string_view, FileType>> files{
        {R"({"layers": [], "type": "map", "format": "moonbeam-level"})", FileType::level},
        {"\xEF\xBB\xBF// mine\n{\"format\": \"moonbeam-pack\", oops", FileType::pack},
        {R"({"level": {"format": "moonbeam-level"}, "format": "moonbeam-replay"})", FileType::replay},
        {"<?xml version=\"1.0\"?>\n<!-- <svg> caf\xE9 -->\n<!DOCTYPE map>\n<map\n>", FileType::tiled_map_xml},
        {"\xFF\xFE<\0m\0a\0p\0/\0>\0"sv, FileType::tiled_map_xml},
        {R"({"layers": [{"type": "tileset"}], "tilewidth": 16})", FileType::tiled_map_json},
        {R"({"version": 5, "objs": []})", FileType::ray_optics_scene},
        {"<tileset name=\"a\"/>", FileType::tiled_tileset},
        {R"({"type": "tileset"})", FileType::tiled_tileset},
        {"<template><object/></template>", FileType::tiled_template},
        {R"({"object": {}, "type": "template"})", FileType::tiled_template},
        {"<!DOCTYPE html><meta charset=utf-8>", FileType::web_page},
        {"<mapping/>", FileType::other_xml},
        {"<!-- never closed", FileType::other_xml},
        {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR<map>"sv, FileType::png},
        {"RIFF\x10\0\0\0WEBPVP8 "sv, FileType::webp},
        {"{\\rtf1\\ansi", FileType::rich_text},
        {R"({"layers": []})", FileType::unknown},
        {R"(["format", "moonbeam-pack"])", FileType::unknown},
        {"", FileType::unknown}};
    for (const auto& [bytes, type] : files) CHECK(type_of_bytes(bytes) == type);
}

TEST_CASE("the level reader says what a foreign file is") {
    CHECK(parse_level("<map/>", "a.tmx").error().message() ==
          R"(a.tmx: this is a Tiled map, not a Moonbeam level; "moonbeam import" makes a level of it)");
    CHECK(parse_level("\x89PNG\r\n", "a.json").error().message() ==
          "a.json: this is a PNG picture, not a Moonbeam level");
}

}  // namespace moonbeam::test
