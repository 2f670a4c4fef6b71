#include <fmt/core.h>

#include "core/draw/scene_art.hpp"
#include "core/io/text.hpp"
#include "core/solve/rating/obvious_player.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

using editor::Gallery;

void recipe_label(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    text(words, theme::text_dim);
}

template <class Value>
void recipe_button(LevelFrame& frame, const std::string& label, Value Recipe::*member, Value value,
                   std::string_view help) {
    Recipe recipe = frame.editor.gallery().recipe();
    ImGui::SameLine(0, px(3));
    if (toggle_button(label.c_str(), recipe.*member == value)) {
        recipe.*member = value;
        frame.later([recipe](LevelEditor& edited) { change_recipe(edited, recipe); });
    }
    tooltip(help);
}

void ingredient_box(LevelFrame& frame, const char* label, bool Ingredients::*member, std::string_view help) {
    Recipe recipe = frame.editor.gallery().recipe();
    if (ImGui::Checkbox(label, &(recipe.with.*member)))
        frame.later([recipe](LevelEditor& edited) { change_recipe(edited, recipe); });
    tooltip(help);
    ImGui::SameLine();
}

// On the same line if there is room for so many points.
void next_group(float width) {
    ImGui::SameLine(0, px(18));
    if (ImGui::GetContentRegionAvail().x < px(width)) ImGui::NewLine();
}

std::string what_is_kept(const Level& kept) {
    if (kept.objects.empty())
        return "Nothing is locked, so only the size and the look are kept. Lock the objects that should "
               "stay.";
    return fmt::format(
        "Each one keeps what is locked, and the scenery: {}. A locked mirror may become a decoy.",
        count_of(kept.objects.size(), "object"));
}

void draw_recipe(LevelFrame& frame) {
    const Recipe& recipe = frame.editor.gallery().recipe();
    if (frame.editor.gallery().purpose == Gallery::Purpose::variations) {
        wrapped_text(what_is_kept(recipe.kept));
    } else {
        recipe_label("Style ");
        recipe_button(frame, "Landscape", &Recipe::style, PuzzleStyle::landscape,
                      "Mirrors to turn, over ground and cliffs");
        recipe_button(frame, "Board", &Recipe::style, PuzzleStyle::board,
                      "Pieces to take from a tray and put on cells, with exactly one solution");
        next_group(230);
    }
    recipe_label("Difficulty ");
    for (int rating = 1; rating <= Thinking::highest_rating; ++rating)
        recipe_button(frame, fmt::format("{}##difficulty", rating), &Recipe::difficulty, rating,
                      "How many dead ends a model player meets");
    next_group(320);
    recipe_label("Pieces ");
    for (std::size_t pieces = 0; pieces <= most_generated_pieces; ++pieces)
        recipe_button(frame, pieces == 0 ? "Any" : fmt::format("{}##pieces", pieces), &Recipe::pieces, pieces,
                      "How many pieces the solution moves");
    next_group(340);
    ingredient_box(frame, "Splitters", &Ingredients::splitters, "The light is parted between several houses");
    ingredient_box(frame, "Colours", &Ingredients::colours, "Houses want a colour, and filters give it");
    ingredient_box(frame, "Decoys", &Ingredients::decoys,
                   "Mirrors and filters that look as if they might help");
    if (recipe.style == PuzzleStyle::landscape)
        ingredient_box(frame, "Water", &Ingredients::water, "The light bounces off a lake");
    ImGui::NewLine();
}

using editor::Offer;

constexpr std::size_t cards_in_a_row = 2;

// What goes is marked in the picture of before, and the rest in that of after.
void mark_alterations(Sketch& sketch, const Offer& offer, bool is_before, double width) {
    for (const Alteration& alteration : offer.alterations) {
        const bool goes = alteration.sort == Alteration::Sort::remove_wall;
        // Ground that is new all over needs no pointing at.
        if (goes != is_before || alteration.sort == Alteration::Sort::lay_ground) continue;
        sketch.stroke(alteration.place, goes ? theme::error : theme::guide, sketch.points(width));
    }
}

void draw_still(const LevelFrame& frame, const Offer& offer, const Bounds& area, double detail,
                bool is_before) {
    constexpr std::size_t most_legs = 2000;
    const LevelEditor& editor = frame.editor;
    const Still& still = is_before ? offer.before : offer.solved;
    picture(area, still.level.bounds(), detail, [&](Sketch& plain) {
        Sketch sketch = plain.with(editor.pictures())
                            .with(editor.gallery().purpose == Gallery::Purpose::puzzles ? ThemeChoice{}
                                                                                        : pack_theme(editor));
        draw_scene(sketch, still.level, still.trace, {.most_legs = most_legs});
        mark_alterations(sketch, offer, is_before, 1.5 / std::sqrt(detail));
    });
}

void take_chosen(LevelFrame& frame) {
    frame.later(frame.editor.gallery().purpose == Gallery::Purpose::puzzles ? editor::open_offer
                                                                            : editor::apply_offer);
}

void choose(LevelFrame& frame, std::size_t index) {
    frame.later([index](LevelEditor& edited) { edited.gallery().choose(index); });
}

// A variation's title holds the designer's own words.
std::string caption_of(const Offer& offer) {
    constexpr std::size_t longest_caption = 100;
    return printable(shortened(offer.title, longest_caption));
}

float caption_width(float card_width) {
    return card_width - px(10);
}

// All cards leave room for the longest title, so that their pictures are of one size.
float height_of_titles(const editor::Offers& offers, float card_width) {
    float height = ImGui::GetFontSize();
    for (const Offer& offer : offers.list)
        height = std::max(
            height,
            ImGui::CalcTextSize(caption_of(offer).c_str(), nullptr, false, caption_width(card_width)).y);
    return height;
}

void draw_offer_card(LevelFrame& frame, std::size_t index, ImVec2 size, float title_height) {
    const Gallery& gallery = frame.editor.gallery();
    const Offer& offer = gallery.offers().list[index];
    if (toggle_button("##offer", index == gallery.chosen(), size)) choose(frame, index);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && index == gallery.chosen())
        take_chosen(frame);
    tooltip(offer.title);
    if (!ImGui::IsItemVisible()) return;
    const Bounds area = last_item_area();
    const auto right = static_cast<float>(area.max.x) - px(4);
    const double title_top = area.max.y - px(23) - title_height;
    draw_still(frame, offer, Bounds{area.min, {area.max.x, title_top}}.grown(-px(3)), 0.35,
               gallery.shows_before && frame.editor.gallery().purpose != Gallery::Purpose::repairs);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_imgui({area.min.x + px(6), title_top}),
                                        ImGui::GetColorU32(ImGuiCol_Text), caption_of(offer).c_str(), nullptr,
                                        caption_width(size.x));
    text_at(to_imgui({area.min.x + px(6), area.max.y - px(21)}), right, offer.verdict,
            offer.is_sound ? theme::player : theme::warning);
}

void draw_offer_cards(LevelFrame& frame) {
    const Gallery& gallery = frame.editor.gallery();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
    const float width = std::floor((room.x - gap.x) / 2);
    const float title_height = height_of_titles(gallery.offers(), width);
    const ImVec2 size{width, std::max(px(74) + title_height, std::floor((room.y - 2 * gap.y) / 3))};
    const std::size_t count = gallery.offers().list.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (i % cards_in_a_row != 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        draw_offer_card(frame, i, size, title_height);
        ImGui::PopID();
    }
    if (!gallery.is_searching()) return;
    if (count % cards_in_a_row != 0) ImGui::SameLine();
    ImGui::BeginDisabled();
    ImGui::Button("Searching…", size);
    ImGui::EndDisabled();
}

void draw_chosen_offer(LevelFrame& frame) {
    const Gallery& gallery = frame.editor.gallery();
    const editor::Offers& offers = gallery.offers();
    const bool repairs = frame.editor.gallery().purpose == Gallery::Purpose::repairs;
    if (offers.list.empty()) {
        if (gallery.is_searching())
            return wrapped_text(repairs ? "Each repair goes to the prover before it is shown."
                                        : "Each puzzle is proved before it is shown.",
                                theme::text_dim);
        if (!offers.reason.empty())
            wrapped_text((repairs ? "No repair was found. " : "") + offers.reason, theme::warning);
        return;
    }
    const Offer& offer = offers.list[gallery.chosen()];
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const auto aspect = static_cast<float>(offer.level.size.y / offer.level.size.x);
    ImGui::Dummy({room.x, std::clamp(room.x * aspect, px(60), std::max(px(60), room.y - px(125)))});
    draw_still(frame, offer, last_item_area(), 0.8, gallery.shows_before);
    for (const bool before : {true, false}) {
        const char* label = before ? (repairs ? "Before" : "Start") : (repairs ? "After" : "Solved");
        if (toggle_button(label, before == gallery.shows_before, {px(70), 0}))
            frame.later([before](LevelEditor& edited) { edited.gallery().shows_before = before; });
        tooltip("Compare the two", "Tab");
        ImGui::SameLine();
    }
    text(offer.title);
    ImGui::BeginChild("words");
    if (!offer.remark.empty()) wrapped_text(offer.remark, offer.is_sound ? theme::text : theme::warning);
    if (repairs && !offers.reason.empty()) wrapped_text(offers.reason, theme::warning);
    for (const std::string& step : offer.steps) wrapped_text(step);
    if (!repairs) wrapped_text(thinking_caveat, theme::text_dim);
    if (!repairs && !offers.reason.empty()) wrapped_text(offers.reason, theme::text_dim);
    ImGui::EndChild();
}

void follow_gallery_keys(LevelFrame& frame) {
    const std::size_t chosen = frame.editor.gallery().chosen();
    // A step past either end is no index, and is ignored.
    if (frame.pressed(Key::left)) choose(frame, chosen - 1);
    if (frame.pressed(Key::right)) choose(frame, chosen + 1);
    if (frame.pressed(Key::up)) choose(frame, chosen - cards_in_a_row);
    if (frame.pressed(Key::down)) choose(frame, chosen + cards_in_a_row);
    if (frame.pressed(Key::enter)) take_chosen(frame);
    if (frame.pressed(Key::tab))
        frame.later(
            [](LevelEditor& edited) { edited.gallery().shows_before = !edited.gallery().shows_before; });
}

void draw_gallery_buttons(LevelFrame& frame) {
    const Gallery& gallery = frame.editor.gallery();
    const float top = ImGui::GetCursorPosY();
    std::vector<std::string> labels{"Cancel"};
    if (!gallery.offers().list.empty()) {
        if (frame.editor.gallery().purpose != Gallery::Purpose::repairs)
            labels.insert(labels.begin(), "Open in a new tab");
        if (frame.editor.gallery().purpose != Gallery::Purpose::puzzles)
            labels.insert(labels.begin(), "Apply");
    }
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels, labels.size() > 1 ? 0 : 1);
    if (clicked == labels.size() - 1) {
        frame.later(editor::close_gallery);
    } else if (clicked == 0) {
        take_chosen(frame);
    } else if (clicked) {
        frame.later(editor::open_offer);
    }
    ImGui::SetCursorPosY(top + px(4) + ImGui::GetStyle().ItemSpacing.y);
    const bool may_find_others = frame.editor.gallery().purpose != Gallery::Purpose::repairs ||
                                 !gallery.offers().list.empty() || !gallery.offers().reason.empty();
    if (may_find_others && ImGui::Button("Show others", {px(120), px(28)})) frame.later(editor::offer_others);
    if (!gallery.is_searching()) return;
    if (may_find_others) ImGui::SameLine();
    if (ImGui::Button("Stop", {px(90), px(28)}))
        frame.later([](LevelEditor& edited) { edited.gallery().stop(); });
}

}  // namespace

void draw_gallery(LevelFrame& frame) {
    const Gallery::Purpose purpose = frame.editor.gallery().purpose;
    const editor::Offers& offers = frame.editor.gallery().offers();
    if (!begin_dialog(purpose == Gallery::Purpose::repairs   ? "Repair the puzzle"
                      : purpose == Gallery::Purpose::puzzles ? "Generate a puzzle"
                                                             : "Vary this level",
                      {1160, 700}))
        return;
    if (purpose == Gallery::Purpose::repairs) {
        wrapped_text(offers.finding.empty() ? "Looking for shortcuts…" : offers.finding);
    } else {
        draw_recipe(frame);
    }
    ImGui::Spacing();
    const float height = ImGui::GetContentRegionAvail().y - px(48);
    ImGui::BeginChild("chosen", {std::floor(0.6F * ImGui::GetContentRegionAvail().x), height});
    draw_chosen_offer(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, px(14));
    ImGui::BeginChild("offers", {0, height});
    draw_offer_cards(frame);
    ImGui::EndChild();
    follow_gallery_keys(frame);
    draw_gallery_buttons(frame);
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
