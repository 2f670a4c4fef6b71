#pragma once

#include <array>

#include "core/level/data.hpp"
#include "core/level/field.hpp"
#include "core/level/spelled.hpp"

namespace moonbeam {

/// `inherited` is the pack's theme, or else `night`.
enum class ThemeName : std::uint8_t { inherited, night, dusk, frost, forest, deep, blueprint };

constexpr std::array<ThemeName, 7> choices_of(ThemeName /*any*/) {
    using enum ThemeName;
    return {inherited, night, dusk, frost, forest, deep, blueprint};
}
constexpr std::string_view name_of(ThemeName theme) {
    constexpr std::array names{"default", "night", "dusk", "frost", "forest", "deep", "blueprint"};
    return names[static_cast<std::size_t>(theme)];
}

/// What stands on the horizon.
enum class Skyline : std::uint8_t { inherited, none, hills, dunes, peaks, pines };

constexpr std::array<Skyline, 6> choices_of(Skyline /*any*/) {
    using enum Skyline;
    return {inherited, none, hills, dunes, peaks, pines};
}
constexpr std::string_view name_of(Skyline skyline) {
    constexpr std::array names{"default", "none", "hills", "dunes", "peaks", "pines"};
    return names[static_cast<std::size_t>(skyline)];
}

/// How a level or a pack looks: a shipped theme, and whatever the designer has changed in it.
struct ThemeChoice {
    ThemeName base = ThemeName::inherited;
    Skyline skyline = Skyline::inherited;
    std::optional<Tint> sky_top;
    std::optional<Tint> sky_bottom;
    std::optional<Tint> ground;
    std::optional<Tint> ground_edge;
    std::optional<Tint> water;
    std::optional<Tint> beam;
    std::optional<Tint> mirror;
    std::optional<Tint> house;
    std::optional<Tint> roof;
    std::optional<Tint> gate;
    std::optional<Tint> text;
    Data::Map unknown_keys;

    static constexpr auto tint_fields() {
        using T = ThemeChoice;
        return std::tuple{
            later_field(&T::sky_top, "sky_top", "Sky, top", "The colour at the top of the sky"),
            later_field(&T::sky_bottom, "sky_bottom", "Sky, bottom", "The colour at the horizon"),
            later_field(&T::ground, "ground", "Ground", "The colour of walls"),
            later_field(&T::ground_edge, "ground_edge", "Ground edge", "The turf on top of walls"),
            later_field(&T::water, "water", "Water", "The colour of mirrors that are water"),
            later_field(&T::beam, "beam", "Beam", "How white light is drawn"),
            later_field(&T::mirror, "mirror", "Mirrors", "The bright side of mirrors"),
            later_field(&T::house, "house", "Houses", "The walls of a dark house"),
            later_field(&T::roof, "roof", "Roofs", "The roof of a dark house"),
            later_field(&T::gate, "gate", "Gates", "The colour of gates and switches"),
            later_field(&T::text, "text", "Notes", "The colour of notes that have none of their own")};
    }
    static constexpr auto fields() {
        return std::tuple_cat(
            std::tuple{
                later_field(&ThemeChoice::base, "base", "Theme", "The shipped theme to start from"),
                later_field(&ThemeChoice::skyline, "skyline", "Skyline", "What stands on the horizon")},
            tint_fields());
    }
    bool operator==(const ThemeChoice&) const = default;
};

/// A level's choice within its pack. One that names a theme of its own takes nothing from the pack.
inline ThemeChoice within(ThemeChoice own, const ThemeChoice& pack) {
    if (own.base != ThemeName::inherited) return own;
    const auto inherit = [&](const auto& field) {
        if (own.*field.member == ThemeChoice{}.*field.member) own.*field.member = pack.*field.member;
    };
    std::apply([&](const auto&... each) { (inherit(each), ...); }, ThemeChoice::fields());
    return own;
}

}  // namespace moonbeam
