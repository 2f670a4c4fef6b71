#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace moonbeam {

/// A bound on the work or the speeds of one tick. Where one is met, the result is only approximate.
enum class StepLimit : std::uint8_t { bounces, pair_tests, contacts, speed };

inline constexpr std::array step_limits{StepLimit::bounces, StepLimit::pair_tests, StepLimit::contacts,
                                        StepLimit::speed};

constexpr std::string_view name_of(StepLimit limit) {
    constexpr std::array names{"bounces", "pair-tests", "contacts", "speed"};
    return names[static_cast<std::size_t>(limit)];
}

/// Such as "in 3 ticks, a squeezed body's speed was capped".
std::string limit_message(StepLimit limit, std::int64_t ticks);

/// A value for each limit.
template <class Value>
class ByStepLimit {
public:
    Value& operator[](StepLimit limit) { return values_[static_cast<std::size_t>(limit)]; }
    const Value& operator[](StepLimit limit) const { return values_[static_cast<std::size_t>(limit)]; }

private:
    std::array<Value, step_limits.size()> values_{};
};

}  // namespace moonbeam
