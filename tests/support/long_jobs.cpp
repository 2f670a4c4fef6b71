#include "tests/support/long_jobs.hpp"

#include "core/check/check.hpp"
#include "core/check/interruptions.hpp"
#include "core/game/replay.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/solve/analysis.hpp"

namespace moonbeam::test {

std::vector<LongJob> long_jobs(const Level& level) {
    return {{"scene", [level] { const Scene scene(level); }},
            {"trace", [level] { trace_light(level); }},
            {"check", [level] { check_level(level); }},
            {"replay", [level] { Game(level).replay(level.solution, patience); }},
            {"play_out", [level] { play_out(level, level.solution).value(); }},
            {"rerun",
             [level] {
                 rerun({level, level.solution, patience, 0, present_rules - 1}).value();
             }},
            {"interruptions", [level] { find_interruptions(level); }},
            {"analyse", [level] { analyse(level, {.work = usual_analysis_work}); }},
            {"level_text", [level] { level_text(level); }},
            {"tmx_text", [level] { tmx_text(level); }},
            {"tmj_text", [level] { tmj_text(level); }},
            {"parse_level", [text = level_text(level)] { parse_level(text, {}).value(); }},
            {"import_tmx", [text = tmx_text(level)] { import_level_with(text, {}).value(); }},
            {"import_tmj", [text = tmj_text(level)] { import_level_with(text, {}).value(); }}};
}

}  // namespace moonbeam::test
