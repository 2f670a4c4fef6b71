#include "editor/derived/advice_picture.hpp"

#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam::editor {
namespace {

void draw_leeway(Sketch& sketch, const Puzzle& puzzle, const Pose& pose, const Leeway& leeway) {
    const Rgba color = leeway.pixels < least_fair_pixels ? theme::error : theme::warm;
    const Freedom& freedom = leeway.freedom;
    if (freedom.way == Freedom::Way::rail) {
        constexpr int stretches = 16;
        const auto at = [&](int i) {
            return puzzle
                .with_value(freedom, pose,
                            leeway.wins.from + (leeway.wins.to - leeway.wins.from) * i / stretches)
                .position;
        };
        for (int i = 0; i < stretches; ++i) sketch.line(at(i), at(i + 1), color.faded(0.8), sketch.points(7));
    }
    if (freedom.way != Freedom::Way::angle) return;
    const double radius = puzzle.pieces()[freedom.piece].reach +
                          sketch.points(puzzle.authored(freedom.piece).is<Light>() ? 50 : 24);
    sketch.arc(pose.position, radius, leeway.wins.from, leeway.wins.to - leeway.wins.from, color,
               sketch.points(7));
    for (const double end : {leeway.wins.from, leeway.wins.to})
        sketch.line(pose.position, pose.position + direction_of(end) * radius, color.faded(0.6),
                    sketch.points(1));
    const double clear = radius + sketch.points(8);
    const Bounds visible = sketch.view().visible();
    const auto kept_in = [&](double wanted, double Vec2::*axis, double room) {
        return std::max(visible.min.*axis + sketch.points(room),
                        std::min(wanted, visible.max.*axis - sketch.points(room)));
    };
    const Vec2 place{
        kept_in(pose.position.x, &Vec2::x, 96),
        kept_in(pose.position.y + (pose.position.y < visible.centre().y ? -clear : clear), &Vec2::y, 10)};
    if (visible.contains(pose.position)) sketch.label(place, leeway_text(leeway), color);
}

void draw_shortcut(Sketch& sketch, const Advice& advice, std::size_t index, bool chosen) {
    const Shortcut& shortcut = advice.shortcuts[index];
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
    if (index >= advice.walls.size() || !advice.walls[index]) return;
    sketch.stroke(outline_of(*advice.walls[index]), theme::error.faded(0.7), sketch.points(5));
}

}  // namespace

void draw_advice(Sketch& sketch, const Advice& advice, std::size_t chosen_shortcut) {
    if (!advice.intended) return;
    if (!advice.intended_is_stored) {
        for (const Leg& leg : advice.intended->legs)
            sketch.dashed(leg.from, leg.to, theme::player, sketch.points(2));
    }
    for (const WinMap& region : advice.regions) {
        for (const Bounds& run : region.winning) sketch.fill(run, theme::warm.faded(0.35));
    }
    for (std::size_t i = 0; i < advice.shortcuts.size(); ++i)
        draw_shortcut(sketch, advice, i, i == chosen_shortcut);
    for (const Leeway& leeway : advice.intended->leeways)
        draw_leeway(sketch, *advice.puzzle, advice.intended->arrangement.poses[leeway.freedom.piece], leeway);
}

}  // namespace moonbeam::editor
