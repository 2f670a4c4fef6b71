#include "core/report/heat_map.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

constexpr double cells_along_the_long_side = 96;
// A piece that is left for longer is no longer being tried.
constexpr Tick longest_stay = ticks_per_second;

// In the piece's own frame. One that only turns leaves a fan, since its centre alone would say nothing.
std::vector<Vec2> points_on(Object piece, double cell) {
    constexpr int steps_from_the_centre = 4;
    constexpr double cells_along_a_lights_aim = 8;
    std::vector<Vec2> points{{}};
    if (piece.player.can_move()) return points;
    piece.position = {};
    piece.angle = 0;
    const Bounds bounds =
        piece.is<Light>() ? Bounds{{}, {cell * cells_along_a_lights_aim, 0}} : bounds_of(piece);
    if (bounds.empty()) return points;
    const Vec2 axis = bounds.size().x >= bounds.size().y ? Vec2{1, 0} : Vec2{0, 1};
    points.clear();
    for (int step = 1; step <= steps_from_the_centre; ++step) {
        for (const Vec2 end : {bounds.min, bounds.max}) {
            if (dot(end, axis) != 0) points.push_back(axis * (dot(end, axis) * step / steps_from_the_centre));
        }
    }
    return points;
}

}  // namespace

HeatMap::HeatMap(Vec2 level_size)
    : cell_(std::max(level_size.x, level_size.y) / cells_along_the_long_side),
      columns_(static_cast<std::size_t>(level_size.x / cell_) + 1),
      rows_(static_cast<std::size_t>(level_size.y / cell_) + 1),
      ticks_(columns_ * rows_) {}

void HeatMap::warm(Vec2 point, double ticks) {
    const Vec2 place = point / cell_;
    if (place.x >= 0 && place.y >= 0 && place.x < static_cast<double>(columns_) &&
        place.y < static_cast<double>(rows_))
        ticks_[static_cast<std::size_t>(place.y) * columns_ + static_cast<std::size_t>(place.x)] += ticks;
}

void HeatMap::add(const KeptPlay& kept) {
    struct Stay {
        std::vector<Vec2> points;
        Vec2 position;
        double angle = 0;
        bool on_board = false;
        std::optional<Tick> since;
    };
    std::vector<Stay> stays;
    stays.reserve(kept.moves.pieces().size());
    for (const std::string& id : kept.moves.pieces()) {
        const Object* piece = kept.play.edition->level.objects.find(id);
        stays.push_back(piece == nullptr ? Stay{}
                                         : Stay{points_on(*piece, cell_), piece->position, piece->angle,
                                                piece->on_board()});
    }
    const auto end = [&](const Stay& stay, Tick now) {
        if (!stay.since || !stay.on_board) return;
        const Vec2 along = direction_of(stay.angle);
        const auto ticks = static_cast<double>(std::clamp<Tick>(now - *stay.since, 1, longest_stay));
        for (const Vec2 point : stay.points)
            warm(stay.position + along * point.x + Vec2{-along.y, along.x} * point.y, ticks);
    };
    for (const PackedMoves::Step& step : kept.moves.steps()) {
        Stay& stay = stays[step.piece];
        end(stay, step.tick);
        if (step.has_position) stay.position = step.position;
        if (step.has_angle) stay.angle = step.angle;
        stay.on_board = step.tray ? !*step.tray : stay.on_board || step.has_position;
        stay.since = step.tick;
    }
    for (const Stay& stay : stays) end(stay, kept.play.ticks);
}

std::vector<HeatMap::Spot> HeatMap::spots() const {
    const double most = std::ranges::max(ticks_);
    std::vector<Spot> spots;
    for (std::size_t row = 0; row < rows_; ++row) {
        for (std::size_t column = 0; column < columns_; ++column) {
            const double ticks = ticks_[row * columns_ + column];
            if (ticks > 0)
                spots.push_back(
                    {Vec2{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * cell_,
                     ticks / most});
        }
    }
    std::ranges::stable_sort(spots, {}, &Spot::heat);
    return spots;
}

}  // namespace moonbeam
