#include "editor/model/document/tab.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/level/pose.hpp"
#include "editor/model/edits/kept_solution.hpp"
#include "editor/model/edits/solution_edits.hpp"
#include "editor/model/edits/structure.hpp"

namespace moonbeam::editor {

std::string Tab::title() const {
    if (!file.path.empty()) return file.path.filename().string();
    return level().name.empty() ? "Untitled" : level().name;
}

void Tab::preview(const Change& change) {
    Level edited = document_.committed();
    change(edited);
    document_.preview(std::move(edited));
    rewind_after_edit();
}

// A replay no longer fits the level, and bodies would have to be run again from the start in every frame of a
// drag.
void Tab::rewind_after_edit() {
    if (!std::exchange(replay_, std::nullopt) && (tick == 0 || !has_bodies(level()))) return;
    tick = 0;
    timeline_running = false;
}

void Tab::preview_shown(const Change& change) {
    if (!show_solved) return preview(change);
    preview([&](Level& level) { edit_solved_state(level, change); });
}

void Tab::preview_transform(const Change& change) {
    const Indices indices = movable();
    const auto is_scenery = [&](std::size_t i) { return !level().objects[i].player.any(); };
    const bool carries_rail =
        !show_solved && indices.size() == 1 && !level().objects[indices.front()].player.rail.empty();
    if (!carries_rail && (indices.size() < 2 || std::ranges::none_of(indices, is_scenery)))
        return preview_shown(change);
    preview([&](Level& level) { edit_both_states(level, change); });
}

bool Tab::record_step(std::string label) {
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

void Tab::commit_and_test(std::string label, FaultFinder find_fault) {
    const Level before = document_.committed();
    if (!record_step(std::move(label))) return;
    if (const std::optional<std::string> fault = find_fault(level()); fault && !find_fault(before))
        warnings.push_back("The stored solution no longer wins: " + *fault);
}

void Tab::commit(std::string label) {
    commit_and_test(std::move(label), rights_fault_in_solution);
}

void Tab::commit_and_play(std::string label) {
    commit_and_test(std::move(label), fault_in_solution);
}

void Tab::commit_rights(std::string label) {
    if (with_other_rights(document_.committed(), level()).empty()) return commit(std::move(label));
    document_.preview(with_solution_kept(document_.committed(), level()));
    commit_and_play(std::move(label));
}

void Tab::edit(std::string label, const Change& change) {
    finish_gesture();
    preview(change);
    commit(std::move(label));
}

void Tab::edit_objects(std::string label, const Indices& indices, bool is_pose,
                       const std::function<void(Object&)>& change) {
    finish_gesture();
    if (std::ranges::any_of(indices, [&](std::size_t i) { return i >= level().objects.size(); })) return;
    const Change change_all = [&](Level& edited) { edit_each(edited, indices, change); };
    if (is_pose) {
        preview_shown(change_all);
        commit(std::move(label));
    } else {
        preview(change_all);
        commit_rights(std::move(label));
    }
}

void Tab::rename_object(std::size_t index, const std::string& id) {
    finish_gesture();
    const Indices kept = selected();
    const std::uint64_t revision = selection_revision_;
    edit("Rename", [&](Level& level) { rename(level, index, id); });
    select(kept);
    selection_revision_ = revision;
}

void Tab::replace_level(std::string label, const Level& replacement) {
    cancel();
    preview([&](Level& level) { level = replacement; });
    if (record_step(std::move(label))) forget_places();
}

void Tab::finish_gesture() {
    if (gesture) gesture->confirm();
    cancel();
}

void Tab::cancel() {
    gesture.reset();
    document_.cancel();
    forget_missing();
}

void Tab::go_to(std::size_t history_position) {
    cancel();
    selected_at_step_.resize(document_.steps().size() + 1);
    if (document_.position() == document_.steps().size()) selected_at_step_.back() = selected();
    const std::size_t objects_before = level().objects.size();
    const std::size_t selected_before = selected().size();
    document_.go_to(history_position);
    rewind_after_edit();
    forget_places();
    if (level().objects.size() != objects_before || selected().size() != selected_before)
        select(selected_at_step_[document_.position()]);
    forget_missing();
}

// They would now mean another point.
void Tab::forget_places() {
    pivot.reset();
    selected_vertex.reset();
}

void Tab::mark_saved(bool saved) {
    saved ? document_.mark_saved() : document_.mark_unsaved();
}

const Indices& Tab::selected() const {
    if (std::exchange(selected_for_, document_.revision()) != document_.revision())
        selected_ = selection_.find_in(level().objects);
    return selected_;
}

const Object* Tab::only_selected() const {
    return selected().size() == 1 ? &shown().level.objects[selected().front()] : nullptr;
}

Indices Tab::movable() const {
    Indices indices = selected();
    std::erase_if(indices, [&](std::size_t i) { return level().objects[i].locked; });
    return indices;
}

void Tab::select(const Indices& indices) {
    const bool was_whole = selected().size() == selection_.indices().size();
    selection_ = Selection(level().objects, indices);
    selected_vertex.reset();
    if (was_whole && selected_ == selection_.indices()) return;
    selected_ = selection_.indices();
    ++selection_revision_;
    pivot.reset();
}

void Tab::select_id(std::string_view id) {
    finish_gesture();
    const std::optional<std::size_t> index = level().objects.index_of(id);
    select(index ? Indices{*index} : Indices{});
}

void Tab::toggle_selected(std::size_t index) {
    Indices indices = selected();
    if (std::erase(indices, index) == 0) indices.push_back(index);
    select(indices);
}

void Tab::reveal(Vec2 point) {
    if (view.visible().grown(-view.points(10)).contains(point)) return;
    view.centre = point;
    needs_fit = false;
}

// An id that has gone must not select whatever is next given that id.
void Tab::forget_missing() {
    if (selected().size() != selection_.indices().size()) return select(selected());
    selection_ = Selection(level().objects, selected());
}

}  // namespace moonbeam::editor
