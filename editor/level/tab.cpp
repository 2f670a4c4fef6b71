#include "editor/level/tab.hpp"

#include <utility>

#include "core/io/text.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/layer_edits.hpp"

namespace moonbeam::editor {

std::string Tab::title() const {
    if (!file.path.empty()) return file.path.filename().string();
    if (recording && document().steps().empty()) return recording->title;
    return level().name.empty() ? "Untitled" : level().name;
}

std::string Tab::window_title() const {
    std::string name = printable(title()) + (is_unsaved() ? "*" : "");
    if (!playtest) return name;
    return name + (playtest->session().game().won_at() ? " - Won" : " - Playtest");
}

bool Tab::advance(double seconds) {
    if (playtest) return playtest->advance(seconds);
    Playhead& playhead = canvas.playhead;
    // A timeline that is too heavy for real time runs as fast as it can be worked out.
    if (!playhead.running || canvas.derived().is_seeking()) return false;
    playhead.tick =
        std::min(playhead.tick + timeline_clock_.ticks_in(seconds, playhead.speed), canvas.timeline_end());
    playhead.running = has_timeline() && playhead.tick < canvas.timeline_end();
    return true;
}

void Tab::take_spare_key(Shell& shell, const Chord& chord) {
    if (!playtest && !selected().empty() && edited().movable().empty() && !chord.keys.ctrl &&
        chord.key != key_of(' '))
        shell.warn("The selection is locked, or its layer is. " +
                   shell.actions.of(ActionId::lock).shortcut() + " unlocks an object.");
}

// The text is confirmed in a shell of its own, so that nothing changes here before the designer says so.
void Tab::note_typing(const Shell& shell, const std::function<void(Shell&)>& confirm) {
    if (std::exchange(with_typed_text, std::nullopt)) ++typed_revision;
    if (!confirm) return;
    const auto twin = std::make_shared<Tab>(document().committed(), number());
    twin->file.path = file.path;
    twin->edited().select(selected());
    twin->edited().selected_vertex = edited().selected_vertex;
    twin->edited().show_solved = edited().show_solved;
    twin->edited().solved_moment = edited().solved_moment;
    if (edited().open_copy()) twin->edited().open_copy(*edited().open_copy());
    Shell rehearsal({shell.host.folders, shell.host.clipboard});
    rehearsal.add(twin);
    rehearsal.show(*twin);
    confirm(rehearsal);
    if (twin->document().steps().empty()) return;
    with_typed_text = twin->document().committed();
    ++typed_revision;
}

void Tab::edit(std::string label, const Change& change) {
    finish_gesture();
    edited().preview(change);
    edited().commit(std::move(label));
}

bool Tab::try_edit(std::string label, const std::function<tl::expected<void, std::string>(Level&)>& change) {
    tl::expected<void, std::string> done;
    finish_gesture();
    edited().preview([&](Level& level) { done = change(level); });
    if (done) {
        edited().commit_and_play(std::move(label));
    } else {
        edited().drop_preview();
        edited().warnings.push_back("Not done: " + done.error() + ".");
    }
    return done.has_value();
}

void Tab::move_selection_to_layer(const std::string& name) {
    edit("Move to layer", [&, indices = selected()](Level& level) { move_to_layer(level, indices, name); });
    edited().set_active_layer(name);
}

void Tab::edit_objects(std::string label, const Indices& indices, bool is_pose,
                       const std::function<void(Object&)>& change) {
    finish_gesture();
    if (std::ranges::any_of(indices, [&](std::size_t i) { return i >= level().objects.size(); })) return;
    const Change change_all = [&](Level& changed) {
        edit_each(changed, indices, [&](Object& object) {
            const PlayerRights before = object.player;
            change(object);
            keep_on_cells(before, object.player, changed.cell);
        });
    };
    if (is_pose) {
        edited().preview_shown(change_all);
        edited().commit(std::move(label));
    } else {
        edited().preview(change_all);
        edited().commit_rights(std::move(label));
    }
}

void Tab::finish_gesture() {
    if (gesture) gesture->confirm();
    cancel();
}

void Tab::select_id(std::string_view id) {
    finish_gesture();
    const std::optional<std::size_t> index = level().objects.index_of(id);
    edited().select(index ? Indices{*index} : Indices{});
}

void Tab::cancel() {
    gesture.reset();
    edited().drop_preview();
}

void Tab::rename_object(std::size_t index, const std::string& id) {
    finish_gesture();
    edited().commit_new_id(index, id);
}

void Tab::replace_level(std::string label, const Level& replacement) {
    cancel();
    edited().commit_replacement(std::move(label), replacement);
}

void Tab::go_to(std::size_t history_position) {
    cancel();
    edited().go_to_step(history_position);
}

Tab* find_tab(const Shell& shell, std::uint64_t number) {
    for (Tab* tab : shell.all<Tab>()) {
        if (tab->number() == number) return tab;
    }
    return nullptr;
}

}  // namespace moonbeam::editor
