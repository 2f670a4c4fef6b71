#include "editor/document/edited_level.hpp"

#include <fmt/core.h>

#include "editor/document/edits/kept_solution.hpp"
#include "editor/document/edits/solution_edits.hpp"
#include "editor/document/edits/structure.hpp"

namespace moonbeam::editor {

void EditedLevel::preview(const Change& change) {
    Level edited = document_.committed();
    change(edited);
    document_.preview(std::move(edited));
    find_selection();
}

void EditedLevel::preview_shown(const Change& change) {
    if (!show_solved) return preview(change);
    preview([&](Level& level) { edit_solved_state(level, change); });
}

void EditedLevel::preview_transform(const Change& change) {
    const Indices indices = movable();
    const auto is_scenery = [&](std::size_t i) { return !level().objects[i].player.any(); };
    const bool carries_rail =
        !show_solved && indices.size() == 1 && !level().objects[indices.front()].player.rail.empty();
    if (!carries_rail && (indices.size() < 2 || std::ranges::none_of(indices, is_scenery)))
        return preview_shown(change);
    preview([&](Level& level) { edit_both_states(level, change); });
}

void EditedLevel::drop_preview() {
    document_.cancel();
    forget_missing();
}

bool EditedLevel::record_step(std::string label) {
    Indices was_selected = selection_.find_in(document_.committed().objects);
    const Document::Outcome outcome = document_.commit(std::move(label));
    if (outcome == Document::Outcome::past_limits) {
        warnings.push_back(
            fmt::format("Not done: a level holds at most {} objects, coordinates go up to {}, and a polygon "
                        "needs 3 points.",
                        max_objects, max_coordinate));
    }
    if (outcome == Document::Outcome::changed) {
        selected_at_step_.resize(document_.position());
        selected_at_step_.back() = std::move(was_selected);
    }
    forget_missing();
    return outcome == Document::Outcome::changed;
}

void EditedLevel::commit(std::string label) {
    const Level before = document_.committed();
    if (!record_step(std::move(label))) return;
    if (const auto fault = rights_fault_in_solution(level()); fault && !rights_fault_in_solution(before))
        warnings.push_back(broken_solution_warning(*fault));
}

void EditedLevel::commit_and_play(std::string label) {
    Level before = document_.committed();
    if (record_step(std::move(label))) edit_to_play_ = {std::move(before), document_.committed_revision()};
}

const EditedLevel::EditToPlay* EditedLevel::edit_to_play() const {
    return edit_to_play_ && edit_to_play_->revision == document_.committed_revision() ? &*edit_to_play_
                                                                                      : nullptr;
}

void EditedLevel::commit_rights(std::string label) {
    Level before = document_.committed();
    if (with_other_rights(before, level()).empty()) return commit(std::move(label));
    document_.preview(with_trays_followed(before, level()));
    if (record_step(std::move(label)))
        edit_to_play_ = {
            .before = std::move(before), .revision = document_.committed_revision(), .changed_rights = true};
}

void EditedLevel::amend_solution(std::vector<Move> solution) {
    Level amended = document_.committed();
    amended.solution = std::move(solution);
    document_.amend(std::move(amended));
}

void EditedLevel::commit_new_id(std::size_t index, const std::string& id) {
    const Indices kept = selected();
    const std::uint64_t revision = selection_revision_;
    preview([&](Level& level) { rename(level, index, id); });
    commit("Rename");
    select(kept);
    selection_revision_ = revision;
}

void EditedLevel::commit_replacement(std::string label, const Level& replacement) {
    preview([&](Level& level) { level = replacement; });
    if (record_step(std::move(label))) forget_places();
}

void EditedLevel::go_to_step(std::size_t history_position) {
    drop_preview();
    selected_at_step_.resize(document_.steps().size() + 1);
    if (document_.position() == document_.steps().size()) selected_at_step_.back() = selected();
    const std::size_t objects_before = level().objects.size();
    const std::size_t selected_before = selected().size();
    document_.go_to(history_position);
    find_selection();
    forget_places();
    if (level().objects.size() != objects_before || selected().size() != selected_before)
        select(selected_at_step_[document_.position()]);
    forget_missing();
}

// They would now mean another point.
void EditedLevel::forget_places() {
    pivot.reset();
    selected_vertex.reset();
}

Indices EditedLevel::movable() const {
    Indices indices = selected();
    std::erase_if(indices, [&](std::size_t i) { return level().objects[i].locked; });
    return indices;
}

void EditedLevel::select(const Indices& indices) {
    const bool was_whole = selected().size() == selection_.indices().size();
    selection_ = Selection(level().objects, indices);
    selected_vertex.reset();
    if (was_whole && selected_ == selection_.indices()) return;
    selected_ = selection_.indices();
    ++selection_revision_;
    pivot.reset();
}

void EditedLevel::toggle_selected(std::size_t index) {
    Indices indices = selected();
    if (std::erase(indices, index) == 0) indices.push_back(index);
    select(indices);
}

// An id that has gone must not select whatever is next given that id.
void EditedLevel::forget_missing() {
    find_selection();
    if (selected_.size() != selection_.indices().size()) return select(selected_);
    selection_ = Selection(level().objects, selected_);
}

std::string broken_solution_warning(std::string_view fault) {
    return fmt::format("The stored solution no longer wins: {}", fault);
}

}  // namespace moonbeam::editor
