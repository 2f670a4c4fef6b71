#pragma once

#include "core/level/object_list.hpp"
#include "core/light/trace.hpp"

// What objects do to light, apart from where they are. The tracer and the provers both ask here, so that
// they cannot come to differ.
namespace moonbeam {

struct Sides {
    Material front;
    Material back;
};

/// Nothing if light ignores the object.
inline std::optional<Sides> sides_of(const Object& object) {
    const std::optional<Material> front = object.facts().material;
    if (!front) return std::nullopt;
    const auto* mirror = std::get_if<Mirror>(&object.kind);
    const auto* filter = std::get_if<Filter>(&object.kind);
    const bool has_back = (mirror != nullptr && !mirror->two_sided) || (filter != nullptr && filter->one_way);
    return Sides{*front, has_back ? Material::wall : *front};
}

/// What one side of a surface makes of a beam, away from joints. Glass may yet turn what it passes, or send
/// it back.
struct Effect {
    Event event = Event::absorb;
    Color passed = Color::none;
    Color reflected = Color::none;
};

/// `material` is that of a side of `objects[owner]`.
inline Effect effect_of(const ObjectList& objects, ObjectIndex owner, Material material, Color beam) {
    switch (material) {
        case Material::mirror: return {Event::reflect, Color::none, beam};
        case Material::splitter: return {Event::split, beam, beam};
        case Material::filter: {
            const Color passed = std::get<Filter>(objects[owner].kind).passes(beam);
            return {passed == Color::none ? Event::absorb : Event::pass, passed};
        }
        case Material::sensor: return {Event::pass, beam};
        case Material::glass: return {Event::refract, beam};
        case Material::wall:
        case Material::receiver: break;
    }
    return {};
}

/// For a primary colour.
inline double index_for(const Glass& glass, Color color) {
    constexpr double lowest_index = 0.01;
    const double shift = color == Color::red    ? -glass.dispersion
                         : color == Color::blue ? glass.dispersion
                                                : 0;
    return std::max(lowest_index, glass.index + shift);
}

/// Whether a beam that a light would send from here is sent at all.
inline bool shines_from(const Bounds& level, Vec2 origin) {
    return level.grown(touch_distance).contains(origin);
}

/// Whether a goal that insists on `wanted`, if on anything, is lit when its beams add up to `received`.
constexpr bool is_lit_by(std::optional<Color> wanted, Color received) {
    return received != Color::none && wanted.value_or(received) == received;
}

}  // namespace moonbeam
