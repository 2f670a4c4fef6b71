// What the page's scripts call. engine.d.ts lists the same functions.

#include <emscripten.h>
#include <emscripten/html5.h>

#include "app/browser/browser_editor.hpp"
#include "app/canvas/canvas.hpp"
#include "editor/opening.hpp"

namespace moonbeam::web {
namespace {

// A worker runs the same program, and has none.
std::optional<BrowserEditor> page;

}  // namespace

extern "C" {

/// False if there is no WebGL 2.
EMSCRIPTEN_KEEPALIVE bool start_editor(const char* fragment) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = EM_FALSE;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#editor", &wanted);
    if (context <= 0) return false;
    emscripten_webgl_make_context_current(context);
    page.emplace(fragment);
    return true;
}

/// True if it wants the next frame too.
EMSCRIPTEN_KEEPALIVE bool step_editor(double width, double height, double scale, bool is_hidden) {
    return page->step({{width, height}, scale, is_hidden}) == BrowserEditor::Pace::next_frame;
}
EMSCRIPTEN_KEEPALIVE void redraw_editor() {
    page->push(ui::Scrolled{});
}
EMSCRIPTEN_KEEPALIVE bool store_everything() {
    return page->store_everything();
}

EMSCRIPTEN_KEEPALIVE void move_pointer(double x, double y) {
    page->push(ui::MouseMoved{Vec2{x, y}});
}
EMSCRIPTEN_KEEPALIVE void lose_pointer() {
    page->push(ui::MouseMoved{});
}
EMSCRIPTEN_KEEPALIVE void change_button(int button, bool down, bool ctrl, bool shift, bool alt) {
    page->push(ui::ButtonChanged{button, down, {ctrl, shift, alt}});
}
EMSCRIPTEN_KEEPALIVE void scroll_by(double x, double y) {
    page->push(ui::Scrolled{{x, y}});
}
/// False if the key is left to the browser.
EMSCRIPTEN_KEEPALIVE bool change_key(const char* name, bool down, bool repeat, bool ctrl, bool shift,
                                     bool alt) {
    return page->take_key({{key_named(name), {ctrl, shift, alt}}, down, repeat});
}
EMSCRIPTEN_KEEPALIVE void type_character(char32_t character) {
    page->push(ui::CharacterTyped{character});
}

EMSCRIPTEN_KEEPALIVE void take_files(const char* doorstep, bool were_picked) {
    page->take_files(doorstep, were_picked);
}
EMSCRIPTEN_KEEPALIVE void take_storage_answer() {
    page->take_storage_answer();
}
EMSCRIPTEN_KEEPALIVE void note_changed_files() {
    page->note_changed_files();
}
EMSCRIPTEN_KEEPALIVE void take_clipboard(const char* text, bool was_asked_for) {
    page->take_clipboard(text, was_asked_for);
}
EMSCRIPTEN_KEEPALIVE void miss_clipboard() {
    page->take_clipboard(std::nullopt, true);
}
EMSCRIPTEN_KEEPALIVE void take_link(const char* fragment) {
    page->post([link = std::string(fragment)](editor::LevelEditor& edited) { open_link(edited, link); });
}
EMSCRIPTEN_KEEPALIVE void report_trouble(const char* title, const char* text) {
    page->post([heading = std::string(title), body = std::string(text)](editor::LevelEditor& edited) {
        edited.shell.report(heading, body);
    });
}
}

}  // namespace moonbeam::web
