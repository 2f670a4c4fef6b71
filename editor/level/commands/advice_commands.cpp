#include "editor/level/commands/advice_commands.hpp"

#include "editor/level/derived/advisor.hpp"
#include "editor/level/edits/solution_edits.hpp"

namespace moonbeam::editor {
namespace {

const Advice* current_advice(const LevelEditor& editor) {
    return editor.tab() != nullptr ? editor.advisor().advice_for(editor.tab()->edited()) : nullptr;
}

}  // namespace

void watch_route(LevelEditor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    editor.advisor().chosen_card = card;
    editor.tab()->edited().show_solved = false;
    editor.tab()->canvas.playhead.tick = 0;
    editor.tab()->canvas.watch_replay(advice->cards[card].replay);
}

void mean_route(LevelEditor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    editor.tab()->edit("Store solution", [moves = advice->cards[card].win.moves](Level& level) {
        replace_solution(level, moves);
    });
}

void set_stars_to_fewest(LevelEditor& editor) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || !advice->fewest) return;
    editor.tab()->edit("Set stars", [fewest = static_cast<double>(*advice->fewest)](Level& level) {
        level.star_pieces = {fewest, std::max(fewest + 1, level.star_pieces.value_or(Vec2{}).y)};
    });
}

void store_found_solution(LevelEditor& editor) {
    const Advice* advice = current_advice(editor);
    if (advice != nullptr && advice->solving.win)
        editor.tab()->edit("Store solution", [moves = advice->solving.win->moves](Level& level) {
            replace_solution(level, moves);
        });
}

}  // namespace moonbeam::editor
