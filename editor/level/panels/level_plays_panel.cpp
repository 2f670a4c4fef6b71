#include <fmt/core.h>

#include "core/play/session/time_text.hpp"
#include "core/report/report_art.hpp"
#include "core/report/report_words.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"

// What the plays say about the level in view. It takes the inspector's place while nothing is selected.
namespace moonbeam::ui {
namespace {

void watch_later(LevelFrame& frame, const ReportedPlay& play, std::optional<Tick> paused_at = {}) {
    frame.later([play, paused_at](LevelEditor& edited) {
        watch_play(edited, play.kept, play.tester);
        edited.tab()->canvas.playhead.tick =
            std::min(paused_at.value_or(0), edited.tab()->canvas.timeline_end());
        edited.tab()->canvas.playhead.running = !paused_at;
    });
}

void draw_route_groups(LevelFrame& frame, const LevelReport& level) {
    if (level.routes.empty()) return;
    section("Wins by route");
    if (level.is_present) {
        wrapped_text(frame.editor.plays().is_busy() ? "Trying the wins again…" : still_winning_text(level),
                     theme::text_dim);
    } else {
        wrapped_text("Open the level or its pack to see which still win.", theme::text_dim);
    }
    for (std::size_t i = 0; i < level.routes.size(); ++i) {
        const RouteGroup& route = level.routes[i];
        const bool is_chosen = i == std::min(frame.editor.plays().chosen_route, level.routes.size() - 1);
        if (row(static_cast<int>(i), route_headline(level, route), is_chosen, color_of(level, route)))
            frame.later([i](LevelEditor& edited) { edited.plays().chosen_route = i; });
        if (!is_chosen) {
            tooltip(route.ruling.route);
            continue;
        }
        ImGui::Indent(px(10));
        for (const std::string& line : route.ruling.ways) wrapped_text(line);
        if (!route.ruling.reason.empty()) wrapped_text(route.ruling.reason, theme::text_dim);
        if (ImGui::Button("Watch one")) watch_later(frame, level.plays[route.example]);
        if (route.ruling.meant == Meant::no && route.still_winning > 0 && !frame.tab().shows_recording()) {
            ImGui::SameLine();
            action_button(frame, ActionId::repair, "Repair…");
            wrapped_text("The solver now tries this win first, after every edit.", theme::text_dim);
        }
        ImGui::Unindent(px(10));
    }
}

void draw_testers_notes(LevelFrame& frame, const LevelReport& level) {
    if (level.notes.empty()) return;
    section("Notes");
    for (std::size_t i = 0; i < level.notes.size(); ++i) {
        const auto& [note, play] = level.notes[i];
        ImGui::BeginGroup();
        if (row(static_cast<int>(i),
                fmt::format("{}. {}, at {}", i + 1, level.plays[play].tester, clock_text(note.tick)), false,
                theme::guide))
            watch_later(frame, level.plays[play], note.tick);
        tooltip("See this moment of the play");
        wrapped_text(note.text);
        ImGui::EndGroup();
        if (ImGui::IsItemHovered()) frame.marked_spot = note.at;
    }
}

void draw_play_list(LevelFrame& frame, const LevelReport& level) {
    if (level.plays.empty()) return;
    section("Plays");
    visible_rows(level.plays.size(), ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
        const ReportedPlay& play = level.plays[i];
        const std::string words = fmt::format("{}{} {}", play.still_wins == false ? "× " : "", play.tester,
                                              outcome_text(*play.kept));
        if (row(static_cast<int>(i), words, frame.tab().watched_play() == play.kept.get(),
                play.route ? color_of(level, level.routes[*play.route]) : theme::text))
            watch_later(frame, play);
        tooltip(fmt::format("Attempt {}: {}. Reading the level took {} before that.{} Click to watch it.",
                            play.attempt, outcome_text(*play.kept), clock_text(play.kept->play.waited),
                            play.still_wins == false ? " It does not win the level as it is now." : ""));
    });
}

}  // namespace

void draw_level_plays(LevelFrame& frame, const LevelReport& level) {
    heading(level.shown.title);
    // It is there also when it has nothing to do, so that the rows stay under the pointer.
    if (level.is_present && !level.plays.empty()) {
        ImGui::BeginDisabled(!frame.tab().shows_recording());
        if (ImGui::Button("Back to the level", {-FLT_MIN, 0}))
            frame.later([id = level.id](LevelEditor& edited) { show_reported_level(edited, id); });
        ImGui::EndDisabled();
    }
    for (const std::string& line : summary_of(level)) wrapped_text(line);
    for (const FileError& warning : level.warnings) wrapped_text(warning.message(), theme::warning);
    int part = 0;
    for (const auto draw_part : {draw_route_groups, draw_testers_notes, draw_play_list}) {
        ImGui::PushID(++part);
        draw_part(frame, level);
        ImGui::PopID();
    }
    if (level.plays.empty()) return;
    ImGui::Spacing();
    wrapped_text(frame.tab().shows_recording()
                     ? "This tab has the level as it was played. An edit here makes a copy."
                     : picture_legend,
                 theme::text_dim);
}

}  // namespace moonbeam::ui
