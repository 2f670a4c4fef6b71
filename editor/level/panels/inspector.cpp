#include <fmt/core.h>

#include "core/check/dark_house.hpp"
#include "core/io/text.hpp"
#include "core/level/intent.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/panels/inspector_parts.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/level/tools/tools.hpp"
#include "editor/level/view/present_values.hpp"

namespace moonbeam::ui {
namespace {

// Rows that edit every selected object at once. A `part` is a function from an object to the struct that
// holds a field, or to null if the object has no such struct.
class SelectionRows {
public:
    explicit SelectionRows(LevelFrame& frame)
        : frame_(frame),
          tab_(frame.tab()),
          selection_(std::make_shared<editor::Selection>(tab_.edited().selection())) {}

    const Object& first() const { return tab_.level().objects[tab_.selected().front()]; }

    template <class Test>
    bool all(const Test& test) const {
        return std::ranges::all_of(tab_.selected(),
                                   [&](std::size_t i) { return test(tab_.level().objects[i]); });
    }

    /// A pose belongs to the state on show; anything else to the level as it is stored.
    template <class Part, class Fields>
    void draw_fields(Part part, const Fields& fields, bool is_pose = false) {
        std::apply([&](const auto&... each) { (draw_field(part, each, is_pose), ...); }, fields);
    }

    /// The fields of a kind or a shape, if all of the objects have the same one.
    template <class Variant>
    void draw_alternative(Variant Object::*member) {
        if (!all([&](const Object& object) { return (object.*member).index() == (first().*member).index(); }))
            return;
        std::visit(
            [&]<class Chosen>(const Chosen&) {
                draw_fields([member](auto& object) { return std::get_if<Chosen>(&(object.*member)); },
                            Chosen::fields());
            },
            first().*member);
    }

    std::function<void(Shell&, const std::function<void(Object&)>&)> applier(std::string_view label,
                                                                             bool is_pose) const {
        return [label, is_pose, selection = selection_, revision = tab_.edited().selection_revision(),
                number = tab_.number()](Shell& edited, const std::function<void(Object&)>& change) {
            Tab* tab = find_tab(edited, number);
            if (tab == nullptr) return;
            // While the designer types, a reload may reorder the objects, and the last field may rename one.
            const editor::Indices indices = tab->edited().selection_revision() == revision
                                                ? tab->selected()
                                                : selection->find_in(tab->level().objects);
            tab->edit_objects("Set " + lower_case(label), indices, is_pose, change);
        };
    }

private:
    template <class Part, class Owner, class Value>
    void draw_field(Part part, const Field<Owner, Value>& field, bool is_pose) {
        const ObjectList& objects = is_pose ? tab_.canvas.shown().arranged.objects : tab_.level().objects;
        Property<Value> property{field.label, field.help, field.range,
                                 part(objects[tab_.selected().front()])->*field.member};
        for (const std::size_t index : tab_.selected()) {
            const Value& value = part(objects[index])->*field.member;
            if constexpr (std::is_same_v<Value, Vec2>) {
                property.mixed = {property.mixed[0] || value.x != property.value.x,
                                  property.mixed[1] || value.y != property.value.y};
            } else if (value != property.value) {
                property.mixed = {true, true};
            }
            if (property.mixed[0] && property.mixed[1]) break;
        }
        property.apply = [apply = applier(field.label, is_pose), part, field](
                             Shell& edited, const typename Property<Value>::Edit& edit) {
            apply(edited, [&](Object& object) {
                if (auto* owner = part(object)) edit(owner->*field.member);
            });
        };
        property.suggestion = suggestion_for<Value>(field.key, first().angle);
        property_row(frame_, property);
    }

    LevelFrame& frame_;
    const Tab& tab_;
    std::shared_ptr<const editor::Selection> selection_;
};

void draw_id_row(LevelFrame& frame, const Object& object) {
    row_label("Id", "The name that solutions and scripts know it by");
    if (frame.tab().wanted_focus == Tab::Focus::id) {
        ImGui::SetWindowFocus();  // ImGui 1.90.1 moves the keyboard only within the window that has it.
        ImGui::SetKeyboardFocusHere();
    }
    frame.fields.draw(
        "##id", object.id,
        [number = frame.tab().number(), old_id = object.id](Shell& edited, const std::string& id) {
            Tab* tab = find_tab(edited, number);
            const std::optional<std::size_t> index =
                tab != nullptr ? tab->level().objects.index_of(old_id) : std::nullopt;
            if (!index) return;
            if (const auto fault = editor::rename_fault(tab->level(), *index, id)) return edited.warn(*fault);
            tab->rename_object(*index, id);
        });
}

void draw_type_row(LevelFrame& frame, const SelectionRows& rows) {
    const Kind& present = rows.first().kind;
    const bool alike = rows.all([&](const Object& object) { return object.kind.index() == present.index(); });
    row_label("Type", "What it does to light");
    if (!ImGui::BeginCombo("##type", alike ? std::string(name_of(present)).c_str() : "mixed",
                           ImGuiComboFlags_HeightLarge))
        return;
    for (const Kind& kind : each_alternative(present)) {
        if (!ImGui::Selectable(std::string(name_of(kind)).c_str(), alike && kind.index() == present.index()))
            continue;
        frame.later([kind, apply = rows.applier("type", false)](Shell& edited) {
            apply(edited, [&](Object& object) { editor::change_kind(object, kind); });
        });
    }
    ImGui::EndCombo();
}

void draw_present_values(const Tab& tab) {
    const std::vector<editor::PresentValue> values = present_values(tab.canvas, tab.selected().front());
    if (!values.empty())
        section(tab.canvas.playhead.tick > 0 ? fmt::format("Now, at tick {}", tab.canvas.playhead.tick)
                                             : "Now");
    for (const editor::PresentValue& value : values) {
        row_label(value.label, "As the canvas shows it");
        ImGui::AlignTextToFramePadding();
        text(value.text);
    }
}

void draw_light_report(LevelFrame& frame) {
    const editor::LitLevel& shown = frame.tab().canvas.shown();
    if (const auto reason =
            why_dark(shown.scene, shown.trace, static_cast<ObjectIndex>(frame.tab().selected().front()))) {
        section(fmt::format("Why is this {} dark?", name_of(frame.tab().canvas.only_selected()->kind)));
        wrapped_text(reason->text, theme::warning);
    }
    if (const Interruption* interruption =
            frame.tab().canvas.derived().checker().interruption_of(frame.tab().selected().front())) {
        section("Why does this house not fill?");
        wrapped_text(interruption->text, theme::warning);
    }
    if (can_aim(frame.tab().canvas)) action_button(frame, ActionId::aim, nullptr, {-FLT_MIN, 0});
}

void draw_intent_rows(SelectionRows& rows) {
    const auto itself = [](auto& object) { return &object; };
    const bool can_move =
        rows.all([](const Object& object) { return object.player.any() || object.must_be_moved; });
    const bool can_pass =
        rows.all([](const Object& object) { return can_be_passed(object) || object.must_be_passed; });
    if (can_move || can_pass) section("What every win must do");
    const auto [moved, passed] = Object::intent_fields();
    if (can_move) rows.draw_fields(itself, std::tuple{moved});
    if (can_pass) rows.draw_fields(itself, std::tuple{passed});
}

// A row shows once it can matter, which keeps the inspector of a plain object short.
void draw_look_rows(SelectionRows& rows) {
    const auto look_of = [](auto& object) { return &object.look; };
    const auto [shown, picture, lit_picture, tile, flip_picture, opacity] = Look::fields();
    const bool is_scenery = rows.all([](const Object& object) { return object.scenery; });
    const bool has_picture = !rows.all([](const Object& object) { return !object.has_picture(); });
    section("Look");
    rows.draw_fields([](auto& object) { return &object; }, Object::scenery_fields());
    if (is_scenery) rows.draw_fields(look_of, std::tuple{shown});
    rows.draw_fields(look_of, std::tuple{picture});
    if (rows.all([](const Object& object) {
            return object.facts().goal != GoalRole::none || object.is<Gate>() ||
                   !object.look.lit_picture.empty();
        }))
        rows.draw_fields(look_of, std::tuple{lit_picture});
    if (has_picture) rows.draw_fields(look_of, std::tuple{tile, flip_picture});
    if (is_scenery || has_picture || !rows.all([](const Object& object) { return object.look.opacity == 1; }))
        rows.draw_fields(look_of, std::tuple{opacity});
}

void draw_selection_inspector(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    const auto itself = [](auto& object) { return &object; };
    SelectionRows rows(frame);
    const bool single = tab.selected().size() == 1;
    const bool displaced = !rows.all([&](const Object& object) { return !tab.canvas.is_displaced(object); });
    const bool is_whole_copy = draw_copy_rows(frame);
    if (is_whole_copy) draw_filing_rows(frame);
    section((single ? "Object" : count_of(tab.selected().size(), "object")) +
            (tab.canvas.picked_step()   ? ", in this step"
             : tab.edited().show_solved ? ", as solved"
                                        : "") +
            (displaced ? ", at tick 0" : ""));
    if (single && !rows.first().copy) draw_id_row(frame, rows.first());
    if (!is_whole_copy) draw_filing_rows(frame);
    draw_type_row(frame, rows);
    if (!is_whole_copy) rows.draw_fields(itself, Object::pose_fields(), true);
    rows.draw_alternative(&Object::shape);
    if (tab.wanted_focus == Tab::Focus::note_text && rows.first().looks_like<Note>()) {
        ImGui::SetWindowFocus();
        frame.fields.focus_next();
    }
    rows.draw_alternative(&Object::kind);
    if (single) draw_present_values(tab);
    if (single) draw_light_report(frame);
    draw_look_rows(rows);
    if (!rows.all([](const Object& object) { return object.scenery; })) {
        section("What the player may do");
        rows.draw_fields([](auto& object) { return &object.player; }, PlayerRights::fields());
        draw_intent_rows(rows);
    }
    section("Motion");
    rows.draw_fields([](auto& object) { return &object.motion; }, Motion::fields());
    section("In the editor");
    rows.draw_fields(itself, Object::editor_fields());
    section("Properties");
    rows.draw_fields(itself,
                     std::tuple{field(&Object::properties, "properties", "Properties", properties_help)});
}

}  // namespace

void draw_inspector(LevelFrame& frame) {
    // Another selection gets other fields, so that none shows text typed for the last.
    ImGui::PushID(static_cast<int>(frame.tab().number()));
    ImGui::PushID(static_cast<int>(frame.tab().edited().selection_revision()));
    if (const LevelReport* plays = report_in_view(frame.editor);
        plays != nullptr && frame.tab().selected().empty()) {
        draw_level_plays(frame, *plays);
    } else if (frame.tab().selected().empty()) {
        draw_level_inspector(frame);
    } else {
        draw_selection_inspector(frame);
    }
    ImGui::PopID();
    ImGui::PopID();
    if (frame.tab().wanted_focus == Tab::Focus::id || frame.tab().wanted_focus == Tab::Focus::note_text)
        frame.later_in_tab([](Tab& tab) { tab.wanted_focus = Tab::Focus::none; });
}

}  // namespace moonbeam::ui
