#include "editor/level/view/advice_picture.hpp"

#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam::editor {
namespace {

void draw_rail_range(Sketch& sketch, const Puzzle& puzzle, const Pose& pose, const Freedom& freedom,
                     Interval range, Rgba color) {
    constexpr int stretches = 16;
    const auto at = [&](int i) {
        return puzzle.with_value(freedom, pose, range.from + (range.to - range.from) * i / stretches)
            .position;
    };
    for (int i = 0; i < stretches; ++i) sketch.line(at(i), at(i + 1), color.faded(0.8), sketch.points(7));
}

void draw_leeway(Sketch& sketch, const Puzzle& puzzle, const Pose& pose, Leeway leeway) {
    const Rgba color = leeway.pixels < least_fair_pixels ? theme::error : theme::warm;
    const Freedom& freedom = leeway.freedom;
    std::vector<Interval> ranges = std::exchange(leeway.elsewhere, {});
    ranges.push_back(leeway.wins);
    if (freedom.way == Freedom::Way::rail) {
        for (const Interval range : ranges) draw_rail_range(sketch, puzzle, pose, freedom, range, color);
    }
    if (freedom.way != Freedom::Way::angle) return;
    const double radius = puzzle.pieces()[freedom.piece].reach +
                          sketch.points(puzzle.authored(freedom.piece).is<Light>() ? 50 : 24);
    for (const Interval range : ranges) {
        sketch.arc(pose.position, radius, range.from, range.to - range.from, color, sketch.points(7));
        for (const double end : {range.from, range.to})
            sketch.line(pose.position, pose.position + direction_of(end) * radius, color.faded(0.6),
                        sketch.points(1));
    }
    const double clear = radius + sketch.points(8);
    const Bounds visible = sketch.view().visible();
    const auto kept_in = [&](double wanted, double Vec2::*axis, double room) {
        return std::max(visible.min.*axis + sketch.points(room),
                        std::min(wanted, visible.max.*axis - sketch.points(room)));
    };
    const Vec2 place{
        kept_in(pose.position.x, &Vec2::x, 64),
        kept_in(pose.position.y + (pose.position.y < visible.centre().y ? -clear : clear), &Vec2::y, 10)};
    std::string words = leeway_text(leeway).substr(std::string_view("wins ").size());
    if (constexpr std::string_view from = "from "; words.starts_with(from)) words.erase(0, from.size());
    if (visible.contains(pose.position)) sketch.label(place, words, color);
}

void draw_shortcut(Sketch& sketch, const Advice& advice, std::size_t index, bool chosen) {
    const Shortcut& shortcut = advice.cards[index].win;
    for (const Leg& leg : shortcut.legs)
        sketch.dashed(leg.from, leg.to, theme::guide.faded(chosen ? 1 : 0.25),
                      sketch.points(chosen ? 2.2 : 1.2));
    if (!chosen) return;
    Sketch ghost = sketch.faded(0.55);
    for (const Move& move : shortcut.moves) {
        Object piece = *advice.puzzle->level().objects.find(move.object);
        apply_move(piece, move);
        draw_object(ghost, piece);
    }
}

}  // namespace

void draw_advice(Sketch& sketch, const Advice& advice, std::size_t chosen_card) {
    if (!advice.intended) return;
    if (!advice.intended_is_stored && !advice.has_open_choice()) {
        for (const Leg& leg : advice.intended->legs)
            sketch.dashed(leg.from, leg.to, theme::player, sketch.points(2));
    }
    for (std::size_t i = 0; i < advice.cards.size(); ++i) draw_shortcut(sketch, advice, i, i == chosen_card);
    // The leeways would hide the routes, and matter only once there is just one.
    if (!advice.cards.empty()) return;
    for (const WinMap& region : advice.regions) {
        for (const Bounds& run : region.winning) sketch.fill(run, theme::warm.faded(0.35));
    }
    for (const Leeway& leeway : advice.intended->leeways)
        draw_leeway(sketch, *advice.puzzle, advice.intended->arrangement.poses[leeway.freedom.piece], leeway);
}

}  // namespace moonbeam::editor
