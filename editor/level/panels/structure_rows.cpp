#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/level/layers.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/panels/inspector_parts.hpp"

namespace moonbeam::ui {
namespace {

using editor::Done;

// The level may have changed since the row was drawn, so the copy is looked up again.
void edit_copy(Tab& tab, const std::string& label, const std::string& id,
               const std::function<Done(Level&, CopyRun)>& change) {
    const bool done = tab.try_edit(label, [&](Level& level) {
        const std::optional<CopyRun> run = editor::find_copy(level, id);
        return run ? change(level, *run) : Done{};
    });
    if (done && tab.selected().empty()) tab.edited().close_copy();
}

template <class Value>
void draw_placement_row(LevelFrame& frame, const Copy& copy, const Field<Placement, Value>& field) {
    const auto apply = [field, id = copy.id, number = frame.tab().number()](
                           Shell& edited, const typename Property<Value>::Edit& edit) {
        Tab* tab = find_tab(edited, number);
        if (tab == nullptr) return;
        edit_copy(*tab, "Set " + lower_case(field.label), id, [&](Level& level, CopyRun run) {
            Copy moved = *level.objects[run.first].copy;
            edit(moved.placement.*field.member);
            const Stamp stamp(*find_prefab(level.prefabs, moved.prefab));
            editor::edit_both_states(level,
                                     [&](Level& state) { move_copy(state.objects, run, stamp, moved); });
            return Done{};
        });
    };
    property_row(frame, Property<Value>{
                            field.label, field.help, field.range, copy.placement.*field.member, {}, apply});
}

void draw_name_rows(LevelFrame& frame, const Copy& copy) {
    text_row(frame, "Id", "Its parts' ids start with this", copy.id,
             [from = copy.id](Tab& tab, const std::string& to) {
                 edit_copy(tab, "Rename", from,
                           [&](Level& level, CopyRun run) { return editor::rename_copy(level, run, to); });
                 if (const auto run = editor::find_copy(tab.level(), to); run && tab.selected().empty())
                     tab.edited().select(editor::index_range(run->first, run->end));
             });
    text_row(frame, "Prefab", "Renames the prefab, for all of its copies", copy.prefab,
             [from = copy.prefab](Tab& tab, const std::string& to) {
                 tab.try_edit("Rename prefab", [&](Level& level) {
                     return find_prefab(level.prefabs, from) != nullptr
                                ? editor::rename_prefab(level, from, to)
                                : Done{};
                 });
             });
}

void draw_override_row(LevelFrame& frame, const std::string& copy, const editor::Override& which) {
    const std::string words =
        which.field.empty() ? which.part + " is removed" : which.part + ": " + which.field;
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) {
        frame.later_in_tab([copy, which](Tab& tab) {
            edit_copy(tab, "Reset an override", copy, [&](Level& level, CopyRun run) {
                editor::reset_override(level, run, which);
                return Done{};
            });
        });
    }
    tooltip(words + ". Click to have just this as the prefab has it");
    ImGui::SameLine();
    text(words, theme::warm);
}

// False if the copy has none.
bool draw_overrides(LevelFrame& frame, CopyRun run) {
    constexpr std::size_t most_parts = 200;  // They are compared in every frame.
    constexpr float most_rows_in_sight = 6.5;
    const Level& level = frame.tab().level();
    const Copy& copy = *level.objects[run.first].copy;
    if (find_prefab(level.prefabs, copy.prefab)->objects.size() > most_parts) {
        wrapped_text("Too many parts to list the overrides.", theme::warm);
        return true;
    }
    const std::vector<editor::Override> overrides = editor::overrides_in(level, run);
    if (overrides.empty()) return false;
    text("Overridden in this copy:", theme::warm);
    const float row_height = ImGui::GetFrameHeightWithSpacing();
    if (ImGui::BeginChild("overrides", {0, row_height * std::min(static_cast<float>(overrides.size()),
                                                                 most_rows_in_sight)})) {
        visible_rows(overrides.size(), row_height, {}, [&](std::size_t i) {
            ImGui::PushID(static_cast<int>(i));
            draw_override_row(frame, copy.id, overrides[i]);
            ImGui::PopID();
        });
    }
    ImGui::EndChild();
    return true;
}

void button_pair(LevelFrame& frame, ActionId left, const char* left_label, ActionId right,
                 const char* right_label) {
    action_button(frame, left, left_label, {(ImGui::GetContentRegionAvail().x - px(4)) / 2, 0});
    ImGui::SameLine(0, px(4));
    action_button(frame, right, right_label, {-FLT_MIN, 0});
}

}  // namespace

bool draw_copy_rows(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    const std::optional<CopyRun> run = editor::only_copy(tab.level(), tab.selected());
    if (!run) return false;
    const Copy& copy = *tab.level().objects[run->first].copy;
    const bool is_open = tab.edited().open_copy() == copy.id;
    const bool is_whole = tab.selected().size() == run->size() && !is_open;
    ImGui::PushID("copy");
    section((is_whole ? "Copy of " : is_open ? "Editing the prefab " : "Part of a copy of ") + copy.prefab);
    if (is_whole) {
        draw_name_rows(frame, copy);
        std::apply([&](const auto&... each) { (draw_placement_row(frame, copy, each), ...); },
                   Placement::fields());
    }
    button_pair(frame, ActionId::edit_prefab, is_open ? "Done" : "Edit prefab", ActionId::detach, "Detach");
    if (draw_overrides(frame, *run)) {
        button_pair(frame, ActionId::apply_overrides, "Apply to all", ActionId::reset_overrides, "Reset all");
    } else if (!is_open) {
        wrapped_text(is_whole && run->size() > 1 ? "Click a part again to change it in this copy alone."
                                                 : "A change below overrides the prefab in this copy alone.",
                     theme::text_dim);
    }
    using editor::PackPrefab;
    const PackPrefab shared = pack_prefab_beside(frame.editor, copy.prefab);
    if (shared == PackPrefab::other_version || shared == PackPrefab::namesake) {
        wrapped_text(shared == PackPrefab::namesake ? "The pack has another prefab of this name."
                                                    : "The pack has another version of this prefab.",
                     theme::warning);
        action_button(frame, ActionId::share_prefab, "Share this one",
                      {(ImGui::GetContentRegionAvail().x - px(4)) / 2, 0});
        ImGui::SameLine(0, px(4));
        if (ImGui::Button("Take the pack's", {-FLT_MIN, 0}))
            frame.later([name = copy.prefab](LevelEditor& edited) { take_pack_prefab(edited, name); });
    }
    ImGui::PopID();
    return is_whole;
}

void draw_filing_rows(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    if (const std::string path = editor::common_group(tab.level(), tab.selected()); !path.empty()) {
        text_row(
            frame, "Group", "The name of the group that all of this is in", path.substr(path.rfind('/') + 1),
            [path](Tab& edited, const std::string& name) {
                if (name.empty() || name.find('/') != std::string::npos)
                    return edited.edited().warnings.push_back("A group needs a name, and one without \"/\".");
                edited.edit("Rename group", [&](Level& level) { editor::rename_group(level, path, name); });
            });
    }
    const Layers layers(tab.level());
    if (layers.all().size() == 1) return;
    std::vector<std::string> titles;
    for (const Layer& layer : layers.all()) titles.insert(titles.begin(), editor::layer_title(layer.name));
    const std::string& own = tab.level().objects[tab.selected().front()].layer;
    const bool alike = std::ranges::all_of(
        tab.selected(), [&](std::size_t i) { return tab.level().objects[i].layer == own; });
    const std::size_t last = titles.size() - 1;
    const auto picked = choice_row("Layer", "Moves the selection to another layer", titles,
                                   alike ? std::optional(last - layers.rank_of(own)) : std::nullopt);
    if (picked)
        frame.later_in_tab([name = layers.all()[last - *picked].name](Tab& edited) {
            edited.move_selection_to_layer(name);
        });
}

}  // namespace moonbeam::ui
