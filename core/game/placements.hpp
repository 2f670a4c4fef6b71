#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

enum class Clash : std::uint8_t { none, outside_the_level, in_zone, touches_light, light_touches, overlaps };

/// Whether `piece` may not cross `other` or lie inside it.
inline bool is_kept_out_of(const Object& piece, const Object& other) {
    return other.is<Zone>() || (other.is_solid() && (piece.is_solid() || piece.is<Light>()));
}

/// Why `piece` may not be left where it is because of `other`. Only the kinds of the two objects are read.
Clash clash_between(const Object& piece, const Outline& outline, const Object& other,
                    const Outline& other_outline);

/// Where a level's objects lie, for judging places for its pieces. An outline is worked out when it is first
/// needed and then kept, so asking again and again allocates nothing. One thread at a time may use it.
class Placements {
public:
    struct Fault {
        Clash clash = Clash::none;
        std::size_t other = 0;

        explicit operator bool() const { return clash != Clash::none; }
    };

    explicit Placements(const Level& level);

    /// `posed` is the object at `index` in another pose.
    void move(std::size_t index, const Object& posed);

    /// Why a player could not leave the object at `index` where it is.
    Fault fault_of(std::size_t index) {
        return first_fault(index, [](std::size_t /*other*/) { return true; });
    }
    /// Whether it could not come to lie there, in whichever order the pieces were moved. Only the piece that
    /// moves is judged, so a zone, say, may be moved onto a piece that could not enter it.
    template <class CanBeMoved>
    bool is_barred_in_any_order(std::size_t index, const CanBeMoved& can_be_moved) {
        const auto cannot_come_later = [&](std::size_t other) {
            return !can_be_moved(other) || clash_of(other, index) != Clash::none;
        };
        return static_cast<bool>(first_fault(index, cannot_come_later));
    }

private:
    template <class Counts>
    Fault first_fault(std::size_t index, const Counts& counts) {
        if (bounds_[index].empty()) return {};
        if (!level_.contains(bounds_[index])) return {Clash::outside_the_level};
        const Bounds reach = bounds_[index].grown(touch_distance);
        for (std::size_t other = 0; other < bounds_.size(); ++other) {
            if (!reach.overlaps(bounds_[other]) || other == index) continue;
            if (const Clash clash = clash_of(index, other); clash != Clash::none && counts(other))
                return {clash, other};
        }
        return {};
    }
    Clash clash_of(std::size_t piece, std::size_t other);
    const Outline& outline_at(std::size_t index);

    Bounds level_;
    ObjectList objects_;
    std::vector<Bounds> bounds_;  ///< Empty for what is off the board.
    std::unordered_map<std::size_t, Outline> outlines_;
};

}  // namespace moonbeam
