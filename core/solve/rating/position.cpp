#include "core/solve/rating/position.hpp"

#include "core/game/freedom.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {

std::vector<std::size_t> pieces_in_hand(const Puzzle& puzzle, const Position& position) {
    std::vector<std::size_t> pieces;
    std::set<std::size_t> tray_sorts;
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        if (!position.is_settled[piece] && (puzzle.authored(piece).on_board() ||
                                            tray_sorts.insert(puzzle.pieces()[piece].first_twin).second))
            pieces.push_back(piece);
    }
    return pieces;
}

std::set<Vec2> places_along(const Puzzle& puzzle, std::size_t piece, std::span<const Segment> lines) {
    constexpr int places_on_a_rail = 96;
    constexpr double most_places_on_a_line = 64;
    const Object& object = puzzle.authored(piece);
    if (stays_in_place(puzzle, piece)) return {object.position};
    std::set<Vec2> places;
    if (const Freedom& last = puzzle.freedoms_of(piece).back(); last.way == Freedom::Way::rail) {
        for (int i = 0; i <= places_on_a_rail; ++i)
            places.insert(puzzle.with_value(last, {}, last.span.to * i / places_on_a_rail).position);
        return places;
    }
    const double spacing = object.player.grid > 0 ? object.player.grid / 2 : grain_of(puzzle);
    for (const Segment& line : lines) {
        const int count = static_cast<int>(std::min(most_places_on_a_line, length(line) / spacing)) + 1;
        for (int i = 0; i < count; ++i)
            places.insert(nearest_legal_position(object, lerp(line.a, line.b, (i + 0.5) / count)));
    }
    return places;
}

std::vector<double> angles_to_try(const Puzzle& puzzle, std::size_t piece) {
    const Object& object = puzzle.authored(piece);
    const int count = stays_in_place(puzzle, piece) ? 720 : 24;
    std::vector<double> angles =
        legal_angles(object, static_cast<std::size_t>(count)).value_or(std::vector<double>{});
    for (int i = 0, wanted = angles.empty() ? count : 0; i < wanted; ++i)
        angles.push_back(nearest_legal_angle(object, 360.0 * i / count));
    const bool is_symmetric = has_two_fronts(object);
    const auto order = [&](double angle) { return is_symmetric ? std::fmod(tidy(angle), 180) : angle; };
    std::ranges::stable_sort(angles, {}, order);
    angles.erase(std::ranges::unique(angles, {}, order).begin(), angles.end());
    return angles;
}

bool has_two_fronts(const Object& piece) {
    const auto* mirror = piece.as<Mirror>();
    return can_be_aimed(piece) && (mirror == nullptr || mirror->two_sided);
}

}  // namespace moonbeam
