#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

TEST_CASE("simulate says when it met a limit") {
    const Scratch scratch;
    const auto simulate = [&](double shaft_width, const std::vector<std::string>& flags) {
        const Level level = level_of({ball("a", {10, 100}, 10, {50, 60})}, {shaft_width, 1000});
        std::vector<std::string> arguments{MOONBEAM_PROGRAM, "simulate",
                                           scratch.write("shaft.json", level_text(level)), "--ticks", "2"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return run_program(std::move(arguments), {}).out;
    };
    CHECK(mentions(simulate(20, {}), "approximate: in 2 ticks, a jammed body ran out of bounces"));
    CHECK(mentions(simulate(20, {"--json"}), R"({"limit": "bounces", "ticks": 2, "message": "in 2 ticks)"));
    CHECK_FALSE(mentions(simulate(200, {}), "approximate"));
    CHECK(mentions(simulate(200, {"--json"}), R"("limits": [])"));
}

}  // namespace moonbeam::test
