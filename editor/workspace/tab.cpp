#include "editor/workspace/tab.hpp"

#include <utility>

namespace moonbeam::editor {

std::string Tab::title() const {
    if (!file.path.empty()) return file.path.filename().string();
    const std::string name = level().name.empty() ? "Untitled" : level().name;
    return playhead.replay ? "Replay of " + name : name;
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

void Tab::finish_gesture() {
    if (gesture) gesture->confirm();
    cancel();
}

void Tab::select_id(std::string_view id) {
    finish_gesture();
    const std::optional<std::size_t> index = level().objects.index_of(id);
    select(index ? Indices{*index} : Indices{});
}

void Tab::cancel() {
    gesture.reset();
    drop_preview();
}

void Tab::rename_object(std::size_t index, const std::string& id) {
    finish_gesture();
    commit_new_id(index, id);
}

void Tab::replace_level(std::string label, const Level& replacement) {
    cancel();
    commit_replacement(std::move(label), replacement);
}

void Tab::go_to(std::size_t history_position) {
    cancel();
    go_to_step(history_position);
}

}  // namespace moonbeam::editor
