#include "editor/level/commands/forms.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/terrain.hpp"

// Scaling, arrays, and shapes as areas.
namespace moonbeam::editor {
namespace {

bool can_reshape(const Tab& tab) {
    return has_selection(tab) && !tab.edited().movable().empty();
}

bool selects_two_areas(const Tab& tab) {
    if (!has_selection(tab)) return false;
    std::size_t areas = 0;
    for (const std::size_t index : tab.edited().movable()) {
        if (is_area(tab.level().objects[index]) && ++areas == 2) return true;
    }
    return false;
}

struct CombinedShapes {
    Level level;
    std::vector<std::string> ids;
};

auto combines(const std::string& label, std::vector<std::string> (*combine)(Level&, const Indices&)) {
    const auto take = [label](Tab& tab, const CombinedShapes& result) {
        const std::uint64_t before = tab.document().committed_revision();
        tab.edit(label, [&](Level& level) { level = result.level; });
        if (tab.document().committed_revision() == before) return;
        Indices made;
        const auto indices = index_by_id(tab.level().objects);
        for (const std::string& id : result.ids) {
            if (const auto found = indices.find(id); found != indices.end()) made.push_back(found->second);
        }
        tab.edited().select(made);
    };
    return [label, combine, take](Shell& shell, Tab& tab) {
        tab.finish_gesture();
        const auto work = [combine, indices = tab.edited().movable()](const Level& level) {
            CombinedShapes result{level};
            result.ids = combine(result.level, indices);
            return result;
        };
        run_task_on_level(shell, tab, label + " shapes", work, take);
    };
}

void smooth_selection(Tab& tab) {
    tab.edit_objects("Smooth", tab.edited().movable(), false,
                     [bounds = tab.level().bounds()](Object& object) { smooth_shape(object, bounds); });
    tab.edited().selected_vertex.reset();
}

void ask_for_row(Shell& shell, Tab& tab) {
    const double step = tab.grid_step(shell.settings);
    const double width = bounds_of(tab.level(), tab.selected()).size().x;
    open_form(shell, RowForm{.step = {tidy((std::floor(width / step) + 1) * step), 0}});
}

void ask_for_ring(Shell& shell, Tab& tab) {
    const Bounds bounds = bounds_of(tab.level(), tab.selected());
    const double radius = std::max(100.0, 1.5 * length(bounds.size()));
    const Vec2 below =
        bounds.centre() + Vec2{0, bounds.centre().y < tab.level().size.y / 2 ? radius : -radius};
    open_form(shell, RingForm{.centre = tab.edited().pivot.value_or(cell_centre(below, 1))});
}

}  // namespace

void add_shape_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::arrange);
    table.add(scale, "Scale…", "Make the selection larger or smaller by a percentage", {ctrl('T')},
              can_reshape, [](Shell& shell) { open_form(shell, ScaleForm{}); });
    table.add(other, "Array in a row…", "Repeat the selection at even steps", {}, has_selection, ask_for_row);
    table.add(other, "Array in a ring…", "Repeat the selection round a centre", {}, has_selection,
              ask_for_ring);
    table.add(other, "Resize the level…", "About an anchor, or with its contents", {}, editing,
              [](Shell& shell, Tab& tab) { open_form(shell, ResizeForm{tab.level().size}); });
    table.group(Menu::arrange);
    table.add(unite, "Unite shapes", "Make one shape of the selected closed ones", {ctrl('U')},
              selects_two_areas, combines("Unite", unite_shapes));
    table.add(subtract, "Subtract shapes", "Cut the selected closed shapes out of the one furthest back",
              {ctrl_shift('U')}, selects_two_areas, combines("Subtract", subtract_shapes));
    table.add(smooth, "Smooth", "Round the corners of the selected shapes; again for more", {plain('J')},
              can_reshape, smooth_selection);
}

}  // namespace moonbeam::editor
