#include "core/play/screens/sound.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace moonbeam {
namespace {

struct Chime {
    std::vector<int> semitones;  ///< From the A of 440 Hz, one note after the other.
    double seconds_apart = 0;
    double seconds_to_fade = 0;
    double loudness = 0;
};

// All but the refusal are in one pentatonic scale, so that they agree when they overlap.
Chime chime_of(Sound sound) {
    switch (sound) {
        case Sound::click: return {{7}, 0, 0.06, 0.05};
        case Sound::pick_up: return {{3}, 0, 0.1, 0.06};
        case Sound::put_down: return {{-2}, 0, 0.12, 0.06};
        case Sound::refused: return {{-13}, 0, 0.14, 0.08};
        case Sound::house_lit: return {{10, 15}, 0.07, 0.5, 0.05};
        case Sound::hint: return {{12, 7}, 0.1, 0.45, 0.05};
        case Sound::won: return {{3, 7, 10, 15, 19}, 0.11, 1.4, 0.07};
        case Sound::lost: break;
    }
    return {{0, -5, -9}, 0.18, 0.8, 0.07};
}

}  // namespace

std::vector<float> samples_of(Sound sound) {
    constexpr double concert_pitch = 440;
    constexpr double seconds_to_swell = 0.006;  // Any faster would click.
    constexpr double share_of_octave = 0.25;
    const Chime chime = chime_of(sound);
    const auto count_for = [](double seconds) {
        return static_cast<std::size_t>(seconds * samples_per_second);
    };
    const std::size_t stride = count_for(chime.seconds_apart);
    const std::size_t length = count_for(chime.seconds_to_fade);
    std::vector<float> samples(stride * (chime.semitones.size() - 1) + length);
    for (std::size_t note = 0; note < chime.semitones.size(); ++note) {
        const double hertz = concert_pitch * std::pow(2, chime.semitones[note] / 12.0);
        for (std::size_t i = 0; i < length; ++i) {
            const double seconds = static_cast<double>(i) / samples_per_second;
            const double phase = 2 * std::numbers::pi * hertz * seconds;
            const double left = 1 - seconds / chime.seconds_to_fade;
            const double envelope = std::min(1.0, seconds / seconds_to_swell) * left * left * left;
            samples[note * stride + i] += static_cast<float>(
                chime.loudness * envelope * (std::sin(phase) + share_of_octave * left * std::sin(2 * phase)));
        }
    }
    return samples;
}

}  // namespace moonbeam
