#pragma once

#include "core/level/kind_options.hpp"

// What each kind is. Code that treats kinds alike asks this table, and names a kind only for its own options.
namespace moonbeam {

/// What one side of a surface does to light. Where surfaces lie on each other, the first listed here wins.
enum class Material : std::uint8_t {
    mirror,
    wall,
    receiver,  ///< A house, a sleeper or a switch.
    splitter,
    filter,
    glass,
    sensor,  ///< A checkpoint: it notices a beam, and the beam does not notice it.
};

/// Which shapes it can have.
enum class ShapeForm : std::uint8_t { point, any, closed, round, convex };

/// What light on it means for the game.
enum class GoalRole : std::uint8_t { none, fill, light_up, keep_dark, work_gates };

enum class DrawMode : std::uint8_t { line, chain, box, polygon, circle, arc };

struct KindFacts {
    std::string_view name;
    ShapeForm form = ShapeForm::any;
    bool solid = true;                 ///< It is in the way of bodies and of a player's pieces.
    std::optional<Material> material;  ///< None if light ignores it.
    GoalRole goal = GoalRole::none;
    DrawMode drawn_as = DrawMode::line;  ///< By its tool, unless the designer picks another shape.
    Vec2 size{80, 80};                   ///< Of a box or a circle that one click places.

    constexpr bool reflects() const { return material == Material::mirror || material == Material::splitter; }
    /// Whether a beam can go on after meeting it.
    constexpr bool steers_light() const {
        return reflects() || material == Material::filter || material == Material::glass;
    }
    constexpr bool wants_light() const { return goal != GoalRole::none && goal != GoalRole::keep_dark; }
    constexpr bool can_be_drawn_as(DrawMode mode) const {
        const bool polygonal = mode == DrawMode::box || mode == DrawMode::polygon;
        switch (form) {
            case ShapeForm::point: return false;
            case ShapeForm::closed: return polygonal || mode == DrawMode::circle;
            case ShapeForm::round: return mode == DrawMode::circle;
            case ShapeForm::convex: return polygonal;
            case ShapeForm::any: break;
        }
        return true;
    }
};

/// In the order of `Kind`.
inline constexpr std::array<KindFacts, std::variant_size_v<Kind>> kind_table{{
    // clang-format off
    // name            form               solid  material            goal                  drawn as          size
    {Light::name,      ShapeForm::point,  false, std::nullopt},
    {Mirror::name,     ShapeForm::any,    true,  Material::mirror},
    {Wall::name,       ShapeForm::any,    true,  Material::wall,     GoalRole::none,       DrawMode::chain},
    {House::name,      ShapeForm::any,    true,  Material::receiver, GoalRole::fill,       DrawMode::box},
    {Splitter::name,   ShapeForm::any,    true,  Material::splitter},
    {Filter::name,     ShapeForm::any,    true,  Material::filter},
    {Glass::name,      ShapeForm::closed, true,  Material::glass,    GoalRole::none,       DrawMode::box},
    {Sleeper::name,    ShapeForm::any,    true,  Material::receiver, GoalRole::keep_dark,  DrawMode::circle, {40, 40}},
    {Checkpoint::name, ShapeForm::any,    false, Material::sensor,   GoalRole::light_up,   DrawMode::circle, {40, 40}},
    {Switch::name,     ShapeForm::any,    true,  Material::receiver, GoalRole::work_gates, DrawMode::circle, {40, 40}},
    {Gate::name,       ShapeForm::any,    true,  Material::wall},
    {Zone::name,       ShapeForm::any,    false, std::nullopt,       GoalRole::none,       DrawMode::box,    {160, 120}},
    {Note::name,       ShapeForm::point,  false, std::nullopt},
    {Ball::name,       ShapeForm::round,  true,  Material::wall,     GoalRole::none,       DrawMode::circle, {40, 40}},
    {Crate::name,      ShapeForm::convex, true,  Material::wall,     GoalRole::none,       DrawMode::box,    {60, 60}},
    // clang-format on
}};

/// The same kinds as scenery, which only keeps their names and shapes.
inline constexpr auto scenery_table = [] {
    auto table = kind_table;
    for (KindFacts& facts : table)
        facts = {facts.name, facts.form, false, std::nullopt, GoalRole::none, facts.drawn_as, facts.size};
    return table;
}();

template <class... Kinds>
constexpr bool has_a_row_for_each(const std::variant<Kinds...>* /*any*/) {
    std::size_t row = 0;
    return ((kind_table[row++].name == Kinds::name) && ...);
}
static_assert(has_a_row_for_each(static_cast<const Kind*>(nullptr)), "give each kind its row in kind_table");

inline const KindFacts& facts_of(const Kind& kind) {
    return kind_table[kind.index()];
}

/// Lights and notes have only a place.
inline bool has_shape(const Kind& kind) {
    return facts_of(kind).form != ShapeForm::point;
}

/// The colour that a house, a checkpoint or a switch insists on.
inline std::optional<Color> wanted_color(const Kind& kind) {
    return std::visit(
        [](const auto& each) -> std::optional<Color> {
            if constexpr (requires { each.color.has_value(); }) {
                return each.color;
            } else {
                return std::nullopt;
            }
        },
        kind);
}

/// One default value of each alternative.
template <class... Alternatives>
std::array<std::variant<Alternatives...>, sizeof...(Alternatives)> each_alternative(
    const std::variant<Alternatives...>& /*any*/) {
    return {Alternatives{}...};
}

inline std::string_view name_of(const Kind& kind) {
    return facts_of(kind).name;
}

}  // namespace moonbeam
