#pragma once

#include "core/report/play_pile.hpp"

namespace moonbeam {

/// Where players tried their pieces: a grid over the level that counts for how long a piece lay in each cell.
class HeatMap {
public:
    struct Spot {
        Vec2 centre;
        double heat = 0;  ///< The hottest has 1.
    };

    explicit HeatMap(Vec2 level_size);

    void add(const KeptPlay& kept);

    double cell() const { return cell_; }
    /// The cells with any heat, the hottest last.
    std::vector<Spot> spots() const;

private:
    void warm(Vec2 point, double ticks);

    double cell_;
    std::size_t columns_;
    std::size_t rows_;
    std::vector<double> ticks_;
};

}  // namespace moonbeam
