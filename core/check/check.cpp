#include "core/check/check.hpp"

#include "core/check/validators.hpp"
#include "core/level/scenery.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Playing comes last because it can take longest, but what it finds is listed first.
void run_validators(const Level& dressed, Problems& of_play, Problems& of_layout) {
    report_progress(0);
    check_looks(dressed, of_layout);
    const Level level = with_inert_scenery(dressed);
    const Scene scene(level);
    const std::array<std::function<void()>, 5> steps{
        [&] { check_lights(scene, of_layout); }, [&] { check_shapes(level, of_layout); },
        [&] { check_pieces(level, of_layout); }, [&] { check_walls(level, of_layout); },
        [&] { check_gaps(scene, of_layout); }};
    for (std::size_t step = 0; step < steps.size(); ++step) {
        report_progress(progress_before_play * static_cast<double>(step + 1) / (steps.size() + 1));
        steps[step]();
    }
    report_progress(progress_before_play);
    check_play(level, scene, of_play);
    report_progress(1);
}

Problems errors_first(Problems of_play, Problems of_layout) {
    of_play.insert(of_play.end(), std::move_iterator(of_layout.begin()), std::move_iterator(of_layout.end()));
    std::ranges::stable_sort(of_play, {}, &Problem::severity);
    return of_play;
}

}  // namespace

std::vector<Problem> check_level(const Level& level) {
    Problems of_play;
    Problems of_layout;
    run_validators(level, of_play, of_layout);
    return errors_first(std::move(of_play), std::move(of_layout));
}

std::vector<Problem> check_level_until_stopped(const Level& level) {
    Problems of_play;
    Problems of_layout;
    if (!until_stopped([&] { run_validators(level, of_play, of_layout); }))
        of_layout.push_back(level_warning("the time ran out before every check was done"));
    return errors_first(std::move(of_play), std::move(of_layout));
}

}  // namespace moonbeam
