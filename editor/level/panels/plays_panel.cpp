#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"
#include "core/report/report_words.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"

// The chart of the whole pack: one row for each level.
namespace moonbeam::ui {
namespace {

struct ChartScale {
    std::size_t testers = 1;
    Tick time = 1;
};

/// What is left of the present cell after `words`, for a chart.
Bounds cell_after(const std::string& words, float width, Rgba color = theme::text) {
    ImGui::TableNextColumn();
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const double right = corner.x + ImGui::GetContentRegionAvail().x;
    text(words, color);
    return {corner + Vec2{px(width), px(3)},
            {std::max(corner.x + px(width), right - px(4)), corner.y + ImGui::GetFontSize() - px(2)}};
}

double along(const Bounds& track, auto part, auto whole) {
    return track.min.x + track.size().x * static_cast<double>(part) / static_cast<double>(whole);
}

void draw_bar(const Bounds& track, std::size_t from, std::size_t to, std::size_t whole, Rgba color) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui({along(track, from, whole), track.min.y}),
                                              to_imgui({along(track, to, whole), track.max.y}),
                                              packed(color));
}

void draw_times(const Bounds& track, std::span<const Tick> times, Tick longest, Rgba color) {
    constexpr std::size_t most_dots = 100;
    for (std::size_t i = 0; i < times.size(); i += times.size() / most_dots + 1)
        ImGui::GetWindowDrawList()->AddCircleFilled(
            to_imgui({along(track, times[i], longest), track.centre().y}), px(3.5F),
            packed(color.faded(0.75)));
}

void draw_prediction(std::optional<int> rating) {
    const Bounds track = cell_after(rating ? "" : "–", 3, theme::text_dim);
    if (rating) draw_rating_dots({track.min.x, track.centre().y}, *rating);
}

std::string flags_of(const LevelReport& level) {
    std::string words = level.unintended_wins() == 0 ? ""
                        : level.has_open_shortcut()  ? fmt::format("{} not meant", level.unintended_wins())
                                                     : "closed";
    if (!level.notes.empty()) words += (words.empty() ? "" : ", ") + count_of(level.notes.size(), "note");
    return words;
}

void draw_level_row(LevelFrame& frame, const LevelReport& level, int number, const ChartScale& scale,
                    bool is_in_view) {
    const Turnout& turnout = level.turnout;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const ImVec2 place = ImGui::GetCursorScreenPos();
    if (row(number, "", is_in_view))
        frame.later([id = level.id](LevelEditor& edited) { show_reported_level(edited, id); });
    text_at(place, right, level.shown.title, level.plays.empty() ? theme::text_dim : theme::text);

    const Bounds testers =
        cell_after(fmt::format("{} of {}", turnout.won(), turnout.started()), scale.testers < 100 ? 56 : 80);
    draw_bar(testers, 0, turnout.won(), scale.testers, theme::player);
    draw_bar(testers, turnout.won(), turnout.started(), scale.testers, theme::error);
    draw_bar(cell_after(std::to_string(turnout.took_hints), 24), 0, turnout.took_hints, scale.testers,
             theme::warm);
    const std::optional<Tick> median = median_of(turnout.times_to_win);
    const Bounds times = cell_after(median ? clock_text(*median) : "–", 42);
    ImGui::GetWindowDrawList()->AddLine(to_imgui({times.min.x, times.centre().y}),
                                        to_imgui({times.max.x, times.centre().y}), packed(theme::border));
    draw_times(times, turnout.times_to_win, scale.time, theme::player);
    draw_times(times, turnout.times_to_give_up, scale.time, theme::error);
    draw_prediction(level.thinking ? std::optional(level.thinking->rating()) : std::nullopt);
    draw_prediction(level.precision ? std::optional(level.precision->rating()) : std::nullopt);
    cell_after(turnout.mean_rating() ? fmt::format("{:.1f}", *turnout.mean_rating()) : "–", 0);
    const std::string remarks = flags_of(level);
    cell_after(remarks, 0, level.has_open_shortcut() ? theme::error : theme::text_dim);
    if (!remarks.empty()) tooltip(remarks);
}

void draw_chart_head(const ChartScale& scale) {
    struct Heading {
        std::string title;
        float weight;
        std::string help;
    };
    const std::array<Heading, 8> headings{
        {{"Level", 19, "Click a level to see its plays on the canvas"},
         {"Won", 15, "Of the testers who started it, those who won are green and those who gave up are red"},
         {"Hints", 7, "The testers who took a hint before their first win"},
         {fmt::format("Time, to {}", clock_text(scale.time)), 16,
          "The median time to win, and a dot for each tester: green at their first win, red where they gave "
          "up"},
         {"Thinking", 9, std::string(prediction_caveat)},
         {"Precision", 9.5F,
          "Predicted: how fine an aim the stored solution needs, from 1 to 5. Pieces that snap need none"},
         {"Liked", 6, "The testers' mean rating, from 1 to 5"},
         {"Flags", 23, "Wins by a route that was not meant, and notes"}}};
    for (const Heading& each : headings)
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, each.weight);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow();
    for (const Heading& each : headings) {
        cell_after(each.title, 0, theme::text_dim);
        tooltip(each.help);
    }
}

void draw_plays_toolbar(LevelFrame& frame) {
    const editor::PlayReview& plays = frame.editor.plays();
    action_button(frame, ActionId::open_plays, "Open…");
    action_row(frame, std::array<RowButton, 4>{{{ActionId::save_report, "Save the report…"},
                                                {ActionId::heat_map, "Heat map"},
                                                {ActionId::own_plays, "Mine"},
                                                {ActionId::forget_plays, "Close"}}});
    ImGui::SameLine();
    text(plays.is_busy() ? "Working…" : headline_of(plays.report()), theme::text_dim);
    if (plays.skipped.empty()) return;
    ImGui::SameLine();
    if (ImGui::Button(fmt::format("{} skipped###skipped", plays.skipped.size()).c_str()))
        ImGui::OpenPopup("skipped files");
    if (!ImGui::BeginPopup("skipped files")) return;
    for (const FileError& error : plays.skipped) text(error.message(), theme::warning);
    ImGui::EndPopup();
}

}  // namespace

void draw_plays(LevelFrame& frame) {
    ImGui::NewLine();
    if (frame.editor.plays().empty()) {
        action_button(frame, ActionId::open_plays);
        return wrapped_text(
            "Drop your testers' playtest files or replays on this window, to see where they got stuck. Your "
            "own playtests show here too.",
            theme::text_dim);
    }
    draw_plays_toolbar(frame);
    const Report& report = frame.editor.plays().report();
    ChartScale scale{.time = std::max<Tick>(1, report.longest_time())};
    for (const auto& level : report.levels) scale.testers = std::max(scale.testers, level->turnout.started());
    if (const std::string hardest = hardest_level_text(report); !hardest.empty()) text(hardest);
    if (!ImGui::BeginTable("chart", 8, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    draw_chart_head(scale);
    const LevelReport* in_view = report_in_view(frame.editor);
    visible_rows(report.levels.size(), ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y, {},
                 [&](std::size_t i) {
                     draw_level_row(frame, *report.levels[i], static_cast<int>(i), scale,
                                    report.levels[i].get() == in_view);
                 });
    ImGui::EndTable();
}

}  // namespace moonbeam::ui
