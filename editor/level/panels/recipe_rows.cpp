#include <fmt/core.h>

#include "core/io/text.hpp"
#include "editor/level/commands/design_commands.hpp"
#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

void recipe_label(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    text(words, theme::text_dim);
}

template <class Value>
void recipe_button(Frame& frame, const std::string& label, Value Recipe::*member, Value value,
                   std::string_view help) {
    Recipe recipe = frame.editor.gallery.recipe();
    ImGui::SameLine(0, px(3));
    if (toggle_button(label.c_str(), recipe.*member == value)) {
        recipe.*member = value;
        frame.later([recipe](Editor& edited) { change_recipe(edited, recipe); });
    }
    tooltip(help);
}

void ingredient_box(Frame& frame, const char* label, bool Ingredients::*member, std::string_view help) {
    Recipe recipe = frame.editor.gallery.recipe();
    if (ImGui::Checkbox(label, &(recipe.with.*member)))
        frame.later([recipe](Editor& edited) { change_recipe(edited, recipe); });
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

}  // namespace

void draw_recipe(Frame& frame) {
    const Recipe& recipe = frame.editor.gallery.recipe();
    if (frame.editor.dialog == editor::Dialog::variations) {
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

}  // namespace moonbeam::ui
