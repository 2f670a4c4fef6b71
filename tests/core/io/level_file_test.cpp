#include "core/io/level_file.hpp"
#include "core/system/files.hpp"

#include <doctest/doctest.h>

#include <clocale>

#include "core/io/text.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

#ifndef _WIN32
#include "tests/support/process.hpp"
#endif

namespace moonbeam::test {
namespace {

constexpr std::string_view canonical = R"({
  "format": "moonbeam-level",
  "version": 1,
  "name": "Über 🌙",
  "size": [960, 540],
  "objects": [
    {"id": "light1", "type": "light", "position": [100, 12.5], "color": "red"},
    {"id": "m", "type": "mirror", "position": [400, 100], "angle": 180, "length": 80, "player": {"rotate": true}},
    {"id": "ridge", "type": "wall", "points": [[200, 200], [300, 200]], "properties": {"z": 1.0, "a": [123456789012345678901234567890]}}
  ],
  "solution": [
    {"object": "m", "angle": 225}
  ]
}
)";

std::string replaced(std::string_view from, std::string_view to, std::string text = std::string(canonical)) {
    REQUIRE(mentions(text, from));
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string reread(const std::string& text) {
    const auto loaded = parse_level(text, "a.json");
    return loaded ? level_text(loaded->level) : loaded.error().message();
}

std::string as_utf16(std::string_view text, bool big_endian) {
    std::string bytes;
    const auto add = [&](char32_t unit) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    };
    while (!text.empty()) {
        const char32_t code = take_character(text).value_or(0);
        if (code > 0xFFFF) add(0xD800 + ((code - 0x10000) >> 10U));
        add(code > 0xFFFF ? 0xDC00 + (code & 0x3FFU) : code);
    }
    return bytes;
}

}  // namespace

TEST_CASE("a canonical file is written back byte for byte") {
    CHECK(reread(std::string(canonical)) == canonical);
}

TEST_CASE("random levels survive a save exactly and the second save is the same") {
    Random random(11);
    for (int round = 0; round < 30; ++round) {
        Level level = random_level(random, 30, false);
        level.name = "quote \" slash \\ tab \t line \n";
        const std::string text = level_text(level);
        const Level loaded = parse_level(text, "").value().level;
        REQUIRE(loaded == level);
        REQUIRE(level_text(loaded) == text);
    }
}

TEST_CASE("ordinary variants read like the clean file") {
    const std::string marked = "\xEF\xBB\xBF" + std::string(canonical);
    for (const std::string& variant :
         {marked, as_utf16(marked, false), as_utf16(marked, true), as_utf16(canonical, false),
          as_utf16(canonical, true), replaced("\n", "\r\n"), replaced("[960,", "[9.6e2,"),
          replaced("\"mirror\"", "\"Mirror\""), replaced("\"red\"", "\"RED\""),
          replaced(R"("id": "light1", )", ""),
          replaced("\"length\": 80", R"("two_sided": false, "length": 80.0)")}) {
        CHECK(reread(variant) == canonical);
    }
}

TEST_CASE("unknown keys give warnings and survive") {
    const std::string text = replaced("true}}", R"(true, "stpe": 5}, "angel": 3})");
    const LoadedLevel loaded = parse_level(text, "a.json").value();
    REQUIRE(loaded.warnings.size() == 2);
    CHECK(mentions(loaded.warnings[0].cause, "nearest known key is \"step\""));
    CHECK(mentions(loaded.warnings[1].message(), R"(line 8: object "m": unknown key "angel")"));
    CHECK(mentions(loaded.warnings[1].cause, "nearest known key is \"angle\""));
    CHECK(level_text(loaded.level) == text);
}

TEST_CASE("a missing id never takes one that a later object has") {
    const Level level =
        parse_level(replaced("\"ridge\"", "\"light1\"", replaced(R"("id": "light1", )", "")), "")
            .value()
            .level;
    CHECK(level.objects[0].id == "light2");
}

TEST_CASE("bad input is refused with the file and the place and the cause") {
    const std::vector<std::array<std::string, 3>> cases{
        {"180,", "180", "a.json: line 8: not valid JSON at column"},
        {"180", "\"180\"", R"(a.json: line 8: object "m": "angle" needs a number, not "180")"},
        {"180", "1e999", "a.json: line 8: 1e999 is not a finite number"},
        {"180", "NaN", "a.json: line 8: a number must be finite"},
        {"180", "180, \"angle\": 5", "a.json: line 8: the key \"angle\" is given twice"},
        {"\"ridge\"", "\"m\"", "a.json: line 9: object \"m\": this id is already used on line 8"},
        {"\"version\": 1", "\"version\": 2", "a.json: line 3: version 2 needs a newer Moonbeam"},
        {"225}", "225, \"tick\": 3.9}", "a.json: line 12: \"tick\" needs a whole number"},
        {"[400,", "[1000001,",
         R"(a.json: line 8: object "m": "position" needs a number from -1000000 to 1000000)"},
        {"\"length\": 80", "\"length\": -1", R"(a.json: line 8: object "m": "length" needs a number from 0)"},
        {"\"length\": 80", R"("length": 80, "size": [1, 1])", "a.json: line 8: object \"m\": two shapes"},
        {"\"length\": 80, ", "", "a.json: line 8: object \"m\": it has no shape"},
        {", [300, 200]", "", R"(a.json: line 9: object "ridge": "points" needs at least 2)"},
        {"\"wall\"", "\"moat\"", R"(a.json: line 9: object "ridge": unknown type "moat")"},
        {"\"red\"", "\"pink\"", R"(a.json: line 7: object "light1": "color" needs one of)"},
        {"moonbeam-level", "other", "a.json: line 2: this is not a Moonbeam level"},
        {"Ü", "\xDC", "a.json: line 4: this is not UTF-8 text"},
        {"]\n}\n", std::string("]\n}\0junk", 8), "a.json: line 14: a NUL byte"},
        {"1.0", std::string(100'000, '['), "a.json: line 9: nested deeper than the limit of 64"},
        {std::string(canonical), " \n", "a.json: the file is empty"},
        {std::string(canonical), "[]", "a.json: line 1: a level must be a JSON object"}};
    for (const auto& [from, to, expected] : cases)
        CHECK(reread(replaced(from, to)).substr(0, expected.size()) == expected);
}

TEST_CASE("too many objects and too large a file are refused") {
    std::string crowd = R"({"objects": [)";
    for (std::size_t i = 0; i <= max_objects; ++i) crowd += "{},";
    CHECK(reread(crowd) == "a.json: line 1: more than the limit of 500000 objects");

    const Scratch scratch;
    std::filesystem::resize_file(scratch.write("huge.json", ""), max_file_bytes + 1);
    CHECK(load_level(scratch / "huge.json").error().cause == "the file is larger than the limit of 256 MiB");
}

#ifndef _WIN32  // It compiles a locale with a program of Linux.
TEST_CASE("numbers mean the same in a German locale") {
    const Scratch scratch;
    ::setenv("LOCPATH", german_locale(scratch).at("LOCPATH").c_str(), 1);
    REQUIRE(std::setlocale(LC_NUMERIC, "de_DE.UTF-8") != nullptr);
    CHECK(std::string(std::localeconv()->decimal_point) == ",");
    CHECK(reread(std::string(canonical)) == canonical);
    CHECK(parse_number("12,5") == 12.5);
    CHECK(parse_number(" 12.5 ") == 12.5);
    CHECK_FALSE(parse_number("1.234,5"));
    CHECK_FALSE(parse_number("nan"));
    std::setlocale(LC_NUMERIC, "C");
}
#endif

}  // namespace moonbeam::test
