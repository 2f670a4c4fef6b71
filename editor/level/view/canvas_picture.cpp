#include <fmt/core.h>

#include "core/draw/debug_art.hpp"
#include "core/draw/detail_filter.hpp"
#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"
#include "core/game/steps.hpp"
#include "core/geometry/angle.hpp"
#include "core/io/text.hpp"
#include "core/report/report_art.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/level/tools/picking.hpp"
#include "editor/level/tools/snapping.hpp"
#include "editor/level/view/canvas_events.hpp"
#include "editor/level/view/step_words.hpp"

namespace moonbeam::editor {
namespace {

void draw_note_words(Sketch& sketch, const PinnedNote& note) {
    constexpr std::size_t longest_label = 70;
    sketch.label(note.at - Vec2{0, sketch.points(44)}, printable(shortened(note.text, longest_label)),
                 theme::text);
}

// The heat map, the chosen route and the notes; or the notes of the play that is being watched.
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

void draw_rail_range(Sketch& sketch, const Puzzle& puzzle, const Pose& pose, const Freedom& freedom,
                     Interval range, Rgba color) {
    constexpr int stretches = 16;
    const auto at = [&](int i) {
        return puzzle.with_value(freedom, pose, range.from + (range.to - range.from) * i / stretches)
            .position;
    };
    for (int i = 0; i < stretches; ++i) sketch.line(at(i), at(i + 1), color.faded(0.8), sketch.points(7));
}

void draw_leeway(Sketch& sketch, const Puzzle& puzzle, const Pose& pose, Leeway leeway, bool has_label) {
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
    if (has_label && visible.contains(pose.position)) sketch.label(place, words, color);
}

void draw_card_route(Sketch& sketch, const Puzzle& puzzle, const Win& win, Rgba color, bool chosen) {
    for (const Leg& leg : win.legs)
        sketch.dashed(leg.from, leg.to, color.faded(chosen ? 1 : 0.25), sketch.points(chosen ? 2.2 : 1.2));
    if (!chosen) return;
    Sketch ghost = sketch.faded(0.55);
    for (const Move& move : moves_of(with_whole_poses(puzzle.level(), steps_of(win.moves)))) {
        Object piece = *puzzle.level().objects.find(move.object);
        apply_move(piece, move);
        if (piece.on_board()) draw_object(ghost, piece);
    }
}

// Each piece's leeway, and the shortcuts as ghosts, with the chosen one's pieces.
void draw_advice(Sketch& sketch, const Advice& advice, std::size_t chosen_card) {
    if (!advice.intended) return;
    if (!advice.intended_is_stored && !advice.has_open_choice()) {
        for (const Leg& leg : advice.intended->legs)
            sketch.dashed(leg.from, leg.to, theme::player, sketch.points(2));
    }
    for (std::size_t i = 0; i < advice.cards.size(); ++i)
        draw_card_route(sketch, *advice.puzzle, advice.cards[i].win, theme::guide, i == chosen_card);
    // The leeways would hide the routes, and matter only once there is just one.
    if (!advice.cards.empty()) return;
    for (const WinMap& region : advice.regions) {
        for (const Bounds& run : region.winning) sketch.fill(run, theme::warm.faded(0.35));
    }
    const Win& win = *advice.intended;
    for (const Leeway& leeway : win.leeways) {
        // The words for several steps of one piece would lie on each other.
        const bool has_label = std::ranges::none_of(win.leeways, [&](const Leeway& other) {
            return other.freedom.piece == leeway.freedom.piece && other.step != leeway.step;
        });
        draw_leeway(sketch, *advice.puzzle, win.arrangement_of(leeway).poses[leeway.freedom.piece], leeway,
                    has_label);
    }
}

void draw_highlight(Sketch& sketch, const Object& object, double opacity) {
    if (object.looks_like<Light>()) {
        sketch.ring(object.position, moon_radius(sketch.view()) + sketch.points(3),
                    theme::accent.faded(opacity), sketch.points(2));
    } else if (object.looks_like<Note>()) {
        sketch.stroke(note_area(object), theme::accent.faded(opacity), sketch.points(1));
    } else if (sketch.shows(bounds_of(object).grown(sketch.points(4)))) {
        const Outline outline = outline_of(object);
        sketch.stroke(outline, theme::accent.faded(opacity * (outline.closed ? 1 : 0.35)),
                      sketch.points(outline.closed ? 2 : 8));
    }
}

void draw_selection(Sketch& sketch, const Tab& tab) {
    const LitLevel& shown = tab.canvas.shown();
    DetailFilter filter(sketch, tab.selected().size());
    for (const std::size_t index : tab.selected()) {
        if (!filter.take(shown.level.objects[index], theme::accent))
            draw_highlight(sketch, shown.level.objects[index], 1);
    }
    filter.finish();
    if (tab.selected().size() > 1) {
        sketch.stroke(bounds_of(shown.level, tab.selected()).grown(sketch.points(selection_frame_gap)),
                      theme::accent.faded(0.4), sketch.points(1));
    } else if (tab.selected().size() == 1 && !tab.gesture) {
        const auto reason =
            why_dark(shown.scene, shown.trace, static_cast<ObjectIndex>(tab.selected().front()));
        if (reason) draw_dark_reason(sketch, shown.scene, *reason);
    }
}

void draw_hover(Sketch& sketch, const LevelEditor& editor, const Tab& tab, const Pointer& pointer) {
    if (editor.brush.tool == Tool::select) {
        const Indices under = objects_at(tab.canvas.shown().level, pointer.at, tab.canvas.camera.view);
        if (!under.empty()) draw_highlight(sketch, tab.canvas.shown().level.objects[under.front()], 0.45);
        return;
    }
    if (editor.brush.paints_ground())
        return draw_ground_brush(sketch, tab.canvas, editor.shell.settings, editor.brush, pointer);
    const Snap snap = Snapper(tab.canvas, editor.shell.settings).point(pointer.at, pointer.keys);
    Sketch faint = sketch.faded(0.45);
    if (facts_of_tool(editor.brush.tool).places && !editor.brush.draws_points())
        draw_object(faint, stamp_at(tab.canvas, editor.brush, snap));
    if (const std::optional<Level> copy =
            editor.brush.tool == Tool::prefab ? prefab_in_hand(editor) : std::nullopt) {
        Sketch there = faint.inset({}, snap.point, 1);
        for (const Object& part : copy->objects) draw_object(there, part);
    }
    draw_snap(sketch, snap);
}

void draw_top_label(Sketch& sketch, std::string text) {
    sketch.label({sketch.view().centre.x, sketch.view().visible().min.y + sketch.points(14)}, std::move(text),
                 theme::warning);
}

void draw_open_copy(Sketch& sketch, const Tab& tab) {
    const std::optional<CopyRun> run =
        tab.edited().open_copy() ? find_copy(tab.level(), *tab.edited().open_copy()) : std::nullopt;
    if (!run) return;
    const Bounds frame =
        bounds_of(tab.canvas.shown().level, index_range(run->first, run->end)).grown(sketch.points(22));
    sketch.stroke(frame, theme::motion, sketch.points(2));
    draw_top_label(sketch,
                   fmt::format("Editing the prefab \"{}\": every copy follows. Esc ends this.",
                               printable(shortened(tab.level().objects[run->first].copy->prefab, 30))));
}

// Rings the pieces that the picked step moves, and says what the solved state is showing.
void draw_solved_moment(Sketch& sketch, const Canvas& canvas) {
    if (const std::optional<Tick> step = canvas.picked_step()) {
        for (const std::size_t index : pieces_of_step(canvas.level(), *step)) {
            const Object& piece = canvas.shown().level.objects[index];
            sketch.ring(piece.position, reach_of(piece, sketch.view()) + sketch.points(8),
                        theme::accent.faded(0.7), sketch.points(2));
        }
    }
    if (std::string caption = solved_caption(canvas); !caption.empty())
        sketch.label({sketch.view().centre.x, sketch.view().visible().max.y - sketch.points(12)},
                     std::move(caption), theme::accent);
}

void draw_empty_level_help(Sketch& sketch, const Level& level) {
    const Vec2 centre = level.size / 2;
    if (level.cell > 0) {
        sketch.text(centre - Vec2{0, sketch.points(30)}, "Drag to paint wall cells", theme::text,
                    sketch.points(22));
        sketch.text(centre, "Then drop a light (L), mirrors (M) and a house (H) into cells.", theme::text_dim,
                    sketch.points(16));
        return sketch.text(centre + Vec2{0, sketch.points(24)},
                           "Tick From tray on the mirrors, and press Make puzzle.", theme::text_dim,
                           sketch.points(16));
    }
    sketch.text(centre - Vec2{0, sketch.points(30)}, "Start with the Route tool (R)", theme::text,
                sketch.points(22));
    sketch.text(centre, "Click where the light starts, at each bend, and where it ends. Then press Enter.",
                theme::text_dim, sketch.points(16));
    sketch.text(centre + Vec2{0, sketch.points(24)},
                "Make puzzle scrambles the mirrors, and Playtest lets you try it.", theme::text_dim,
                sketch.points(16));
}

}  // namespace

void draw_canvas(DisplayList& list, const LevelEditor& editor, std::optional<Vec2> marked_spot) {
    const Tab& tab = *editor.tab();
    const Settings& settings = editor.shell.settings;
    list.clear();
    Sketch sketch = Sketch(list, tab.canvas.camera.view)
                        .with(editor.pictures())
                        .with(pack_theme(editor))
                        .with(tab.level().theme);
    if (tab.playtest) {
        const PlaySession& session = tab.playtest->session();
        session.draw(sketch);
        if (session.game().won_at() || session.game().out_of_time()) {
            draw_top_label(sketch, session.game().won_at() ? "Solved" : "Out of time");
        } else if (tab.playtest->is_slowed()) {
            draw_top_label(sketch, "Too heavy for real time, so the clock runs slowly");
        }
        return;
    }

    const LitLevel& shown = tab.canvas.shown();
    const Advice* advice = settings.show_solver && tab.canvas.replay() == nullptr
                               ? editor.advisor().advice_for(tab.edited())
                               : nullptr;
    const RouteCard* solution = advice != nullptr ? editor.advisor().solution_for(tab.edited()) : nullptr;
    // The tray's pieces and the stored solution's ghosts would mix with the pieces of a solution on show.
    draw_scene(sketch, shown.level, shown.trace,
               {.charges = shown.charges,
                .grid = settings.show_grid ? settings.grid_size : 0,
                .editing = true,
                .marks_scenery = settings.mark_scenery,
                .hides_tray = solution != nullptr});
    constexpr std::size_t most_paths_drawn = 1000;
    const std::size_t moving = shown.arranged.objects.census().moving;
    for (std::size_t i = 0; moving > 0 && i < shown.arranged.objects.size(); ++i) {
        const Object& object = shown.arranged.objects[i];
        if (object.motion.any() && !object.hidden &&
            (moving <= most_paths_drawn ||
             (tab.selected().size() <= most_paths_drawn && tab.edited().is_selected(i))))
            draw_motion(sketch, object);
    }

    if (const LiveLight* other = tab.canvas.derived().other(); other != nullptr && solution == nullptr)
        draw_ghosts(sketch, shown.level, other->lit().level, other->lit().trace);
    // While it runs, a heavy timeline is always a little behind, and that is no news.
    if (const std::optional<double> seeking = tab.canvas.derived().shown().seeking();
        seeking && !tab.canvas.playhead.running && !(tab.edited().show_solved && tab.gesture)) {
        // The picture is not yet that of the time on the slider.
        sketch.fill(tab.canvas.camera.view.visible(), theme::surround.faded(0.55));
        draw_top_label(sketch,
                       fmt::format("Running to tick {}… {:.0f}%", tab.canvas.playhead.tick, 100 * *seeking));
    } else if (shown.trace.cut_short) {
        draw_top_label(sketch, "Showing part of the light. The rest follows when the level is still.");
    } else if (shown.trace.legs.size() > SceneStyle{}.most_legs) {
        draw_top_label(sketch, fmt::format("Showing a sample of {} legs", shown.trace.legs.size()));
    }
    if (shown.level.objects.empty() && !tab.gesture) draw_empty_level_help(sketch, shown.level);
    if (solution != nullptr) {
        draw_card_route(sketch, *advice->puzzle, solution->win, theme::player, true);
    } else if (advice != nullptr) {
        draw_advice(sketch, *advice, editor.advisor().chosen_card);
    }
    draw_plays_on_canvas(sketch, editor);
    draw_overlays(sketch, shown.scene, shown.trace,
                  {settings.show_normals, settings.show_angles, settings.show_surfaces, settings.show_cells});
    const Timeline* timeline = tab.canvas.derived().shown().timeline();
    if (editor.bottom_panel == BottomPanel::bodies && shown.has_bodies && timeline != nullptr)
        draw_body_overlays(sketch, timeline->game().bodies(),
                           {settings.show_contacts, settings.show_velocities, settings.show_bounds,
                            settings.show_pair_cells});
    if (const Leg* leg = editor.focused_leg()) draw_leg_focus(sketch, *leg, candidates_of(shown.scene, *leg));
    if (settings.show_hit_labels) draw_hit_labels(sketch, shown.trace);
    draw_open_copy(sketch, tab);
    draw_solved_moment(sketch, tab.canvas);
    draw_selection(sketch, tab);
    if (marked_spot) sketch.ring(*marked_spot, sketch.points(14), theme::warning, sketch.points(2));
    if (tab.gesture) {
        if (const std::optional<Segment> line = tab.gesture->measured()) {
            sketch.dashed(line->a, line->b, theme::warm.faded(0.35), sketch.points(1));
            draw_measure(sketch, *line);
        }
        return tab.gesture->draw(sketch);
    }

    const std::optional<Handle> hovered =
        tab.canvas.pointer ? handle_under(tab, editor.brush, *tab.canvas.pointer) : std::nullopt;
    draw_handles(sketch, tab.canvas, hovered);
    if (tab.canvas.pointer && !hovered) draw_hover(sketch, editor, tab, *tab.canvas.pointer);
}

}  // namespace moonbeam::editor
