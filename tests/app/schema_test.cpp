#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/pack_file.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

std::string level_holding(std::string_view entry) {
    return fmt::format(R"({{"format": "moonbeam-level", "version": 1, "size": [9, 9], {}}})", entry);
}

std::string level_with_object(std::string_view entries) {
    return level_holding(fmt::format(R"("objects": [{{{}}}])", entries));
}

// Every kind of value, in and out of range, under a key of every kind.
std::vector<std::string> schema_trials() {
    std::vector<std::string> files{dressed_level_text()};
    std::erase(files.front(), '\n');
    for (const std::string_view value : {"null",
                                         "true",
                                         "0",
                                         "2.0",
                                         "1.5",
                                         "-1",
                                         "361",
                                         "1000001",
                                         "1e999",
                                         R"("red")",
                                         R"("Loop")",
                                         R"("WALL")",
                                         "{}",
                                         "[]",
                                         "[1, 2]",
                                         "[0, -2]",
                                         "[1, 2, 3]",
                                         "[[0, 0]]",
                                         "[[0, 0], [1, 0]]",
                                         "[[0, 0], [1, 0], [1, 1]]"}) {
        for (const std::string_view start : {R"("length": 1, "type")",
                                             R"("type": "wall", "points")",
                                             R"("type": "wall", "closed": true, "points")",
                                             R"("type": "wall", "closed": false, "points")",
                                             R"("type": "wall", "length": 1, "closed")",
                                             R"("type": "wall", "length": 1, "arc")",
                                             R"("type": "wall", "radius": 1, "arc")",
                                             R"("type": "wall", "radius": 1, "size")",
                                             R"("type": "wall", "id")",
                                             R"("type": "Note", "length")",
                                             R"("type": "note", "text")",
                                             R"("type": "light", "color")",
                                             R"("type": "light", "beams")",
                                             R"("type": "light", "angle")",
                                             R"("type": "light", "player")",
                                             R"("type": "house", "length": 1, "color")",
                                             R"("type": "note", "color")",
                                             R"("type": "note", "align")",
                                             R"("type": "light", "picture")",
                                             R"("type": "light", "opacity")",
                                             R"("type": "ball", "radius": 1, "mass")",
                                             R"("type": "glass", "radius": 1, "index")"})
            files.push_back(level_with_object(fmt::format("{}: {}", start, value)));
        for (const auto& [record, key] :
             {std::pair{"player", "range"}, {"player", "rail"}, {"motion", "repeat"}})
            files.push_back(
                level_with_object(fmt::format(R"("type": "light", "{}": {{"{}": {}}})", record, key, value)));
        for (const std::string_view key :
             {"name", "gravity", "star_pieces", "time_limit", "objects", "solution"})
            files.push_back(level_holding(fmt::format(R"("{}": {})", key, value)));
        for (const std::string_view key : {"position", "angle", "tick"})
            files.push_back(
                level_holding(fmt::format(R"("solution": [{{"object": "a", "{}": {}}}])", key, value)));
        files.push_back(fmt::format(R"({{"format": "moonbeam-level", "version": 1, "size": {}}})", value));
        files.push_back(fmt::format(R"({{"format": "moonbeam-pack", "version": {}, "levels": []}})", value));
        files.push_back(fmt::format(R"({{"format": "moonbeam-pack", "version": 1, "levels": [{}]}})", value));
    }
    return files;
}

bool reads_without_remark(const std::string& file) {
    const auto quiet = [](const auto& loaded) { return loaded && loaded->warnings.empty(); };
    return quiet(parse_level(file, "")) || quiet(parse_pack(file, ""));
}

}  // namespace

TEST_CASE("the schema accepts just what the readers take without a warning") {
    constexpr const char* judge_each_line = R"(
import json, jsonschema, sys
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for line in open(sys.argv[2]):
    print("+" if validator.is_valid(json.loads(line)) else "-", end="")
)";
    const std::vector<std::string> files = schema_trials();
    std::string lines;
    for (const std::string& file : files) lines += file + '\n';
    const Scratch scratch;
    const Finished judged =
        run_program({"/usr/bin/python3", "-c", judge_each_line, scratch.write("schema.json", schema_text()),
                     scratch.write("files", lines)});
    REQUIRE_MESSAGE(judged.out.size() == files.size(), judged.err);
    CHECK(std::ranges::count(judged.out, '+') > 50);
    for (std::size_t i = 0; i < files.size(); ++i)
        CHECK_MESSAGE((judged.out[i] == '+') == reads_without_remark(files[i]), files[i]);
}

}  // namespace moonbeam::test
