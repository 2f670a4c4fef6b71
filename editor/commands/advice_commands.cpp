#include "editor/commands/advice_commands.hpp"

#include <random>

#include "core/solve/generator.hpp"

namespace moonbeam::editor {
namespace {

const Advice* current_advice(const Editor& editor) {
    return editor.tab() != nullptr ? editor.advisor.advice_for(*editor.tab()) : nullptr;
}

}  // namespace

void block_shortcut(Editor& editor, std::size_t shortcut) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || shortcut >= advice->walls.size() || !advice->walls[shortcut]) return;
    editor.tab()->edit("Block shortcut",
                       [wall = *advice->walls[shortcut]](Level& level) { level.objects.add(wall); });
    editor.tab()->select({editor.tab()->level().objects.size() - 1});
}

void watch_route(Editor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    editor.advisor.chosen_card = card;
    editor.tab()->show_solved = false;
    editor.tab()->playhead.tick = 0;
    editor.tab()->watch_replay(advice->cards[card].replay);
}

void mean_route(Editor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    editor.tab()->edit("Store solution",
                       [moves = advice->cards[card].win.moves](Level& level) { level.solution = moves; });
}

void set_stars_to_fewest(Editor& editor) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || !advice->fewest) return;
    editor.tab()->edit("Set stars", [fewest = static_cast<double>(*advice->fewest)](Level& level) {
        level.star_pieces = {fewest, std::max(fewest + 1, level.star_pieces.value_or(Vec2{}).y)};
    });
}

void store_found_solution(Editor& editor) {
    const Advice* advice = current_advice(editor);
    if (advice != nullptr && advice->solving.win)
        editor.tab()->edit("Store solution",
                           [moves = advice->solving.win->moves](Level& level) { level.solution = moves; });
}

void surprise_me(Editor& editor) {
    Prompt prompt{"Surprise me",
                  "Moonbeam makes up a puzzle that is proved to have no shortcut. How many mirrors?",
                  {},
                  1};
    for (std::size_t mirrors = 2; mirrors <= 5; ++mirrors) {
        prompt.choices.push_back(
            {std::to_string(mirrors), [&editor, mirrors] {
                 editor.generator.start(
                     [mirrors, seed = std::random_device()() % 100'000](Job<Level>::Link& link) {
                         Effort effort = effort_for(link, 0);
                         effort.seed = seed;
                         if (std::optional<Level> level = surprise_puzzle(mirrors, effort))
                             link.publish(std::move(*level));
                     });
             }});
    }
    prompt.choices.push_back({"Cancel", [&editor] { editor.generator.forget(); }});
    editor.ask(std::move(prompt));
}

}  // namespace moonbeam::editor
