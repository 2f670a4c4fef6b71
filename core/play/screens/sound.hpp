#pragma once

#include <cstdint>
#include <vector>

namespace moonbeam {

enum class Sound : std::uint8_t { click, pick_up, put_down, refused, house_lit, hint, won, lost };

inline constexpr int samples_per_second = 22'050;

/// One channel, from −1 to 1. Every sound is a few soft bell notes.
std::vector<float> samples_of(Sound sound);

}  // namespace moonbeam
