#include "editor/level/document/edited_level.hpp"

#include <fmt/core.h>

#include "core/level/layers.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/structure.hpp"

namespace moonbeam::editor {
namespace {

void drop_if_a_shape_is_spoiled(EditedLevel& edited) {
    const std::optional<std::string> fault = spoiled_shape(edited.document().committed(), edited.level());
    if (!fault) return;
    edited.warnings.push_back(fmt::format("Not done: {}.", *fault));
    edited.drop_preview();
}

}  // namespace

Selection::Selection(const ObjectList& objects, Indices indices) : indices_(sorted_once(std::move(indices))) {
    if (!indices_.empty()) objects_ = objects;
}

Indices Selection::find_in(const ObjectList& objects) const {
    const auto is_in_place = [&](std::size_t i) {
        return i < objects.size() &&
               (objects.shared_at(i) == objects_.shared_at(i) || objects[i].id == objects_[i].id);
    };
    if (std::ranges::all_of(indices_, is_in_place)) return indices_;
    // Taking back a paste or a duplicate leaves nothing to look for.
    if (objects.size() <= indices_.front()) {
        bool only_shorter = true;
        objects.for_each_difference(objects_, [&](std::size_t) { only_shorter = false; });
        if (only_shorter) return {};
    }
    std::unordered_set<std::string_view> ids(indices_.size());
    for (const std::size_t index : indices_) ids.insert(objects_[index].id);
    return indices_where(objects, [&](const Object& object) { return ids.contains(object.id); });
}

void EditedLevel::preview(const Change& change) {
    Level edited = document_.committed();
    change(edited);
    if (const Done done = open_copy_ ? apply_edit(edited, document_.committed(), *open_copy_) : Done{}; !done)
        warnings = {fmt::format("Only this copy has changed, or {}.", done.error())};
    document_.preview(std::move(edited));
    find_selection();
}

void EditedLevel::preview_shown(const Change& change) {
    if (!show_solved) return preview(change);
    preview([&](Level& level) { edit_solved_state(level, solved_moment, change); });
}

void EditedLevel::preview_transform(const Change& change) {
    const Indices indices = movable();
    const auto is_fixed = [&](std::size_t i) { return !level().objects[i].is_piece(); };
    const bool carries_rail =
        !show_solved && indices.size() == 1 && !level().objects[indices.front()].player.rail.empty();
    if (!carries_rail && (indices.size() < 2 || std::ranges::none_of(indices, is_fixed)))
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
    drop_if_a_shape_is_spoiled(*this);
    const Level before = document_.committed();
    if (!record_step(std::move(label))) return;
    if (const auto fault = rights_fault_in_solution(level()); fault && !rights_fault_in_solution(before))
        warnings.push_back(broken_solution_warning(*fault));
}

void EditedLevel::commit_and_play(std::string label) {
    drop_if_a_shape_is_spoiled(*this);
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
    close_copy();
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
    if (indices.empty()) return indices;
    const Layers layers(level());
    std::erase_if(indices, [&](std::size_t i) { return layers.is_locked(level().objects[i]); });
    return indices;
}

void EditedLevel::select(const Indices& indices) {
    const bool was_whole = selected().size() == selection_.indices().size();
    selection_ = Selection(level().objects, indices);
    selected_vertex.reset();
    if (was_whole && selected_ == selection_.indices()) return;
    selected_ = selection_.indices();
    if (!selected_.empty()) active_layer_ = level().objects[selected_.back()].layer;
    ++selection_revision_;
    pivot.reset();
}

void EditedLevel::toggle_selected(const Indices& indices) {
    Indices toggled = selected();
    if (std::ranges::all_of(indices, [&](std::size_t i) { return is_selected(i); })) {
        std::erase_if(toggled, [&](std::size_t i) { return std::ranges::binary_search(indices, i); });
    } else {
        toggled.insert(toggled.end(), indices.begin(), indices.end());
    }
    select(toggled);
}

// An id that has gone must not select whatever is next given that id.
void EditedLevel::forget_missing() {
    if (open_copy_ && !find_copy(level(), *open_copy_)) close_copy();
    if (!active_layer_.empty() && std::ranges::count(Layers(level()).all(), active_layer_, &Layer::name) == 0)
        active_layer_.clear();
    find_selection();
    if (selected_.size() != selection_.indices().size()) return select(selected_);
    selection_ = Selection(level().objects, selected_);
}

std::string broken_solution_warning(std::string_view fault) {
    return fmt::format("The stored solution no longer wins: {}", fault);
}

}  // namespace moonbeam::editor
