#include <fmt/core.h>

#include "core/light/cast.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

constexpr ImGuiTableFlags table_flags =
    ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp;

float table_row_height() {
    return ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
}

void set_up_columns(std::initializer_list<std::pair<const char*, float>> columns) {
    for (const auto& [title, weight] : columns) ImGui::TableSetupColumn(title, 0, weight);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::text_dim));
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();
}

void cell(std::string_view words, Rgba color = theme::text) {
    ImGui::TableNextColumn();
    text(words, color);
}

void draw_hit(LevelFrame& frame, const editor::LitLevel& shown, std::size_t index) {
    const Leg& leg = shown.trace.legs[index];
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (row(static_cast<int>(index), std::to_string(index + 1), frame.tab().canvas.focused_leg == index,
            theme::of(leg.color))) {
        frame.later_in_tab([index, point = leg.to](Tab& tab) {
            tab.canvas.focused_leg = index;
            tab.canvas.reveal(point);
        });
    }
    if (ImGui::IsItemHovered()) {
        frame.marked_spot = leg.to;
        tooltip(fmt::format("({}, {}) to ({}, {})", leg.from.x, leg.from.y, leg.to.x, leg.to.y));
    }
    cell(leg.object ? shown.level.objects[*leg.object].id : "–");
    cell(fmt::format("{:.2f}, {:.2f}", leg.to.x, leg.to.y));
    cell(fmt::format("{:.2f}", distance(leg.from, leg.to)));
    cell(fmt::format("{:.2f}°", leg.heading_in()));
    cell(leg.onward ? fmt::format("{:.2f}°", heading_of(*leg.onward)) : "–");
    cell(name_of(leg.event), is_odd(leg.event) ? theme::warning : theme::text);
}

void draw_candidates(LevelFrame& frame, const editor::LitLevel& shown, const Leg& leg) {
    if (!ImGui::BeginTable("candidates", 2, table_flags)) return;
    set_up_columns({{"Tested", 1}, {"Outcome", 2}});
    const std::vector<Candidate> candidates = candidates_of(shown.scene, leg);
    visible_rows(candidates.size(), table_row_height(), {}, [&](std::size_t i) {
        const Candidate& candidate = candidates[i];
        const Segment& segment = candidate.surface.segment;
        ImGui::TableNextRow();
        cell(shown.level.objects[candidate.surface.object].id);
        if (ImGui::IsItemHovered())
            frame.marked_spot = candidate.point.value_or(lerp(segment.a, segment.b, 0.5));
        tooltip(fmt::format("({}, {}) to ({}, {})", segment.a.x, segment.a.y, segment.b.x, segment.b.y));
        cell(describe(candidate.verdict),
             candidate.verdict == Verdict::hit ? theme::player : theme::text_dim);
    });
    ImGui::EndTable();
}

void draw_light(LevelFrame& frame, std::optional<std::size_t>& leg_seen) {
    using enum ActionId;
    action_row(frame, std::array<RowButton, 7>{{{previous_hit, "«", 10},
                                                {next_hit, "»"},
                                                {normals, nullptr, 8},
                                                {angles},
                                                {surfaces},
                                                {cells, "Cells"},
                                                {copy_scene, nullptr, 8}}});

    const editor::LitLevel& shown = frame.tab().canvas.shown();
    const Leg* focused = frame.editor.focused_leg();
    const bool follow =
        std::exchange(leg_seen, frame.tab().canvas.focused_leg) != frame.tab().canvas.focused_leg;
    if (ImGui::BeginTable("hits", 7, table_flags,
                          {focused != nullptr ? ImGui::GetContentRegionAvail().x * 0.66F : 0, 0})) {
        set_up_columns({{"#", 0.4},
                        {"Object", 1},
                        {"Point", 1.8},
                        {"Distance", 1},
                        {"In", 0.9},
                        {"Out", 0.9},
                        {"Event", 0.8}});
        visible_rows(shown.trace.legs.size(), table_row_height(), follow ? leg_seen : std::nullopt,
                     [&](std::size_t i) { draw_hit(frame, shown, i); });
        ImGui::EndTable();
    }
    if (focused == nullptr) return;
    ImGui::SameLine(0, px(12));
    draw_candidates(frame, shown, *focused);
}

}  // namespace

Panel make_light_panel() {
    return
        [leg_seen = std::optional<std::size_t>()](LevelFrame& frame) mutable { draw_light(frame, leg_seen); };
}

}  // namespace moonbeam::ui
