#include "editor/level/commands/offers.hpp"

#include <random>

#include "editor/level/derived/advisor.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/plays.hpp"

namespace moonbeam::editor {
namespace {

// Short enough to be typed again on the command line.
std::uint64_t fresh_seed() {
    return std::random_device()() % 100'000;
}

std::optional<Offer> chosen_offer(const Gallery& gallery) {
    const std::vector<Offer>& list = gallery.offers().list;
    return list.empty() ? std::nullopt : std::optional(list[gallery.chosen()]);
}

void open_gallery(LevelEditor& editor, Gallery::Purpose purpose) {
    editor.shell.modals.add(Modals::Rank::dialog, GalleryDialog{});
    editor.gallery().purpose = purpose;
    editor.gallery().shows_before = false;
    if (editor.tab() == nullptr) return;
    editor.tab()->finish_gesture();
    editor.gallery().revision = editor.tab()->document().committed_revision();
}

const Advice* current_advice(const LevelEditor& editor) {
    return editor.tab() != nullptr ? editor.advisor().advice_for(editor.tab()->edited()) : nullptr;
}

const RouteCard* shown_card(LevelEditor& editor) {
    return editor.tab() == nullptr ? nullptr : editor.advisor().solution_for(editor.tab()->edited());
}

void watch_from_the_start(Tab& tab, const Replay& replay) {
    tab.edited().show_solved = false;
    tab.canvas.playhead.tick = 0;
    tab.canvas.watch_replay(replay);
}

void store_moves_of(Tab& tab, const Win& win) {
    tab.edit("Store solution", [moves = win.moves](Level& level) { replace_solution(level, moves); });
}

}  // namespace

void offer_repairs(LevelEditor& editor) {
    open_gallery(editor, Gallery::Purpose::repairs);
    editor.gallery().find_repairs(editor.tab()->level(), Effort{}.seed);
}

void offer_puzzles(LevelEditor& editor) {
    open_gallery(editor, Gallery::Purpose::puzzles);
    editor.gallery().make_puzzles(editor.gallery().last_recipe, fresh_seed());
}

void offer_variations(LevelEditor& editor) {
    open_gallery(editor, Gallery::Purpose::variations);
    Recipe recipe = recipe_to_vary(editor.tab()->level());
    if (const Advice* advice = editor.advisor().advice_for(editor.tab()->edited());
        advice != nullptr && advice->thinking)
        recipe.difficulty = advice->thinking->rating();
    editor.gallery().make_puzzles(recipe, fresh_seed());
}

void offer_others(LevelEditor& editor) {
    Gallery& gallery = editor.gallery();
    if (editor.gallery().purpose == Gallery::Purpose::repairs)
        return gallery.find_repairs(editor.tab()->level(), gallery.seed() + 1);
    gallery.make_puzzles(gallery.recipe(), gallery.seed() + Gallery::puzzles_at_a_time);
}

void change_recipe(LevelEditor& editor, Recipe recipe) {
    const Recipe& old = editor.gallery().recipe();
    if (recipe == old) return;
    if (editor.gallery().purpose == Gallery::Purpose::puzzles) {
        const bool are_usual =
            recipe.with == old.with && old.with == usual_ingredients(old.style, old.difficulty);
        if (are_usual || recipe.style != old.style)
            recipe.with = usual_ingredients(recipe.style, recipe.difficulty);
        editor.gallery().last_recipe = recipe;
    }
    editor.gallery().make_puzzles(recipe, editor.gallery().seed());
}

void apply_offer(LevelEditor& editor) {
    std::optional<Offer> offer = chosen_offer(editor.gallery());
    if (!offer) return;
    const bool is_repair = editor.gallery().purpose == Gallery::Purpose::repairs;
    Tab& tab = *editor.tab();
    // Another program may have changed its file while the dialog was open.
    if (tab.document().committed_revision() != editor.gallery().revision) {
        editor.shell.warn("The level has changed, so the search starts again.");
        return is_repair ? offer_repairs(editor) : offer_variations(editor);
    }
    close_gallery(editor);
    offer->level.id = tab.level().id;
    offer->level.name = tab.level().name;
    tab.edited().commit_replacement(is_repair ? "Repair: " + offer->title : "Vary the level", offer->level);
    Indices altered;
    for (std::size_t i = 0; i < tab.level().objects.size(); ++i) {
        if (std::ranges::count(offer->alterations, tab.level().objects[i].id, &Alteration::object) > 0)
            altered.push_back(i);
    }
    // The plays show only while nothing is selected, and they say whether the repair has worked.
    if (report_in_view(editor) != nullptr) altered.clear();
    tab.edited().select(altered);
    editor.brush.tool = Tool::select;
    editor.shell.notify(!is_repair        ? "Varied. Ctrl+Z takes it back."
                        : altered.empty() ? "Repaired. Ctrl+Z takes it back."
                                          : "Repaired. What changed is selected, and Ctrl+Z takes it back.");
}

void open_offer(LevelEditor& editor) {
    const std::optional<Offer> offer = chosen_offer(editor.gallery());
    if (!offer) return;
    open_sample(editor, offer->level);
    editor.tab()->edited().mark_unsaved();
    close_gallery(editor);
}

void close_gallery(LevelEditor& editor) {
    editor.shell.modals.drop(Modals::Rank::dialog);
    editor.gallery().clear();
}

void watch_route(LevelEditor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    editor.advisor().chosen_card = card;
    editor.advisor().shown_solution.reset();
    watch_from_the_start(*editor.tab(), advice->cards[card].replay);
}

void watch_moves(LevelEditor& editor, std::vector<Move> moves, Tick last_tick) {
    if (const Advice* advice = current_advice(editor))
        watch_from_the_start(*editor.tab(),
                             {advice->puzzle->level(), std::move(moves), last_tick + ticks_per_second});
}

void mean_route(LevelEditor& editor, std::size_t card) {
    const Advice* advice = current_advice(editor);
    if (advice == nullptr || card >= advice->cards.size()) return;
    store_moves_of(*editor.tab(), advice->cards[card].win);
}

void show_solution(LevelEditor& editor, std::optional<std::size_t> number) {
    if (current_advice(editor) == nullptr) return;
    editor.advisor().shown_solution = number;
    editor.tab()->canvas.stop_replay();
    // The stored solution's pieces and light would lie over it.
    if (number) editor.tab()->edited().show_solved = false;
}

void watch_shown_solution(LevelEditor& editor) {
    if (const RouteCard* card = shown_card(editor)) watch_from_the_start(*editor.tab(), card->replay);
}

void store_shown_solution(LevelEditor& editor) {
    const RouteCard* card = shown_card(editor);
    if (card == nullptr) return;
    editor.tab()->canvas.stop_replay();
    store_moves_of(*editor.tab(), card->win);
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
    if (advice != nullptr && advice->solving.win) store_moves_of(*editor.tab(), *advice->solving.win);
}

}  // namespace moonbeam::editor
