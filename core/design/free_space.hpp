#pragma once

#include "core/solve/solver.hpp"

namespace moonbeam {

/// A coarse map of where new rock may go. Everything outside the level counts as free.
class FreeSpace {
public:
    /// A wall whose own surroundings are free for it to grow into.
    using Host = std::optional<ObjectIndex>;

    explicit FreeSpace(const LevelHeader& level);

    void take(const Segment& line, double margin, Host owner = {});
    /// A closed outline is taken with its inside.
    void take(const Outline& outline, double margin, Host owner = {});

    bool is_free(Vec2 point, Host host = {}) const;
    bool is_free(const Outline& outline, Host host = {}) const;
    /// How far it is free from `ray`'s origin, up to `most`.
    double reach(const Ray& ray, double most, Host host = {}) const;
    /// The wall that is the only thing near the point.
    Host owner_at(Vec2 point) const;
    double cell() const { return cell_; }

private:
    static constexpr std::uint32_t nothing = ~0U;
    static constexpr std::uint32_t barred = nothing - 1;

    std::size_t index_of(Vec2 inside) const;
    std::uint32_t at(Vec2 point) const;
    void mark(Vec2 centre, Host owner);
    template <class Visit>
    void visit_inside(const Outline& polygon, const Visit& visit) const;

    Bounds level_;
    double cell_;
    std::size_t columns_;
    std::vector<std::uint32_t> cells_;
};

/// What stays free between two new solids, and between one and a house.
inline constexpr double gap_between_solids = 14;

/// What is left beside the level's objects and notes, all that its pieces sweep, and the light of each step
/// of `intended` throughout its leeway. Houses and lakes keep `shore` free about them.
FreeSpace space_left_by(const Puzzle& puzzle, const Level& level, const Win& intended, double shore);

}  // namespace moonbeam
