#pragma once

#include <array>
#include <optional>
#include <variant>

#include "core/level/color.hpp"
#include "core/level/field.hpp"

namespace moonbeam {

struct Light {
    Color color = Color::white;

    static constexpr std::string_view name = "light";
    static constexpr auto fields() {
        return std::tuple{field(&Light::color, "color", "Colour", "The colour of the beam")};
    }
    bool operator==(const Light&) const = default;
};

struct Mirror {
    bool two_sided = false;

    static constexpr std::string_view name = "mirror";
    static constexpr auto fields() {
        return std::tuple{field(&Mirror::two_sided, "two_sided", "Two-sided", "The back reflects too")};
    }
    bool operator==(const Mirror&) const = default;
};

struct Wall {
    static constexpr std::string_view name = "wall";
    static constexpr auto fields() { return std::tuple{}; }
    bool operator==(const Wall&) const = default;
};

struct House {
    double hold = 2;
    std::optional<Color> color;

    static constexpr std::string_view name = "house";
    static constexpr auto fields() {
        return std::tuple{
            field(&House::hold, "hold", "Hold (s)", "Seconds of unbroken light that fill the house",
                  any_size),
            field(&House::color, "color", "Wants", "The colour that the beams on it must add up to")};
    }
    bool operator==(const House&) const = default;
};

using Kind = std::variant<Light, Mirror, Wall, House>;

/// One default value of each alternative.
template <class... Alternatives>
std::array<std::variant<Alternatives...>, sizeof...(Alternatives)> each_alternative(
    const std::variant<Alternatives...>& /*any*/) {
    return {Alternatives{}...};
}

inline std::string_view name_of(const Kind& kind) {
    return std::visit([](const auto& alternative) { return alternative.name; }, kind);
}

}  // namespace moonbeam
