#include "editor/level/commands/forms.hpp"

#include <fmt/core.h>

#include "core/level/overloaded.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/edits/transform.hpp"
#include "editor/level/tab.hpp"
#include "editor/level/tools/handles.hpp"
#include "editor/level/tools/tools.hpp"
#include "editor/shell/shell.hpp"

namespace moonbeam::editor {
namespace {

Done preview_array(Tab& tab, std::int64_t count,
                   const std::function<void(Level&, const Indices&, std::size_t)>& add) {
    const Indices indices = tab.selected();
    if (indices.size() * static_cast<std::size_t>(count - 1) > max_array_objects)
        return tl::make_unexpected(fmt::format("one array adds at most {} objects", max_array_objects));
    tab.edited().preview([&](Level& level) { add(level, indices, static_cast<std::size_t>(count)); });
    return {};
}

Done preview_prefab(Tab& tab, double step, const std::string& name) {
    const Indices indices = tab.selected();
    // On the grid, so that what was on it stays on it in every copy.
    const Vec2 origin = cell_centre(natural_pivot(tab.level(), indices), step);
    Level made = tab.level();
    return make_prefab(made, indices, name, origin).map([&](const std::string& copy) {
        tab.edited().preview([&](Level& level) { level = made; });
        const CopyRun run = find_copy(made, copy).value();
        tab.edited().select(index_range(run.first, run.end));
    });
}

Vec2 share_of(Anchor anchor) {
    const auto [row, column] = std::div(static_cast<int>(anchor), 3);
    return {column / 2.0, row / 2.0};
}

// A prefab is made only when the form is accepted, because it would rename what is selected.
Done show_form(const Form& values, Tab& tab, double grid_step, bool accepted) {
    tab.cancel();
    return std::visit(
        Overloaded{[&](const ScaleForm& form) {
                       const Vec2 pivot = pivot_of(tab.canvas);
                       tab.edited().preview_transform([&, indices = tab.edited().movable()](Level& level) {
                           scale_about(level, indices, pivot, form.percent / 100);
                       });
                       return Done{};
                   },
                   [&](const RowForm& form) {
                       return preview_array(tab, form.count,
                                            [&](Level& level, const Indices& indices, std::size_t count) {
                                                add_row(level, indices, count, form.step);
                                            });
                   },
                   [&](const RingForm& form) {
                       return preview_array(
                           tab, form.count, [&](Level& level, const Indices& indices, std::size_t count) {
                               add_ring(level, indices, count, form.centre, form.sweep, form.turns_each);
                           });
                   },
                   [&](const ResizeForm& form) {
                       tab.edited().preview([&](Level& level) {
                           edit_both_states(level, [&](Level& state) {
                               resize_level(state, form.size, share_of(form.anchor), form.scales_contents);
                           });
                       });
                       return Done{};
                   },
                   [&](const PrefabForm& form) {
                       return accepted ? preview_prefab(tab, grid_step, form.name) : Done{};
                   }},
        values);
}

bool try_form(Shell& shell, bool accepted) {
    auto* form = shell.modals.find<OpenForm>();
    Tab* tab = shell.shown<Tab>();
    if (form == nullptr || tab == nullptr) return false;
    const Done done = show_form(form->values, *tab, tab->grid_step(shell.settings), accepted);
    form->fault = done ? "" : "Not possible: " + done.error() + ".";
    return done.has_value();
}

}  // namespace

void open_form(Shell& shell, Form form) {
    shell.modals.add(Modals::Rank::form, OpenForm{std::move(form)});
    preview_form(shell);
}

void preview_form(Shell& shell) {
    try_form(shell, /*accepted=*/false);
}

void accept_form(Shell& shell) {
    if (!try_form(shell, /*accepted=*/true)) return;
    Tab& tab = *shell.shown<Tab>();
    const Form values = shell.modals.take<OpenForm>()->values;
    const std::size_t before = tab.document().committed().objects.size();
    tab.edited().commit_and_play(
        std::string(std::visit([](const auto& form) { return form.title; }, values)));
    Indices selected = tab.selected();
    for (std::size_t i = before; i < tab.level().objects.size(); ++i) selected.push_back(i);
    tab.edited().select(selected);
}

void cancel_form(Shell& shell) {
    if (shell.modals.take<OpenForm>()) shell.page().finish_gesture();
}

}  // namespace moonbeam::editor
