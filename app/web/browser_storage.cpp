#include "app/web/browser_storage.hpp"

#include <emscripten.h>

#include "app/canvas/canvas.hpp"

// clang-format off
EM_JS(char*, page_stored_results, (), { return allocateUTF8(storedResults().join("\f")); });
EM_JS(char*, page_named_save, (const char* name), { return allocateUTF8(namedSave(UTF8ToString(name))); });
EM_JS(bool, page_store_result, (const char* text), { return storeResult(UTF8ToString(text)); });
EM_JS(char*, page_preferences, (), { return allocateUTF8(storedPreferences()); });
EM_JS(void, page_store_preferences, (const char* text), { storePreferences(UTF8ToString(text)); });
EM_JS(char*, page_others_recording, (), { return allocateUTF8(othersRecording()); });
EM_JS(bool, page_has_own_recording, (), { return hasOwnRecording(); });
EM_JS(bool, page_store_recording, (const char* lines, bool first), { return storeRecording(UTF8ToString(lines), first); });
EM_JS(void, page_erase_recording, (), { eraseRecording(); });
// clang-format on

namespace moonbeam::web {
namespace {

// JSON never holds a bare form feed.
constexpr char between_results = '\f';

// What cannot be read stays in the browser as it is, and does not keep the rest from counting.
void read_what_is_readable(Results& results, std::string text) {
    static_cast<void>(results.read(std::move(text), "the browser's storage"));
}

}  // namespace

ProgressStore::Done BrowserStorage::load(Results& results) {
    const std::string texts = taken_from_page(page_stored_results());
    for (std::size_t start = 0; start < texts.size();) {
        const std::size_t end = std::min(texts.find(between_results, start), texts.size());
        read_what_is_readable(results, texts.substr(start, end - start));
        start = end + 1;
    }
    load_named_saves(results);
    return {};
}

// A page of version 0.1.0 saves under the game's name.
void BrowserStorage::load_named_saves(Results& results) const {
    read_what_is_readable(results, taken_from_page(page_named_save(playlist_.name.c_str())));
    if (playlist_.levels.size() != 1 || !playlist_.levels.front()) return;
    // For a single level, that name could be empty, and so could the level's id.
    read_what_is_readable(results, taken_from_page(page_named_save(playlist_.levels.front()->name.c_str())));
    results.add({playlist_.listing(0).key.id}, results.standing_at({}));
}

ProgressStore::Done BrowserStorage::keep(const Results& results) {
    for (const std::string& text : results.separate_texts()) {
        if (!page_store_result(text.c_str()))
            return tl::make_unexpected(FileError{"This browser does not let the game save your progress."});
    }
    return {};
}

Preferences BrowserStorage::load_preferences() {
    return Preferences::from_text(taken_from_page(page_preferences()));
}

void BrowserStorage::keep_preferences(const Preferences& preferences) {
    page_store_preferences(preferences.text().c_str());
}

std::string BrowserRecording::earlier_text() {
    return taken_from_page(page_others_recording());
}

bool BrowserRecording::keep(std::string_view text, std::string_view /*name*/) {
    // Without its first lines, the rest could not be read.
    if (!page_has_own_recording()) written_ = 0;
    if (!page_store_recording(std::string(text.substr(written_)).c_str(), written_ == 0)) return false;
    written_ = text.size();
    return true;
}

void BrowserRecording::start_afresh() {
    page_erase_recording();
}

}  // namespace moonbeam::web
