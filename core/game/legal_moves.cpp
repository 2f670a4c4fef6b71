#include "core/game/legal_moves.hpp"

#include <fmt/core.h>

#include <map>

#include "core/collision/overlap.hpp"
#include "core/game/freedom.hpp"
#include "core/level/pose.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::optional<std::string> rights_fault(const Object& authored, const Object& before, const Object& after) {
    if (!after.on_board() && !authored.player.tray) return "does not belong in the tray";
    const bool placed = after.on_board() && (!before.on_board() || !touches(before.position, after.position));
    if (auto fault = placed ? position_fault(authored, after.position) : std::nullopt) return fault;
    return same_angle(before.angle, after.angle) ? std::nullopt : angle_fault(authored, after.angle);
}

std::optional<std::string> clash(const Object& piece, const Outline& outline, const Object& other) {
    stop_if_asked();
    if (other.is<Zone>()) {
        const Outline zone = outline_of(other);
        const bool inside = intrudes(outline, zone) || intrudes(zone, outline);
        return inside ? std::optional(fmt::format("would be in the no-build zone \"{}\"", other.id))
                      : std::nullopt;
    }
    if (other.is<Light>()) {
        const bool touching = piece.is_solid() && distance(outline, other.position) <= touch_distance;
        return touching ? std::optional(fmt::format("would touch the light \"{}\"", other.id)) : std::nullopt;
    }
    if (!other.is_solid() || !(piece.is_solid() || piece.is<Light>())) return std::nullopt;
    const Outline solid = outline_of(other);
    if (piece.is<Light>() && distance(solid, piece.position) <= touch_distance) {
        return fmt::format("would touch \"{}\"", other.id);
    }
    return intrudes(outline, solid) ? std::optional(fmt::format("would overlap \"{}\"", other.id))
                                    : std::nullopt;
}

std::vector<Bounds> bounds_on_board(const Level& level) {
    std::vector<Bounds> all;
    all.reserve(level.objects.size());
    for (const Object& object : level.objects)
        all.push_back(object.on_board() ? bounds_of(object) : Bounds{});
    return all;
}

bool always(std::size_t /*other*/) {
    return true;
}

// A clash with another object is a fault if `counts` says so.
std::optional<std::string> place_fault(const Level& level, std::span<const Bounds> bounds, std::size_t index,
                                       const std::function<bool(std::size_t)>& counts = always) {
    const Object& piece = level.objects[index];
    if (!piece.on_board()) return std::nullopt;
    if (!level.bounds().grown(touch_distance).contains(bounds[index])) return "would be outside the level";
    const Outline outline = outline_of(piece);
    const Bounds reach = bounds[index].grown(touch_distance);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        if (i == index || !reach.overlaps(bounds[i])) continue;
        if (auto fault = clash(piece, outline, level.objects[i]); fault && counts(i)) return fault;
    }
    return std::nullopt;
}

}  // namespace

tl::expected<Level, Refusal> make_moves(const Level& authored, const Level& present,
                                        std::span<const Move> moves, Tick tick) {
    const auto refuse = [&](const std::string& object, std::string reason) {
        return tl::make_unexpected(Refusal{object, std::move(reason), tick});
    };
    const auto indices = index_by_id(authored.objects);
    std::map<std::size_t, Object> pieces;
    for (const Move& move : moves) {
        const auto found = indices.find(move.object);
        if (found == indices.end()) return refuse(move.object, "is not in the level");
        apply_move(pieces.try_emplace(found->second, present.objects[found->second]).first->second, move);
    }

    Level next = present;
    std::vector<std::size_t> changed;
    for (auto& [index, piece] : pieces) {
        const Object& before = present.objects[index];
        if (const auto fault = rights_fault(authored.objects[index], before, piece))
            return refuse(piece.id, *fault);
        if (touches(before.position, piece.position) && same_angle(before.angle, piece.angle) &&
            before.on_board() == piece.on_board()) {
            continue;
        }
        next.objects.set(index, std::move(piece));
        changed.push_back(index);
    }
    if (changed.empty()) return next;
    const Level posed = posed_at(next, tick);
    const std::vector<Bounds> bounds = bounds_on_board(posed);
    for (const std::size_t index : changed) {
        stop_if_asked();
        if (const auto fault = place_fault(posed, bounds, index))
            return refuse(next.objects[index].id, *fault);
    }
    return next;
}

std::optional<std::string> placement_fault(const Level& level, std::size_t index) {
    return place_fault(level, bounds_on_board(level), index);
}

bool is_barred_in_any_order(const Level& level, std::size_t index,
                            const std::function<bool(std::size_t)>& can_be_moved) {
    const auto cannot_come_later = [&](std::size_t other) {
        const Object& object = level.objects[other];
        return !can_be_moved(other) || clash(object, outline_of(object), level.objects[index]);
    };
    return place_fault(level, bounds_on_board(level), index, cannot_come_later).has_value();
}

}  // namespace moonbeam
