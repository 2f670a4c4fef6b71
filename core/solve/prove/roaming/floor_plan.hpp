#pragma once

#include "core/solve/prove/roaming/sheaf.hpp"

namespace moonbeam {

/// A level cut into convex cells along its fixed straight surfaces. Light is followed from cell to cell, so
/// it stays on its own side of a wall even if it starts against it, which no bound on its place could tell.
class FloorPlan {
public:
    /// A surface that may decide what becomes of light on a stretch of a face.
    struct Contact {
        std::size_t surface = 0;
        Segment stretch;
    };
    /// A stretch of a cell's border that is the same all along. They run clockwise.
    struct Face {
        Segment edge;
        Vec2 course;  ///< The direction of its line, either way, which a very short edge cannot give.
        std::optional<std::size_t> beyond;  ///< The next cell. None at the level's edge.
        bool stops_light = false;
        bool stops_pieces = false;
        std::vector<Contact> contacts;
        std::vector<Vec2> tips;  ///< Where what stops pieces ends, so that one may touch it and go on.
    };
    struct Cell {
        /// Holds the places for which `dot(place, inwards) >= least`.
        struct Side {
            Vec2 inwards;
            double least = 0;
        };

        Bounds bounds;
        Region region;
        std::vector<Side> sides;
        std::vector<Face> faces;
    };
    struct Patch {
        std::size_t cell = 0;
        Region region;
    };

    /// `surfaces` are straight, and `borders` stop only pieces. Nothing if two surfaces that let light
    /// through lie on each other without being quite in one line, or if it takes too many cells.
    static std::optional<FloorPlan> of(const Bounds& level, std::span<const Surface> surfaces,
                                       std::span<const Segment> borders);

    const std::vector<Cell>& cells() const { return cells_; }
    /// Appends the part of `region` in each cell that it touches.
    void cut_up(const Region& region, std::vector<Patch>& patches) const;
    /// By cell: the places from which a straight line leads to one of `patches`. None if that takes too long
    /// to tell.
    std::vector<Region> places_that_see(std::span<const Patch> patches) const;

private:
    explicit FloorPlan(std::vector<Cell> cells) : cells_(std::move(cells)) {}

    std::vector<Cell> cells_;
};

/// Keeps one patch for each cell.
void add_to_patches(std::vector<FloorPlan::Patch>& patches, std::size_t cell, const Region& region);

}  // namespace moonbeam
