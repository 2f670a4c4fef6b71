#pragma once

#include "core/bodies/body.hpp"
#include "core/collision/impact.hpp"
#include "core/collision/index/spatial_index.hpp"

namespace moonbeam {

/// A body against something that it cannot push. The normal points towards the body.
struct WallContact {
    Separation separation;
    Vec2 wall_velocity;
    std::optional<ObjectIndex> wall;  ///< Nothing for the level's edge.
};
struct WallImpact : Impact {
    Vec2 wall_velocity;
    std::optional<ObjectIndex> wall;
};

/// Everything solid that is not a body, and the level's edge, during one tick.
class Obstacles {
public:
    /// `now` and `next` are the level at the tick's start and end. True if anything is not as it was.
    bool update(const Level& now, const Level& next, bool for_polygons);
    bool is_surely_clear(const Bounds& area) const {
        return still_->pieces.empty() && moving_->pieces.empty() && level_.contains(area);
    }
    bool any_can_move() const { return !moving_->pieces.empty() || has_gates_; }

    /// The first thing that the body meets on `travel`, which lasts from the fraction `start` of the tick to
    /// its end.
    std::optional<WallImpact> first_impact(const Body& body, Vec2 travel, double start,
                                           bool& overlapping) const;
    /// Replaces `contacts` with what is within `margin`. An edge that is hidden behind another's face is left
    /// out, because it would catch a body that slides over the seam.
    void find_contacts(const Body& body, double margin, std::vector<WallContact>& contacts) const;
    /// Where a body may be that was pushed from `from` to its position: there, unless the push took it into
    /// or through a wall that stands still, along which it then slides instead.
    Vec2 confine(const Body& body, Vec2 from) const;

private:
    /// Polygons meet the chords of an arc, and circles the arc itself.
    struct Piece {
        std::array<Vec2, 2> ends;
        std::optional<Arc> arc;
        bool is_chord = false;
        std::array<Vec2, 2> shifts{};  ///< Of the ends, over the tick.
        std::size_t object = 0;

        Vec2 shift_near(Vec2 point) const {
            return lerp(shifts[0], shifts[1], nearest_fraction({ends[0], ends[1]}, point));
        }
        Separation separation_from(const Body& body, Vec2 place) const;
        std::optional<Impact> impact_of(const Body& body, Vec2 place, Vec2 travel, double skin) const;
        bool bars_push(const Body& body, Vec2 from) const;
    };
    struct Layer {
        std::vector<Piece> pieces;
        SpatialIndex index;
    };

    std::shared_ptr<const Layer> make_layer(const Level& now, const Level& next,
                                            std::vector<std::size_t> members) const;
    template <class Visit>
    void visit_near(const Body& body, const Bounds& area, const Visit& visit) const;
    std::vector<const Piece*> standing_pieces(const Body& body, const Bounds& area) const;
    Vec2 slide(const Body& body, Vec2 from, std::span<const Piece* const> pieces) const;

    Bounds level_;
    bool for_polygons_ = false;
    bool has_gates_ = false;
    std::vector<ObjectList::Shared> still_objects_;
    std::shared_ptr<const Layer> still_ = std::make_shared<const Layer>();
    std::shared_ptr<const Layer> moving_ = still_;
};

}  // namespace moonbeam
