#include "app/web/browser_storage.hpp"

#include <emscripten.h>

#include <cstdlib>

// clang-format off
EM_JS(char*, page_stored_results, (), { return allocateUTF8(storedResults().join("\f")); });
EM_JS(char*, page_named_save, (const char* name), { return allocateUTF8(namedSave(UTF8ToString(name))); });
EM_JS(bool, page_store_result, (const char* text), { return storeResult(UTF8ToString(text)); });
// clang-format on

namespace moonbeam::web {
namespace {

// JSON never holds a bare form feed.
constexpr char between_results = '\f';

std::string taken_from_page(char* allocated) {
    std::string text = allocated;
    std::free(allocated);
    return text;
}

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
    if (const std::optional<Best> best = results.best_for({}))
        results.add({playlist_.listing(0).key.id}, *best);
}

ProgressStore::Done BrowserStorage::keep(const Results& results) {
    for (const std::string& text : results.separate_texts()) {
        if (!page_store_result(text.c_str()))
            return tl::make_unexpected(FileError{"This browser does not let the game save your progress."});
    }
    return {};
}

}  // namespace moonbeam::web
