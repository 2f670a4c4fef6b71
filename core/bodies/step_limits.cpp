#include "core/bodies/step_limits.hpp"

#include <fmt/core.h>

namespace moonbeam {

std::string limit_message(StepLimit limit, std::int64_t ticks) {
    constexpr std::array effects{
        "a jammed body ran out of bounces and waited", "a heap was too dense for every pair to be tested",
        "a pile's contacts were solved only roughly", "a squeezed body's speed was capped"};
    return fmt::format("in {} {}, {}", ticks, ticks == 1 ? "tick" : "ticks",
                       effects[static_cast<std::size_t>(limit)]);
}

}  // namespace moonbeam
