#include "core/light/optics.hpp"

#include <functional>

#include "core/light/rules.hpp"

namespace moonbeam {
namespace {

// Where glass overlaps, the smaller piece counts, so that a lens can be set into a slab.
void enter_glass(const Scene& scene, ObjectIndex piece, std::vector<ObjectIndex>& media) {
    const auto size_of = [&](ObjectIndex i) {
        const double area = std::ranges::lower_bound(scene.glass_pieces(), i, {}, &GlassPiece::object)->area;
        return std::pair<double, std::string_view>(area, scene.objects()[i].id);
    };
    media.insert(std::ranges::lower_bound(media, size_of(piece), std::greater{}, size_of), piece);
}

Glass medium_of(const ObjectList& objects, const std::vector<ObjectIndex>& media) {
    return media.empty() ? Glass{1, 0} : std::get<Glass>(objects[media.back()].kind);
}

// Snell's law. `normal` faces the beam. Nothing for total internal reflection.
std::optional<Vec2> refracted(Vec2 direction, Vec2 normal, double index_ratio) {
    const double sine_in = dot(direction, left_of(normal));
    if (index_ratio == 1 || sine_in == 0) return direction;
    const double sine = sine_in * index_ratio;
    if (std::abs(sine) >= 1) return std::nullopt;
    return left_of(normal) * sine - normal * std::sqrt((1 - sine) * (1 + sine));
}

}  // namespace

void find_media(const Scene& scene, Branch& start, std::size_t& tests_left, Outline& outline) {
    constexpr double just_ahead = 1e-4;
    const Ray& ray = start.ray;
    start.media.clear();
    for (auto piece = scene.glass_pieces().begin(); piece != scene.glass_pieces().end() && tests_left > 0;
         ++piece) {
        tests_left -= std::min(tests_left, piece->points);
        if (!piece->bounds.grown(just_ahead).contains(ray.origin)) continue;
        stop_if_asked();
        trace_outline(scene.objects()[piece->object], outline);
        const bool mounted = distance(outline, ray.origin) <= touch_distance;
        if (encloses(outline, mounted ? ray.at(just_ahead) : ray.origin))
            enter_glass(scene, piece->object, start.media);
    }
}

void scatter(const Scene& scene, Leg& leg, const Surface* alone, const std::vector<ObjectIndex>& media,
             Scattering& result) {
    std::vector<ObjectIndex>& beyond = result.beyond = media;
    Vec2 reflected;
    const auto meet = [&](const Surface& surface) {
        if (surface.object == leg.object) reflected = surface.reflect(leg.direction, leg.to);
        if (surface.front != Material::glass) return;
        std::erase(beyond, surface.object);
        if (surface.faces(leg.direction, leg.to)) enter_glass(scene, surface.object, beyond);
    };
    if (alone != nullptr) {
        meet(*alone);
    } else {
        scene.visit_touching(leg.to, meet);
    }
    const Glass from = medium_of(scene.objects(), media);
    const Glass to = medium_of(scene.objects(), beyond);
    const Effect effect =
        effect_of(scene.objects(), *leg.object, *scene.objects()[*leg.object].facts().material, leg.color);

    // Colours that go the same way stay one beam.
    result.count = 0;
    const auto add = [&](Vec2 direction, Color color, const std::vector<ObjectIndex>& inside) {
        const std::span<Branch> branches = result.branches();
        const auto same_way =
            std::ranges::find(branches, direction, [](const Branch& branch) { return branch.ray.direction; });
        if (same_way != branches.end()) {
            same_way->color = same_way->color | color;
            return;
        }
        Branch& branch = result.room[result.count++];
        branch.ray = {leg.to, direction};
        branch.color = color;
        branch.media = inside;
    };
    bool any_gets_through = false;
    for (const Color primary : primary_colours) {
        if ((effect.passed & primary) == Color::none) continue;
        const std::optional<Vec2> through =
            refracted(leg.direction, leg.normal, index_for(from, primary) / index_for(to, primary));
        add(through.value_or(reflected), primary, through ? beyond : media);
        any_gets_through = any_gets_through || through;
    }
    if (effect.reflected != Color::none) {
        add(reflected, effect.reflected, media);
    } else if (!any_gets_through) {
        leg.event = Event::reflect;
    }
    leg.onward = result.room.front().ray.direction;
}

}  // namespace moonbeam
