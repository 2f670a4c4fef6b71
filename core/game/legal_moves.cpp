#include "core/game/legal_moves.hpp"

#include <fmt/core.h>

#include <map>

#include "core/game/freedom.hpp"
#include "core/game/placements.hpp"
#include "core/level/pose.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::optional<std::string> rights_fault(const Object& authored, const Object& before, const Object& after) {
    if (!after.on_board() && !authored.player.tray) return "does not belong in the tray";
    // The smallest shift is judged too, or many of them would add up. Only a body's place is never exact.
    const bool stays = authored.body() != nullptr ? touches(before.position, after.position)
                                                  : before.position == after.position;
    const bool placed = after.on_board() && (!before.on_board() || !stays);
    if (auto fault = placed ? position_fault(authored, after.position) : std::nullopt) return fault;
    return before.angle == after.angle ? std::nullopt : angle_fault(authored, after.angle);
}

std::optional<std::string> fault_text(const Level& level, const Placements::Fault& fault) {
    const std::string& other = level.objects[fault.other].id;
    switch (fault.clash) {
        case Clash::outside_the_level: return "would be outside the level";
        case Clash::in_zone: return fmt::format("would be in the no-build zone \"{}\"", other);
        case Clash::touches_light: return fmt::format("would touch the light \"{}\"", other);
        case Clash::light_touches: return fmt::format("would touch \"{}\"", other);
        case Clash::overlaps: return fmt::format("would overlap \"{}\"", other);
        case Clash::none: break;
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
        if (authored.objects[found->second].scenery) return refuse(move.object, "is scenery");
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
    Placements placements(posed);
    for (const std::size_t index : changed) {
        stop_if_asked();
        if (const auto fault = fault_text(posed, placements.fault_of(index)))
            return refuse(next.objects[index].id, *fault);
    }
    return next;
}

std::optional<std::string> placement_fault(const Level& level, std::size_t index) {
    return fault_text(level, Placements(level).fault_of(index));
}

}  // namespace moonbeam
