#include <fmt/format.h>

#include "core/check/step_texts.hpp"
#include "core/draw/scene_art.hpp"
#include "core/game/steps.hpp"
#include "core/geometry/angle.hpp"
#include "core/io/text.hpp"
#include "core/solve/puzzle/way_texts.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/verdicts.hpp"
#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {
namespace {

using editor::Advice;

void draw_card(LevelFrame& frame, const Advice& advice, std::size_t index, float width) {
    const editor::RouteCard& card = advice.cards[index];
    const Vec2 size = card.posed.size;
    const float picture_height = std::clamp(width * static_cast<float>(size.y / size.x), px(50), width);
    const bool is_chosen = index == frame.editor.advisor().chosen_card;
    if (toggle_button("##card", is_chosen, {width, picture_height + px(22)}))
        frame.later([index](LevelEditor& edited) {
            edited.advisor().chosen_card = index;
            show_solution(edited, std::nullopt);
        });
    const Bounds area = last_item_area();
    ImGui::SetItemAllowOverlap();
    if (!ImGui::IsItemVisible()) return;
    picture(Bounds{area.min, {area.max.x, area.min.y + picture_height}}.grown(-px(2)), card.posed.bounds(),
            0.45, [&](Sketch& sketch) {
                draw_scene(sketch, card.posed, card.trace, {.most_legs = 500});
                for (std::size_t step = 0; step + 1 < card.win.steps.size(); ++step) {
                    for (const Leg& leg : card.win.steps[step].legs)
                        sketch.dashed(leg.from, leg.to, theme::guide, 1);
                }
            });
    const float button_width = px(42);
    const ImVec2 corner = to_imgui(area.max - Vec2{button_width, px(21)});
    text_at(to_imgui({area.min.x + px(4), area.max.y - px(19)}), corner.x,
            card.win.is_too_fine()      ? "too fine"
            : card.win.steps.size() > 1 ? count_of(card.win.steps.size(), "step")
                                        : count_of(card.win.pieces(), "piece"));
    ImGui::SetCursorScreenPos({corner.x, corner.y + px(2)});
    if (ImGui::SmallButton("Play")) frame.later([index](LevelEditor& edited) { watch_route(edited, index); });
    tooltip("Watch this win on the canvas");
}

void draw_play_button(LevelFrame& frame, const char* label, const std::vector<Move>& moves, Tick last_tick) {
    if (ImGui::Button(label, {-FLT_MIN, 0}))
        frame.later([moves, last_tick](LevelEditor& edited) { watch_moves(edited, moves, last_tick); });
    tooltip("Watch it on the canvas");
}

void draw_steps(const Puzzle& puzzle, const Win& win) {
    constexpr std::size_t most_shown = 24;
    if (win.steps.empty()) return;
    const Steps steps = steps_of(win.moves);
    for (std::size_t step = 0; step < std::min(steps.size(), most_shown); ++step) {
        const bool is_too_quick = win.steps[step].time.value_or(TimeLeeway{}).width() < least_fair_ticks;
        wrapped_text(step_text(puzzle, win, step), is_too_quick ? theme::error : theme::text);
        ImGui::Indent(px(10));
        for (const Move& move : steps[step].moves) wrapped_text(move_text(move), theme::text_dim);
        ImGui::Unindent(px(10));
    }
    if (steps.size() > most_shown)
        text(fmt::format("and {} more", steps.size() - most_shown), theme::text_dim);
}

void draw_possibility(LevelFrame& frame, const Possibility& asked, const std::string& words,
                      const char* label) {
    wrapped_text(words, asked.is_shown()                          ? theme::warning
                        : asked.answer == Possibility::Answer::no ? theme::text
                                                                  : theme::text_dim);
    if (asked.is_shown()) draw_play_button(frame, label, asked.moves, asked.done_at);
}

void draw_chosen(LevelFrame& frame, const Advice& advice, std::size_t chosen) {
    const editor::RouteCard& card = advice.cards[chosen];
    for (const std::string& way : way_texts(*advice.puzzle, card.win.route)) wrapped_text(way, theme::guide);
    draw_steps(*advice.puzzle, card.win);
    if (!card.remarks.empty()) wrapped_text(card.remarks);
    if (advice.intended_is_stored) return;
    if (ImGui::Button("This one is meant", {-FLT_MIN, 0}))
        frame.later([chosen](LevelEditor& edited) { mean_route(edited, chosen); });
    tooltip("Make this win the stored solution");
}

void draw_route_cards(LevelFrame& frame, const Advice& advice) {
    if (advice.cards.empty()) return;
    section(advice.has_open_choice() ? "Which route is meant?" : "Shortcuts");
    const std::size_t chosen = std::min(frame.editor.advisor().chosen_card, advice.cards.size() - 1);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (std::size_t i = 0; i < advice.cards.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        ImGui::BeginGroup();
        draw_card(frame, advice, i, width);
        ImGui::EndGroup();
        ImGui::PopID();
        // The words go right under the row of the chosen card.
        if (i == std::min(chosen | 1U, advice.cards.size() - 1)) draw_chosen(frame, advice, chosen);
    }
    if (!advice.has_open_choice())
        wrapped_text("If these wins are fair, state in the inspector what every win must do.",
                     theme::text_dim);
}

std::string capitalised(std::string words) {
    words.front() = static_cast<char>(std::toupper(words.front()));
    return words;
}

constexpr const char* stopped_early = "It was stopped before a verdict.";

void draw_verdict(LevelFrame& frame, const Advice& advice) {
    if (!advice.health) {
        return text(frame.editor.advisor().was_stopped() ? stopped_early : "Looking for shortcuts…",
                    theme::text_dim);
    }
    if (is_proving(frame.editor, frame.tab())) {
        heading("Proving…", theme::text_dim);
        return wrapped_text("No shortcut has been found so far, and the proof goes on.");
    }
    const Health& health = *advice.health;
    heading(capitalised(health.headline()), color_of(health));
    wrapped_text(health.explanation);
    if (stored_solution_loses(frame.tab().level(), advice))
        wrapped_text("The stored solution does not win.", theme::error);
    if (advice.goes_on && frame.editor.advisor().progress_for(frame.tab().edited()))
        wrapped_text("The search goes on.", theme::text_dim);
    if (health.verdict == ShortcutVerdict::unproved && !health.needs_no_move)
        wrapped_text(obstacle_advice(advice.obstacle.cause), theme::text_dim);
    if (advice.shortcuts.empty() && advice.fewest &&
        *advice.fewest < advice.puzzle->pieces_moved(advice.intended->arrangement))
        wrapped_text(fmt::format("That allows a win with only {}.", count_of(*advice.fewest, "piece")),
                     theme::warning);
    if (std::optional<std::string> fault = star_fault(advice))
        wrapped_text(capitalised(*fault) + ".", theme::warning);
    if (advice.skipped_step)
        draw_possibility(frame, *advice.skipped_step, skipped_step_text(*advice.skipped_step),
                         "Play the shorter win");
    if (advice.lock_out)
        draw_possibility(frame, *advice.lock_out, lock_out_text(*advice.lock_out), "Play the lock-out");
}

void draw_fewest(LevelFrame& frame, const Advice& advice, std::size_t fewest) {
    wrapped_text(fmt::format("No win moves fewer than {}.", count_of(fewest, "piece")));
    const std::optional<Vec2>& stars = frame.tab().level().star_pieces;
    // A limit that comes from a cheat would be out of reach once that is closed.
    if (!advice.shortcuts.empty() || (stars && stars->x == static_cast<double>(fewest))) return;
    if (ImGui::Button(fmt::format("Give three stars for {}###stars", count_of(fewest, "piece")).c_str(),
                      {-FLT_MIN, 0}))
        frame.later(editor::set_stars_to_fewest);
}

void draw_difficulty(const Advice& advice) {
    if (!advice.thinking && !advice.precision && advice.intended->steps.empty()) return;
    section("Difficulty: 5 is the hardest");
    if (advice.thinking) {
        wrapped_text(fmt::format("Thinking {} of 5: a model player {}.", advice.thinking->rating(),
                                 thinking_text(*advice.thinking)));
        wrapped_text(thinking_caveat, theme::text_dim);
    } else if (!advice.intended->steps.empty()) {
        wrapped_text("It has no thinking rating, since the model player does not plan in steps.",
                     theme::text_dim);
    }
    if (!advice.precision) return;
    wrapped_text(fmt::format("Precision {} of 5, where 5 takes the finest aim.", advice.precision->rating()));
    tooltip(fmt::format(
        "How unlikely the aim is by blind luck: about 1 in {:.2g}. What snaps into place does not count.",
        std::exp2(advice.precision->bits)));
}

// Only where there is something to repair, and a stored solution that says what to keep.
void draw_repair_button(LevelFrame& frame, const Advice& advice) {
    if (!advice.health || !advice.intended_is_stored || (advice.is_proved && advice.is_fair())) return;
    const char* label = !advice.shortcuts.empty() ? "Close the shortcuts…"
                        : advice.is_proved        ? "Widen it…"
                                                  : "Make it provable…";
    action_button(frame, ActionId::repair, label, {-FLT_MIN, 0});
}

void draw_intended(LevelFrame& frame, const Advice& advice) {
    section(advice.intended_is_stored ? "The stored solution" : "The solver's win");
    if (advice.intended->moves.empty()) return wrapped_text("It is won at the start, without a move.");
    wrapped_text("It moves " + win_text(*advice.puzzle, *advice.intended));
    draw_steps(*advice.puzzle, *advice.intended);
    if (!advice.too_quick().empty()) wrapped_text("That leaves a player too little time.", theme::error);
    if (!advice.intended->steps.empty())
        draw_play_button(frame, "Play the steps", advice.intended->moves, advice.intended->won_at);
    if (!advice.intended_is_stored) action_button(frame, ActionId::store_found, nullptr, {-FLT_MIN, 0});
    // Pieces that are put back count for no stars, so the number can be less than the pieces that it takes.
    if (advice.fewest == advice.intended->pieces() || (advice.fewest && advice.intended->steps.empty()))
        draw_fewest(frame, advice, *advice.fewest);
    if (!advice.idle_pieces.empty())
        wrapped_text(fmt::format("No win that was found needs {}.", fmt::join(advice.idle_pieces, ", ")),
                     theme::text_dim);
    draw_difficulty(advice);
}

void draw_leeways(const Advice& advice) {
    section("Leeway: how far each still wins");
    for (const Leeway& leeway : advice.intended->leeways)
        wrapped_text(leeway_name(*advice.puzzle, *advice.intended, leeway) +
                         leeway_text(leeway).substr(std::string_view("wins").size()),
                     leeway.pixels < least_fair_pixels ? theme::error : theme::text);
    if (!advice.too_tight().empty()) wrapped_text("That needs finer aim than a mouse gives.", theme::error);
}

void draw_freedom_choice(LevelFrame& frame, const Advice& advice, std::size_t axis) {
    const std::vector<Leeway>& leeways = advice.intended->leeways;
    const std::size_t chosen =
        std::min(frame.editor.advisor().map_choice.freedoms.at(axis), leeways.size() - 1);
    row_label(axis == 0 ? "Across" : "Down", {});
    const ImVec2 place = ImGui::GetCursorScreenPos();
    if (ImGui::BeginCombo(axis == 0 ? "##across" : "##down", "")) {
        for (std::size_t i = 0; i < leeways.size(); ++i) {
            if (!row(static_cast<int>(i), advice.puzzle->name_of(leeways[i].freedom), i == chosen)) continue;
            ImGui::CloseCurrentPopup();
            frame.later([axis, i](LevelEditor& edited) {
                auto& freedoms = edited.advisor().map_choice.freedoms;
                if (freedoms.at(1 - axis) == i) freedoms.at(1 - axis) = freedoms.at(axis);
                freedoms.at(axis) = i;
            });
        }
        ImGui::EndCombo();
    }
    text_at({place.x + px(8), place.y + px(4)},
            ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x - px(24),
            advice.puzzle->name_of(leeways[chosen].freedom));
}

void draw_win_map(LevelFrame& frame, const Advice& advice) {
    section("Where it wins");
    for (const auto& [label, shown] : {std::pair{"Near", 6.0}, {"Wide", 24.0}, {"All", 1e12}}) {
        ImGui::SameLine(0, px(shown == 6 ? 12 : 2));
        if (toggle_button(label, shown == frame.editor.advisor().map_choice.leeways_shown))
            frame.later([choice = shown](LevelEditor& edited) {
                edited.advisor().map_choice.leeways_shown = choice;
            });
    }
    draw_freedom_choice(frame, advice, 0);
    draw_freedom_choice(frame, advice, 1);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(150)});
    const Bounds area = last_item_area();
    const WinMap* map = frame.editor.advisor().map_for(frame.tab().edited());
    if (map == nullptr || map->area.size().x * map->area.size().y == 0) return;
    const Vec2 scale{area.size().x / map->area.size().x, area.size().y / map->area.size().y};
    const auto place = [&](Vec2 values) {
        return Vec2{(values.x - map->area.min.x) * scale.x, (values.y - map->area.min.y) * scale.y};
    };
    const auto value_text = [&](std::size_t axis, double value) {
        return map->freedoms.at(axis).way == Freedom::Way::angle ? fmt::format("{:.1f}°", wrap_degrees(value))
                                                                 : fmt::format("{:.0f}", value);
    };
    picture(area, {{}, area.size()}, 1, [&](Sketch& sketch) {
        sketch.fill(Bounds{{}, area.size()}, theme::sky_bottom);
        for (const Bounds& run : map->winning)
            sketch.fill(Bounds{place(run.min), place(run.max)}, theme::warm);
        sketch.ring(place(map->win), sketch.points(5), theme::accent, sketch.points(1.5));
    });
    const Vec2 pointer = from_imgui(ImGui::GetMousePos()) - area.min;
    if (ImGui::IsItemHovered())
        tooltip(value_text(0, map->area.min.x + pointer.x / scale.x) + ", " +
                value_text(1, map->area.min.y + pointer.y / scale.y));
    wrapped_text(fmt::format("{} to {} across, {} to {} down", value_text(0, map->area.min.x),
                             value_text(0, map->area.max.x), value_text(1, map->area.min.y),
                             value_text(1, map->area.max.y)),
                 theme::text_dim);
}

}  // namespace

Rgba color_of(const Health& health) {
    if (health.result != SolveResult::solved) return theme::error;
    if (health.verdict == ShortcutVerdict::shortcuts) return theme::guide;
    return health.is_sound() && health.verdict == ShortcutVerdict::proved ? theme::player : theme::warning;
}

void draw_solver(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    const Advice* advice = frame.editor.advisor().advice_for(tab.edited());
    ImGui::AlignTextToFramePadding();
    text("Solver", theme::accent);
    ImGui::SameLine(px(70));
    if (tab.canvas.replay() != nullptr) {
        if (ImGui::Button("Stop watching", {-FLT_MIN, 0}))
            frame.later_in_tab([](Tab& watched) { watched.canvas.stop_replay(); });
    } else if (const std::optional<double> progress = frame.editor.advisor().progress_for(tab.edited())) {
        ImGui::ProgressBar(static_cast<float>(*progress), {-px(56), 0}, "");
        ImGui::SameLine();
        if (ImGui::Button("Stop", {-FLT_MIN, 0}))
            frame.later([](LevelEditor& edited) { edited.advisor().stop(); });
    } else {
        action_button(frame, ActionId::search_longer, nullptr, {-FLT_MIN, 0});
    }
    if (const std::optional<std::string> failure = frame.editor.advisor().failure_for(tab.edited()))
        return wrapped_text(fmt::format("The search failed: {}.", *failure), theme::error);
    if (advice == nullptr) {
        const bool large = tab.level().objects.size() > editor::Advisor::most_objects_unasked;
        return wrapped_text(is_sandbox(tab.level())       ? "A level needs a light and a house to be won."
                            : tab.document().previewing() ? "It starts again after this edit."
                            : large                       ? "A level this large is searched only on request."
                            : frame.editor.advisor().was_stopped() ? stopped_early
                                                                   : "Searching…",
                            theme::text_dim);
    }
    draw_verdict(frame, *advice);
    if (!is_proving(frame.editor, tab)) draw_repair_button(frame, *advice);
    draw_route_cards(frame, *advice);
    draw_solutions(frame, *advice);
    if (!advice->intended || advice->has_open_choice()) return;
    draw_intended(frame, *advice);
    if (!advice->intended->leeways.empty()) draw_leeways(*advice);
    if (editor::has_win_map(*advice->intended)) draw_win_map(frame, *advice);
}

}  // namespace moonbeam::ui
