#include <fmt/core.h>

#include "core/draw/pin_art.hpp"
#include "core/io/text.hpp"
#include "core/report/report_art.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"

namespace moonbeam::editor {
namespace {

void draw_note_words(Sketch& sketch, const PinnedNote& note) {
    constexpr std::size_t longest_label = 70;
    sketch.label(note.at - Vec2{0, sketch.points(44)}, printable(shortened(note.text, longest_label)),
                 theme::text);
}

}  // namespace

void draw_plays_on_canvas(Sketch& sketch, const LevelEditor& editor) {
    constexpr Tick time_to_read = 3 * ticks_per_second;
    const Tab& tab = *editor.tab();
    if (const KeptPlay* kept = tab.watched_play()) {
        for (const PinnedNote& note : kept->play.notes) {
            draw_pin(sketch, note.at);
            if (std::abs(tab.canvas.playhead.tick - note.tick) < time_to_read) draw_note_words(sketch, note);
        }
        return;
    }
    const LevelReport* level = report_in_view(editor);
    if (level == nullptr) return;
    if (editor.plays().shows_heat) draw_heat(sketch, *level);
    if (!level->routes.empty())
        draw_route(sketch, *level,
                   level->routes[std::min(editor.plays().chosen_route, level->routes.size() - 1)]);
    draw_note_pins(sketch, *level);
    for (const ReportedNote& each : level->notes) {
        if (tab.canvas.pointer &&
            distance(tab.canvas.pointer->at, each.note.at - Vec2{0, sketch.points(14)}) < sketch.points(16))
            draw_note_words(sketch, each.note);
    }
}

}  // namespace moonbeam::editor
