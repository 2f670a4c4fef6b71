#include "core/draw/scene_art.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/verdicts.hpp"

namespace moonbeam::ui {
namespace {

using editor::CardVerdict;
using editor::OpenPack;
using editor::PackEntry;

void pack_menu_item(LevelFrame& frame, const char* label, bool enabled,
                    std::function<OpenPack::Result(OpenPack&)> change) {
    if (ImGui::MenuItem(label, nullptr, false, enabled))
        frame.later([change = std::move(change)](LevelEditor& edited) { change_pack(edited, change); });
}

void reorder_by_dragging(LevelFrame& frame, std::size_t key, const std::string& title) {
    constexpr const char* payload_name = "pack level";
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(payload_name, &key, sizeof key);
        text(title);
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(payload_name)) {
        frame.later([dragged = *static_cast<const std::size_t*>(payload->Data), key](LevelEditor& edited) {
            change_pack(edited, [&](OpenPack& pack) {
                const std::optional<std::size_t> from = pack.index_of(dragged);
                const std::optional<std::size_t> to = pack.index_of(key);
                return from && to ? pack.move(*from, *to) : OpenPack::Result{};
            });
        });
    }
    ImGui::EndDragDropTarget();
}

void draw_card_verdict(const Bounds& card, const CardVerdict& verdict) {
    const Rgba color = verdict.is_solvers                    ? color_of(*verdict.health)
                       : !verdict.severity                   ? theme::text_dim
                       : verdict.severity == Severity::error ? theme::error
                                                             : theme::warning;
    const Vec2 place{card.min.x + px(5), card.max.y - px(19)};
    text_at(to_imgui(place), static_cast<float>(card.max.x), verdict.words, color);
    if (verdict.health == nullptr || !verdict.health->thinking) return;
    Vec2 dots = card.max - Vec2{px(34), px(10)};
    // Long words leave the dots only the corner of the picture.
    if (place.x + ImGui::CalcTextSize(verdict.words.c_str()).x > dots.x - px(6)) {
        dots.y -= px(34);
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(dots - Vec2{px(6), px(6)}),
                                                  to_imgui(dots + Vec2{px(34), px(6)}), packed(bar_color));
    }
    draw_rating_dots(dots, verdict.health->thinking->rating());
}

void draw_pack_card(LevelFrame& frame, const OpenPack& pack, std::size_t index, float height) {
    const PackEntry& entry = pack.entries()[index];
    const std::string title =
        entry.level && !entry.level->name.empty() ? entry.level->name : entry.path.filename().string();
    const float picture_height = std::clamp(height - px(38), px(20), px(140));
    const float width = std::max(px(128), picture_height * 16 / 9);
    if (toggle_button("##card", frame.tab().file.path == entry.path, {width, picture_height + px(38)})) {
        frame.later([path = entry.path](LevelEditor& edited) { open_level(edited, path); });
    }
    const Bounds card = last_item_area();
    const bool visible = ImGui::IsItemVisible();
    const CardVerdict verdict = visible ? card_verdict(frame.editor, entry) : CardVerdict{};
    tooltip(verdict.details + (verdict.health != nullptr && verdict.health->thinking
                                   ? " The dots rate the thinking: a model player " +
                                         thinking_text(*verdict.health->thinking) + "."
                                   : ""),
            entry.path.filename().string() + ". Drag to reorder; right-click for more");
    reorder_by_dragging(frame, entry.key, title);
    if (ImGui::BeginPopupContextItem("menu")) {
        pack_menu_item(frame, "Move earlier", index > 0,
                       [index](OpenPack& changed) { return changed.move(index, index - 1); });
        pack_menu_item(frame, "Move later", index + 1 < pack.entries().size(),
                       [index](OpenPack& changed) { return changed.move(index, index + 1); });
        pack_menu_item(frame, "Duplicate", entry.level.has_value(),
                       [index](OpenPack& changed) { return changed.duplicate(index); });
        pack_menu_item(frame, "Remove from the pack", true,
                       [index](OpenPack& changed) { return changed.remove(index); });
        ImGui::EndPopup();
    }
    if (!visible) return;
    if (entry.level) {
        picture({card.min, {card.max.x, card.min.y + picture_height}}, entry.level->bounds(), 0.3,
                [&](Sketch& plain) {
                    Sketch sketch = plain.with(frame.editor.pictures()).with(pack.pack().theme);
                    draw_scene(sketch, entry.thumbnail.level, entry.thumbnail.trace);
                });
    }
    const auto right = static_cast<float>(card.max.x);
    text_at(to_imgui({card.min.x + px(5), card.max.y - px(36)}), right,
            std::to_string(index + 1) + ". " + title);
    draw_card_verdict(card, verdict);
}

void draw_pack_name(LevelFrame& frame, const OpenPack& pack) {
    // The buttons matter more than the name, and the name more than its label.
    const auto room = [] { return ImGui::GetContentRegionAvail().x - px(36); };
    if (room() > px(100)) {
        ImGui::AlignTextToFramePadding();
        text("Name", theme::text_dim);
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(std::clamp(room(), px(20), px(120)));
    frame.fields.draw("##pack name", pack.pack().name,
                      frame.receiver([](LevelEditor& edited, const std::string& name) {
                          change_pack(edited, [&](OpenPack& changed) { return changed.rename(name); });
                      }),
                      "The pack's name");
    tooltip("The pack's name, which players see as the title of the game and of its web page",
            pack.path().string());
}

}  // namespace

void draw_pack(LevelFrame& frame) {
    ImGui::SameLine(0, px(18));
    if (!frame.editor.pack) {
        action_button(frame, ActionId::new_pack);
        action_row(frame, std::array{RowButton{ActionId::open}});
        return wrapped_text(
            "A pack lists levels in the order in which they are played. Open one, or make a new one.",
            theme::text_dim);
    }
    const OpenPack& pack = *frame.editor.pack;
    draw_pack_name(frame, pack);
    std::vector<RowButton> buttons{{ActionId::add_to_pack, "Add this level", 6},
                                   {ActionId::run_pack, "Play"}};
    if (is_in_browser) buttons.push_back({ActionId::download_pack, "Download"});
    buttons.push_back({ActionId::add_file_to_pack, "Add a file…"});
    action_row(frame, buttons);

    if (ImGui::BeginChild("cards", {}, false, ImGuiWindowFlags_HorizontalScrollbar)) {
        const float height = ImGui::GetWindowHeight() - ImGui::GetStyle().ScrollbarSize - 1;
        for (std::size_t i = 0; i < pack.entries().size(); ++i) {
            // An open menu stays with its level when the pack changes under it.
            ImGui::PushID(static_cast<int>(pack.entries()[i].key));
            draw_pack_card(frame, pack, i, height);
            ImGui::PopID();
            ImGui::SameLine();
        }
        if (ImGui::IsWindowHovered())
            ImGui::SetScrollX(ImGui::GetScrollX() - px(80) * ImGui::GetIO().MouseWheel);
    }
    ImGui::EndChild();
}

}  // namespace moonbeam::ui
