#include "core/play/session/time_text.hpp"

#include <fmt/core.h>

namespace moonbeam {
namespace {

double seconds_in(Tick ticks) {
    return static_cast<double>(ticks) / ticks_per_second;
}

}  // namespace

std::string clock_text(Tick ticks) {
    const Tick seconds = ticks / ticks_per_second;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string seconds_text(Tick ticks) {
    return fmt::format("{} s", std::round(seconds_in(ticks) * 100) / 100);
}

std::string limit_text(double seconds) {
    const Tick nearest = std::llround(seconds * ticks_per_second);
    return seconds_text(seconds_in(nearest) <= seconds ? nearest : nearest - 1);
}

}  // namespace moonbeam
