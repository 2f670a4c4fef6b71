#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace moonbeam {

/// A set of red, green and blue.
enum class Color : std::uint8_t { none, red, green, yellow, blue, magenta, cyan, white };

inline constexpr std::array primary_colours{Color::red, Color::green, Color::blue};

/// The values that a file or the inspector may give.
constexpr std::array<Color, 7> choices_of(Color /*any*/) {
    return {Color::white, Color::red, Color::green, Color::blue, Color::yellow, Color::cyan, Color::magenta};
}

constexpr Color operator|(Color a, Color b) {
    return static_cast<Color>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr Color operator&(Color a, Color b) {
    return static_cast<Color>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

constexpr std::string_view name_of(Color color) {
    constexpr std::array names{"none", "red", "green", "yellow", "blue", "magenta", "cyan", "white"};
    return names[static_cast<std::size_t>(color)];
}

}  // namespace moonbeam
