#include "app/browser/browser_editor.hpp"

#include <emscripten.h>
#include <fmt/format.h>

#include "app/canvas/canvas.hpp"
#include "app/shell/editor_client.hpp"
#include "core/io/compression/packed_bytes.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/opening.hpp"

// clang-format off
EM_JS(void, page_show, (const char* title, const char* cursor, bool takes_text), { showState(UTF8ToString(title), UTF8ToString(cursor), takes_text); });
EM_JS(void, page_pick, (bool folder, const char* endings), { pickFiles(folder, UTF8ToString(endings)); });
EM_JS(void, page_download_file, (const char* path), { downloadFile(UTF8ToString(path)); });
EM_JS(void, page_download_bytes, (const char* name, const char* bytes, size_t size), { downloadBytes(UTF8ToString(name), HEAPU8.subarray(bytes, bytes + size)); });
EM_JS(void, page_store_and_tell, (), { storeAndTell(); });
EM_JS(bool, page_storage_works, (), { return storageWorks(); });
EM_JS(char*, page_put_in_address, (const char* fragment), { return allocateUTF8(putInAddress(UTF8ToString(fragment))); });
EM_JS(void, page_leave_game_of_link, (), { leaveGameOfLink(); });
EM_JS(void, page_show_licences, (), { showLicences(); });
EM_JS(void, page_ask_for_clipboard, (), { askForClipboard(); });
EM_JS(void, page_write_clipboard, (const char* text), { writeClipboard(UTF8ToString(text)); });
EM_JS(void, page_start_picture, (int width, int height), { startPicture(width, height); });
EM_JS(char*, page_picture_as_base64, (), { return allocateUTF8(pictureAsBase64()); });
// clang-format on

namespace moonbeam::web {
namespace {

double seconds_now() {
    return emscripten_get_now() / 1000;
}

std::string paint_png_on_canvas(const DisplayList& list, Vec2 size) {
    page_start_picture(static_cast<int>(size.x), static_cast<int>(size.y));
    paint_on_canvas(list);
    return from_base64(taken_from_page(page_picture_as_base64())).value_or("");
}

const char* cursor_name() {
    switch (ImGui::GetMouseCursor()) {
        case ImGuiMouseCursor_TextInput: return "text";
        case ImGuiMouseCursor_ResizeEW: return "ew-resize";
        case ImGuiMouseCursor_ResizeNS: return "ns-resize";
        case ImGuiMouseCursor_Hand: return "pointer";
        default: return "default";
    }
}

bool is_editors_key(const Chord& chord, const editor::Actions& actions) {
    if (chord.key == Key::f5) return false;
    const bool is_arrow = chord.key >= Key::left && chord.key <= Key::down;
    const bool edits_text = is_arrow || chord.key == Key::backspace || chord.key == Key::del ||
                            chord.key == Key::home || chord.key == Key::end;
    if (edits_text || (!chord.keys.ctrl && !chord.keys.alt)) return true;
    return std::ranges::any_of(actions.all(), [&](const editor::Action& action) {
        return std::ranges::count(action.chords, chord) > 0;
    });
}

}  // namespace

BrowserEditor::BrowserEditor(std::string_view fragment)
    : editor_({UserFolders::from_environment(),
               {[this](std::function<void(const std::string&)> then) {
                    clipboard_reader_ = std::move(then);
                    page_ask_for_clipboard();
                },
                [this](const std::string& text) {
                    clipboard_ = text;
                    page_write_clipboard(text.c_str());
                }}}),
      editor_ui_(editor_),
      client_(shell::editor_client(editor_, editor_ui_)) {
    // A field pastes only by the keyboard, and then the browser has handed over the text already.
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = this;
    io.GetClipboardTextFn = [](void* self) { return static_cast<BrowserEditor*>(self)->clipboard_.c_str(); };
    io.SetClipboardTextFn = [](void* self, const char* text) {
        static_cast<BrowserEditor*>(self)->editor_.shell.host.clipboard.write(text);
    };
    editor_.shell.host.browser = browser_services();
    editor_.shell.host.paint_png = paint_png_on_canvas;
    editor_.update(seconds_now());
    if (fragment.empty()) reopen_last_files(editor_.levels);
    open_link(editor_.levels, fragment);
    editor_.start({});
    screen_.wake();
}

editor::Browser BrowserEditor::browser_services() {
    using editor::Browser;
    return {.folder = home_folder(),
            .pick =
                [this](Browser::Picking picking, const editor::Endings& endings,
                       std::function<void(const std::filesystem::path&)> chosen) {
                    picked_files_reader_ = std::move(chosen);
                    page_pick(picking == Browser::Picking::folder,
                              fmt::format("{}", fmt::join(endings, ",")).c_str());
                },
            .download = [](const std::filesystem::path& file) { page_download_file(file.c_str()); },
            .download_bytes =
                [](const std::string& name, std::string_view bytes) {
                    page_download_bytes(name.c_str(), bytes.data(), bytes.size());
                },
            .when_stored =
                [this](std::function<void()> then) {
                    waiting_for_storage_.push_back(std::move(then));
                    page_store_and_tell();
                },
            .storage_works = page_storage_works,
            .put_in_address =
                [](const std::string& fragment) {
                    return taken_from_page(page_put_in_address(fragment.c_str()));
                },
            .show_licences = page_show_licences};
}

BrowserEditor::Pace BrowserEditor::step(const shell::Viewport& viewport) {
    // ImGui takes one event a frame, and a browser shows only the last frame of a turn anyway.
    constexpr double longest_catching_up = 0.05;
    const double until = seconds_now() + longest_catching_up;
    const bool was_playing = editor_.shell.game != nullptr;
    bool has_picture = false;
    do {
        has_picture = screen_.advance(client_, seconds_now(), viewport) || has_picture;
        pass_on_file_request(editor_.levels);
    } while (!client_.input.empty() && seconds_now() < until);
    if (was_playing && !editor_.shell.game) page_leave_game_of_link();
    if (has_picture) {
        shell::Screen::draw();
        page_show(client_.title().c_str(), cursor_name(), ImGui::GetIO().WantTextInput);
    }
    return screen_.owes_frames() || !client_.input.empty() || editor_.is_busy() ? Pace::next_frame
                                                                                : Pace::rest;
}

void BrowserEditor::push(const ui::InputEvent& event) {
    client_.input.push(event, seconds_now());
    screen_.wake();
}

bool BrowserEditor::take_key(const ui::KeyChanged& key) {
    const bool is_taken = is_editors_key(key.chord, editor_.shell.actions);
    // Repeats that pile up behind slow frames would go on acting after the key is let go.
    if (key.repeat && !client_.input.empty()) return is_taken;
    // Any key tells which modifiers are held.
    push(is_taken || !key.down ? key : ui::KeyChanged{{Key::none, key.chord.keys}});
    return is_taken && key.chord.key != Key::none;
}

void BrowserEditor::post(std::function<void(editor::LevelEditor&)> change) {
    editor_ui_.post([this, change = std::move(change)] { change(editor_.levels); });
    screen_.wake();
}

void BrowserEditor::take_files(const std::filesystem::path& doorstep, bool were_picked) {
    if (!were_picked)
        return post([doorstep](editor::LevelEditor& edited) { take_dropped_files(edited, doorstep); });
    post([doorstep, reader = picked_files_reader_](editor::LevelEditor&) { reader(doorstep); });
}

void BrowserEditor::take_storage_answer() {
    waiting_for_storage_.front()();
    waiting_for_storage_.pop_front();
    screen_.wake();
}

void BrowserEditor::note_changed_files() {
    look_for_undownloaded(editor_.shell);
    screen_.wake();
}

void BrowserEditor::take_clipboard(std::optional<std::string> text, bool was_asked_for) {
    const bool is_refused = !text;
    if (text) clipboard_ = std::move(*text);
    if (!was_asked_for || !clipboard_reader_) return;
    post([reader = std::exchange(clipboard_reader_, nullptr), known = clipboard_,
          is_refused](editor::LevelEditor& edited) {
        if (!is_refused) return reader(known);
        edited.shell.warn("The browser lets this page paste only by the keyboard: press " +
                          edited.shell.actions.of(editor::ActionId::paste).shortcut() + ".");
    });
}

bool BrowserEditor::store_everything() {
    editor_.store_everything();
    return std::ranges::any_of(editor_.levels.tabs(),
                               [](const auto& tab) { return tab->document().unsaved(); });
}

}  // namespace moonbeam::web
