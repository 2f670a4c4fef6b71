#include <fmt/core.h>
#include <imgui.h>

#include "core/draw/object_art.hpp"
#include "core/level/layers.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/object_tree.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {
namespace {

enum class Icon : std::uint8_t { padlock, closed_eye, magnifier, new_layer, closed_branch, open_branch };

// In a square from -10 to 10.
void draw_icon(Sketch& sketch, Icon icon, Rgba color) {
    switch (icon) {
        case Icon::padlock:
            sketch.fill(Bounds{{-5.5, -1}, {5.5, 7}}, color);
            return sketch.arc({0, -2}, 3.6, 160, 220, color, 1.8);
        case Icon::closed_eye:
            sketch.arc({0, 5}, 9, 215, 110, color, 1.6);
            sketch.arc({0, -5}, 9, 35, 110, color, 1.6);
            return sketch.line({-6, 7}, {6, -7}, color, 1.6);
        case Icon::magnifier:
            sketch.ring({-2, -2}, 5.5, color, 1.8);
            return sketch.line({2, 2}, {8, 8}, color, 2.2);
        case Icon::new_layer:
            sketch.fill(std::array<Vec2, 4>{{{0, -8}, {9, -3}, {0, 2}, {-9, -3}}}, color);
            return sketch.stroke({{{-9, 2}, {0, 7}, {9, 2}}}, color, 1.8);
        case Icon::closed_branch: return sketch.fill(std::array<Vec2, 3>{{{-3, -6}, {5, 0}, {-3, 6}}}, color);
        case Icon::open_branch: return sketch.fill(std::array<Vec2, 3>{{{-6, -3}, {6, -3}, {0, 5}}}, color);
    }
}

// A square as high as a line of text, whose icon shows only if it has a colour. True when it is clicked.
bool icon_button(Icon icon, std::optional<Rgba> color, std::string_view help,
                 std::string_view shortcut = {}) {
    const float side = ImGui::GetTextLineHeight();
    // A branch keeps its id as it opens and closes.
    ImGui::PushID(static_cast<int>(std::min(icon, Icon::closed_branch)));
    const bool clicked = ImGui::InvisibleButton("icon", {side, side});
    ImGui::PopID();
    tooltip(help, shortcut);
    if (color)
        picture(last_item_area(), Bounds{{}, {}}.grown(10), 1,
                [&](Sketch& sketch) { draw_icon(sketch, icon, *color); });
    return clicked;
}

using editor::Indices;
using editor::TreeRow;

constexpr const char* layer_payload = "layer";
constexpr const char* selection_payload = "selection";

// A flag of an object, and the same flag of a layer.
struct Flag {
    Icon icon;
    bool Object::*of_object;
    bool Layer::*of_layer;
    const char* sets;
    const char* clears;
};

constexpr std::array row_flags{Flag{Icon::padlock, &Object::locked, &Layer::locked, "Lock", "Unlock"},
                               Flag{Icon::closed_eye, &Object::hidden, &Layer::hidden, "Hide", "Unhide"}};

// `layer` is null unless the row is one.
void flag_button(LevelFrame& frame, const TreeRow& line, const Layer* layer, const Flag& flag,
                 bool row_hovered) {
    const ObjectList& objects = frame.tab().level().objects;
    const bool set =
        layer != nullptr
            ? layer->*flag.of_layer
            : std::ranges::all_of(line.members, [&](std::size_t i) { return objects[i].*flag.of_object; });
    const char* label = set ? flag.clears : flag.sets;
    const std::optional<Rgba> unset_color = row_hovered ? std::optional(theme::text_dim) : std::nullopt;
    if (!icon_button(flag.icon, set ? theme::warning : unset_color, label)) return;
    frame.later_in_tab([=](Tab& tab) {
        if (line.type != TreeRow::Type::layer)
            return tab.edit_objects(label, line.members, false,
                                    [&](Object& object) { object.*flag.of_object = !set; });
        tab.edit(std::string(label) + " layer", [&](Level& level) {
            editor::edit_layer(level, line.name, [&](Layer& changed) { changed.*flag.of_layer = !set; });
        });
    });
}

void move_layer_later(LevelFrame& frame, const std::string& name, std::size_t rank) {
    frame.later_in_tab([=](Tab& tab) {
        tab.edit("Reorder layers", [&](Level& level) { editor::move_layer(level, name, rank); });
    });
}

void draw_layer_menu(LevelFrame& frame, const TreeRow& line, const Layers& layers) {
    const std::string& name = line.name;
    const std::size_t rank = layers.rank_of(name);
    if (ImGui::MenuItem("Move the selection here", nullptr, false, !frame.tab().selected().empty()))
        frame.later_in_tab([name](Tab& tab) { tab.move_selection_to_layer(name); });
    if (ImGui::MenuItem("Select its objects", nullptr, false, !line.members.empty()))
        frame.later_in_tab([members = line.members](Tab& tab) { tab.edited().select(members); });
    if (ImGui::MenuItem("Bring forward", nullptr, false, rank + 1 < layers.all().size()))
        move_layer_later(frame, name, rank + 1);
    if (ImGui::MenuItem("Send backward", nullptr, false, rank > 0)) move_layer_later(frame, name, rank - 1);
    if (ImGui::MenuItem("Remove the layer, keep its objects", nullptr, false, !name.empty())) {
        frame.later_in_tab([name](Tab& tab) {
            tab.edit("Remove layer", [&](Level& level) { editor::remove_layer(level, name); });
        });
    }
}

// A layer dropped on any row of a layer takes its place. Anything else dropped there moves into it.
void drag_between_layers(LevelFrame& frame, const TreeRow& line, const Layers& layers, bool selected) {
    const bool is_layer = line.type == TreeRow::Type::layer;
    const std::string& layer = is_layer ? line.name : frame.tab().level().objects[line.members.front()].layer;
    const std::size_t rank = layers.rank_of(layer);
    if (layers.all().size() > 1 && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(is_layer ? layer_payload : selection_payload, &rank, sizeof rank);
        if (!is_layer && !selected)
            frame.later_in_tab([members = line.members](Tab& tab) { tab.edited().select(members); });
        text(is_layer ? editor::layer_title(line.name) : "Drop on a layer");
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(layer_payload)) {
        const std::size_t dragged = *static_cast<const std::size_t*>(payload->Data);
        if (dragged < layers.all().size()) move_layer_later(frame, layers.all()[dragged].name, rank);
    }
    if (ImGui::AcceptDragDropPayload(selection_payload) != nullptr)
        frame.later_in_tab([name = layer](Tab& tab) { tab.move_selection_to_layer(name); });
    ImGui::EndDragDropTarget();
}

Rgba color_of_row(const Tab& tab, const TreeRow& line, const Layers& layers) {
    if (line.type == TreeRow::Type::layer)
        return line.name == tab.edited().active_layer() ? theme::warm : theme::accent;
    const Object& first = tab.level().objects[line.members.front()];
    if (layers.is_hidden(first)) return theme::text_dim;
    return line.type == TreeRow::Type::copy ? theme::motion : theme::text;
}

class ObjectPanel {
public:
    void draw(LevelFrame& frame);

private:
    using RowsKey = std::tuple<std::uint64_t, std::uint64_t, std::size_t, std::string, std::set<std::string>>;

    void draw_heading(LevelFrame& frame);
    void draw_row(LevelFrame& frame, std::size_t number, const Layers& layers);
    void pick(LevelFrame& frame, const editor::TreeRow& line, std::size_t number);
    void select_found(LevelFrame& frame);
    void update_rows(const Tab& tab);
    std::size_t row_count(const Level& level) const;
    editor::TreeRow row_at(const Level& level, std::size_t number) const;
    std::optional<std::size_t> row_of_selection(const Tab& tab) const;

    bool is_flat_ = true;  ///< Then each row is the object of its number, and `rows_` is not kept up.
    std::vector<editor::TreeRow> rows_;
    RowsKey rows_for_;
    std::set<std::string> toggled_;
    bool is_searching_ = false;
    std::string query_;

    std::pair<std::uint64_t, std::uint64_t> selection_seen_;
    std::string anchor_;  ///< The key of the row at which a Shift-click's range starts.
};

TreeRow ObjectPanel::row_at(const Level& level, std::size_t number) const {
    if (!is_flat_) return rows_[number];
    return {TreeRow::Type::object, 0, level.objects[number].id, level.objects[number].id, {number}};
}

std::size_t ObjectPanel::row_count(const Level& level) const {
    return is_flat_ ? level.objects.size() : rows_.size();
}

void ObjectPanel::update_rows(const Tab& tab) {
    is_flat_ = query_.empty() && editor::has_flat_tree(tab.level());
    // A preview that only moves things leaves the rows as they are.
    const RowsKey key{tab.number(), tab.document().committed_revision(), tab.level().objects.size(), query_,
                      toggled_};
    if (is_flat_ || rows_for_ == key) return;
    rows_for_ = key;
    rows_ = editor::object_tree(tab.level(), query_, toggled_);
}

// The outermost row that is just the selection, or else the innermost that holds it.
std::optional<std::size_t> ObjectPanel::row_of_selection(const Tab& tab) const {
    if (is_flat_) return tab.selected().size() == 1 ? std::optional(tab.selected().front()) : std::nullopt;
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < rows_.size() && !tab.selected().empty(); ++i) {
        if (rows_[i].type == TreeRow::Type::layer || !std::ranges::includes(rows_[i].members, tab.selected()))
            continue;
        found = i;
        if (rows_[i].members.size() == tab.selected().size()) break;
    }
    return found;
}

void ObjectPanel::pick(LevelFrame& frame, const TreeRow& line, std::size_t number) {
    if (line.type == TreeRow::Type::layer) {
        return frame.later_in_tab([name = line.name](Tab& tab) {
            tab.finish_gesture();
            tab.edited().select({});
            tab.edited().set_active_layer(name);
        });
    }
    const Modifiers keys = frame.modifiers;
    const Level& level = frame.tab().level();
    if (!keys.shift) anchor_ = line.key;
    std::size_t from = number;
    for (std::size_t i = 0; keys.shift && i < row_count(level); ++i) {
        if ((is_flat_ ? level.objects[i].id : rows_[i].key) == anchor_) from = i;
    }
    Indices picked;
    for (std::size_t i = std::min(from, number); i <= std::max(from, number); ++i) {
        const TreeRow between = row_at(level, i);
        if (between.type == TreeRow::Type::layer) continue;
        // A row lacks the members of its group that are in other layers, or that a search has not found.
        const Indices members =
            between.type == TreeRow::Type::object || from != number
                ? between.members
                : editor::unit_members(level, between.members.front(), between.unit_depth);
        picked.insert(picked.end(), members.begin(), members.end());
    }
    frame.later_in_tab([picked, keys, shown = line.members.front(), size = level.objects.size()](Tab& tab) {
        tab.finish_gesture();
        if (tab.level().objects.size() < size) return;
        if (keys.ctrl) return tab.edited().toggle_selected(picked);
        tab.edited().select(picked);
        tab.canvas.reveal(bounds_of(tab.canvas.shown().level.objects[shown]).centre());
    });
}

void ObjectPanel::draw_row(LevelFrame& frame, std::size_t number, const Layers& layers) {
    const Tab& tab = frame.tab();
    TreeRow made;
    const TreeRow& line = is_flat_ ? made = row_at(tab.level(), number) : rows_[number];
    const bool is_layer = line.type == TreeRow::Type::layer;
    const bool selected =
        is_layer
            ? tab.selected().empty() && line.name == tab.edited().active_layer()
            : std::ranges::all_of(line.members, [&](std::size_t i) { return tab.edited().is_selected(i); });
    // A press stays with its object when a reload changes the order.
    ImGui::PushID(static_cast<int>(std::hash<std::string>{}(line.key)));
    const float indent = px(10) * static_cast<float>(line.depth);
    const Object* object =
        line.type == TreeRow::Type::object ? &tab.level().objects[line.members.front()] : nullptr;
    std::string words = is_layer ? editor::layer_title(line.name) : line.name;
    if (object != nullptr && object->copy && words.starts_with(object->copy->id + "/"))
        words.erase(0, object->copy->id.size() + 1);
    const bool clicked = row(0, words, selected, color_of_row(tab, line, layers), indent + px(20));
    const Bounds area = last_item_area();
    const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped |
                                              ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (clicked || (!selected && !is_layer && ImGui::IsItemClicked(ImGuiMouseButton_Right)))
        pick(frame, line, number);
    drag_between_layers(frame, line, layers, selected);
    if (ImGui::BeginPopupContextItem("menu")) {
        if (is_layer) {
            draw_layer_menu(frame, line, layers);
        } else {
            draw_context_menu(frame);
        }
        ImGui::EndPopup();
    }
    if (object != nullptr) {
        // A hollow dot marks scenery.
        const ImVec2 dot = to_imgui({area.min.x + indent + px(11), area.centre().y});
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, px(4), packed(plain_color(*object, {})));
        if (object->scenery) ImGui::GetWindowDrawList()->AddCircleFilled(dot, px(2.6F), packed(panel_color));
    } else {
        ImGui::SameLine(indent + 1);
        if (icon_button(line.is_open ? Icon::open_branch : Icon::closed_branch, theme::text_dim, {}) &&
            toggled_.erase(line.key) == 0)
            toggled_.insert(line.key);
    }
    float from_right = px(38);
    for (const Flag& flag : row_flags) {
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - std::exchange(from_right, px(18)));
        flag_button(frame, line, is_layer ? &layers.all()[layers.rank_of(line.name)] : nullptr, flag,
                    hovered);
    }
    ImGui::PopID();
}

void ObjectPanel::select_found(LevelFrame& frame) {
    update_rows(frame.tab());
    Indices found;
    for (const TreeRow& line : rows_) {
        if (line.type == TreeRow::Type::object) found.push_back(line.members.front());
    }
    frame.later_in_tab([found](Tab& tab) { tab.edited().select(found); });
}

void ObjectPanel::draw_heading(LevelFrame& frame) {
    section(fmt::format("Objects ({})", frame.tab().level().objects.size()));
    const Action& find = frame.action(ActionId::find);
    const Action& new_layer = frame.action(ActionId::new_layer);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(40));
    if (icon_button(Icon::magnifier, is_searching_ ? theme::warm : theme::text_dim, find.help,
                    find.shortcut())) {
        if (!std::exchange(is_searching_, false)) frame.later(find);
    }
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(18));
    if (icon_button(Icon::new_layer, theme::text_dim, new_layer.help, new_layer.shortcut()))
        frame.later(new_layer);
    if (frame.tab().wanted_focus == Tab::Focus::search) {
        is_searching_ = true;
        ImGui::SetWindowFocus();
        ImGui::SetKeyboardFocusHere();
        frame.later_in_tab([](Tab& tab) { tab.wanted_focus = Tab::Focus::none; });
    }
    if (is_searching_) {
        glyphs().want(query_);
        ImGui::SetNextItemWidth(-FLT_MIN);
        const bool entered = ImGui::InputTextWithHint(
            "##search", "Name, kind or prefab", &query_,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        tooltip("Enter selects all that is found");
        if (entered && !query_.empty()) select_found(frame);
        if (ImGui::IsItemDeactivated() && (entered || query_.empty() || frame.pressed(Key::escape)))
            is_searching_ = false;
    } else {
        query_.clear();
    }
}

void ObjectPanel::draw(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    draw_heading(frame);
    update_rows(tab);
    const std::pair selection{tab.number(), tab.edited().selection_revision()};
    const bool follow = std::exchange(selection_seen_, selection) != selection;
    // In a low window the whole panel scrolls, so that the list keeps a few rows.
    const float least_height = 4 * ImGui::GetTextLineHeightWithSpacing();
    if (ImGui::BeginChild(
            "objects", {0, std::max(least_height, ImGui::GetContentRegionAvail().y - ImGui::GetScrollY())})) {
        const Layers layers(tab.level());
        if (!query_.empty() && rows_.empty()) text("Nothing matches.", theme::text_dim);
        visible_rows(row_count(tab.level()), ImGui::GetTextLineHeightWithSpacing(),
                     follow ? row_of_selection(tab) : std::nullopt,
                     [&](std::size_t number) { draw_row(frame, number, layers); });
    }
    ImGui::EndChild();
}

}  // namespace

Panel make_object_panel() {
    return [panel = ObjectPanel()](LevelFrame& frame) mutable { panel.draw(frame); };
}

}  // namespace moonbeam::ui
