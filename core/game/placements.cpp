#include "core/game/placements.hpp"

#include "core/collision/outlines/overlap.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

Clash clash_between(const Object& piece, const Outline& outline, const Object& other,
                    const Outline& other_outline) {
    const auto is_if = [](bool clashes, Clash clash) { return clashes ? clash : Clash::none; };
    if (other.is<Zone>())
        return is_if(intrudes(outline, other_outline) || intrudes(other_outline, outline), Clash::in_zone);
    if (other.is<Light>())
        return is_if(piece.is_solid() && distance(outline, other_outline.points.front()) <= touch_distance,
                     Clash::touches_light);
    if (!is_kept_out_of(piece, other)) return Clash::none;
    if (piece.is<Light>() && distance(other_outline, outline.points.front()) <= touch_distance)
        return Clash::light_touches;
    return is_if(intrudes(outline, other_outline), Clash::overlaps);
}

Placements::Placements(const Level& level)
    : level_(level.bounds().grown(touch_distance)), objects_(level.objects) {
    bounds_.reserve(objects_.size());
    for (const Object& object : objects_) bounds_.push_back(object.on_board() ? bounds_of(object) : Bounds{});
}

void Placements::move(std::size_t index, const Object& posed) {
    Outline& outline = outlines_[index];
    trace_outline(posed, outline);
    bounds_[index] = posed.on_board() ? bounds_of(outline) : Bounds{};
}

const Outline& Placements::outline_at(std::size_t index) {
    const auto [entry, is_new] = outlines_.try_emplace(index);
    if (is_new) trace_outline(objects_[index], entry->second);
    return entry->second;
}

Clash Placements::clash_of(std::size_t piece, std::size_t other) {
    stop_if_asked();
    return clash_between(objects_[piece], outline_at(piece), objects_[other], outline_at(other));
}

}  // namespace moonbeam
