#include "tests/rigs/editor_rig.hpp"

#include <utility>

#include "editor/level/view/canvas_events.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

Chord chord_named(std::string_view text) {
    const Modifiers keys{mentions(text, "Ctrl+"), mentions(text, "Shift+"), mentions(text, "Alt+")};
    for (auto key = static_cast<char32_t>(Key::escape); key <= static_cast<char32_t>(Key::f5); ++key) {
        if (const Chord chord{static_cast<Key>(key), keys}; editor::chord_text(chord) == text) return chord;
    }
    return {key_of(text.back()), keys};
}

UserFolders folders_in(const Scratch& home) {
    return {home / "config/moonbeam", home / "state/moonbeam", home / "data/moonbeam"};
}

EditorRig::EditorRig(const Level& level)
    : whole({folders_in(home),
             {[this](const auto& then) { then(clipboard); },
              [this](const std::string& text) { clipboard = text; }}}) {
    // What a frame would wait a moment for is waited out, so that no test depends on the machine's speed.
    shell.grace = std::chrono::minutes(10);
    editor.add_tab(level);
}

editor::Tab& EditorRig::tab() const {
    catch_up();
    return *editor.tab();
}

const std::vector<Problem>& EditorRig::problems() {
    eventually([&] { return !tab().canvas.derived().checker().progress(); });
    return tab().canvas.problems();
}

const Object& EditorRig::object(std::string_view id) const {
    const Object* found = level().objects.find(id);
    if (found == nullptr) throw std::runtime_error("no object " + std::string(id));
    return *found;
}

std::vector<std::string> EditorRig::selected_ids() const {
    std::vector<std::string> ids;
    for (const std::size_t index : tab().selected()) ids.push_back(level().objects[index].id);
    return ids;
}

void EditorRig::key(std::string_view chord) {
    change([&] { shell.press(chord_named(chord)); });
}

void EditorRig::command(std::string_view name) {
    catch_up();
    perform(*shell.actions.search(name).at(0));
}

void EditorRig::hover(Vec2 at, Modifiers keys) {
    change([&] { canvas_move(*editor.tab(), {at, keys}); });
}

void EditorRig::press(Vec2 at, Modifiers keys) {
    change([&] { canvas_press(editor, {at, keys}); });
}

void EditorRig::click(Vec2 at, Modifiers keys) {
    press(at, keys);
    change([&] { canvas_release(editor, {at, keys}); });
}

void EditorRig::drag(Vec2 from, Vec2 to, Modifiers keys) {
    press(from, keys);
    hover(lerp(from, to, 0.5), keys);
    change([&] { canvas_release(editor, {to, keys}); });
}

Vec2 EditorRig::handle(editor::Handle::Role role) const {
    for (const editor::Handle& each : handles_of(tab().canvas)) {
        if (each.role == role) return each.at;
    }
    throw std::runtime_error("no such handle");
}

const editor::Prompt& EditorRig::prompt() const {
    const auto* first = shell.modals.find<editor::Prompt>();
    if (first == nullptr) throw std::runtime_error("nothing is being asked");
    return *first;
}

void EditorRig::answer(std::string_view label) {
    const auto& choices = prompt().choices;
    shell.answer(static_cast<std::size_t>(std::ranges::find(choices, label, &editor::Prompt::Choice::label) -
                                          choices.begin()));
}

void EditorRig::choose_file(const std::filesystem::path& path) {
    const std::optional<editor::FileRequest> request = shell.modals.take<editor::FileRequest>();
    if (!request) throw std::runtime_error("no file is being asked for");
    request->chosen(path);
}

void EditorRig::wait(double seconds) {
    for (const double end = now + seconds; now < end;) whole.update(now += 0.02);
}

}  // namespace moonbeam::test
