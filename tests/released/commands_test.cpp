#include <doctest/doctest.h>

#include "core/io/json.hpp"
#include "tests/released/files.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

/// A search may get better, and a message clearer, so only some answers are held to their values.
enum class Held : std::uint8_t { keys_and_types, values };

Finished run_released(std::vector<std::string> arguments) {
    for (std::string& argument : arguments) {
        if (argument.starts_with("levels/")) argument = released(argument);
    }
    arguments.insert(arguments.begin(), MOONBEAM_PROGRAM);
    return run_program(std::move(arguments), {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}});
}

// New keys are allowed anywhere. The one that was renamed has its row among the breaks in the changelog.
void check_kept(const Data& old, const Data& now, Held held, const std::string& place) {
    CAPTURE(place);
    REQUIRE(old.value.index() == now.value.index());
    if (const auto* map = old.as<Data::Map>()) {
        for (const DataEntry& entry : *map) {
            CAPTURE(entry.key);
            const Data* kept =
                find_entry(*now.as<Data::Map>(), entry.key == "difficulty" ? "precision" : entry.key);
            REQUIRE(kept != nullptr);
            check_kept(entry.data, *kept, held, place + "/" + entry.key);
        }
    } else if (const auto* list = old.as<Data::List>()) {
        const Data::List& kept = *now.as<Data::List>();
        REQUIRE((held == Held::values ? kept.size() == list->size() : kept.size() >= list->size()));
        for (std::size_t i = 0; i < list->size(); ++i)
            check_kept((*list)[i], kept[i], held, place + "/" + std::to_string(i));
    } else if (held == Held::values) {
        CHECK(json_text(now) == json_text(old));
    }
}

void check_command(const std::vector<std::string>& arguments, int status, Held held) {
    const Finished run = run_released(arguments);
    CHECK(run.status == status);
    check_kept(parse_json(released_text("commands/" + arguments.front() + ".json")).value().root,
               parse_json(run.out).value().root, held, arguments.front());
}

TEST_CASE("the released commands print what they printed") {
    check_command({"trace", "levels/every-piece.json", "--solved", "--max-bounces", "50", "--json"}, 0,
                  Held::values);
    check_command({"simulate", "levels/every-piece.json", "--ticks", "600", "--solved", "--json"}, 0,
                  Held::values);
    check_command({"collide", "levels/overlaps.json", "--solved", "--tick", "1", "--json"}, 1, Held::values);
    check_command({"check", "levels/overlaps.json", "levels/shortcut.json", "--deep", "--seed", "2", "--work",
                   "20000", "--seconds", "100", "--json"},
                  1, Held::keys_and_types);
    check_command({"solve", "levels/shortcut.json", "--shortcuts", "--seed", "2", "--work", "20000",
                   "--seconds", "100", "--json"},
                  0, Held::keys_and_types);
}

TEST_CASE("the released commands that write files take their released flags") {
    const Scratch out;
    const std::string level = "levels/over-the-ridge.json";
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"fmt", level, "--output", out / "level.json"},
             {"render", level, "--solved", "--tick", "3", "--width", "64", "-o", out / "level.png"},
             {"render", level, "-o", out / "level.svg"},
             {"generate", "--pieces", "1", "--seed", "4", "--seconds", "170", "-o", out / "new.json"},
             {"export", level, "--no-solutions", "-o", out / "map.tmx"},
             {"export", level, "-o", out / "map.tmj"},
             {"import", out / "map.tmj", "-o", out / "back.json"}}) {
        CAPTURE(arguments.back());
        CHECK(run_released(arguments).status == 0);
        CHECK_FALSE(out.read(arguments.back()).empty());
    }
    CHECK(out.read("back.json") == released_text(level));
    CHECK(parse_json(run_released({"schema"}).out).has_value());
    for (const char* needs_a_window : {"play", "lab"})
        CHECK(run_released({needs_a_window}).err.find("no display") != std::string::npos);
}

}  // namespace
}  // namespace moonbeam::test
