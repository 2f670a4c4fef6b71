#include "editor/level/files/download_log.hpp"

#include <map>

#include "core/game/stable_hash.hpp"
#include "core/io/json.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"
#include "core/system/files.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// For each file, the hash of the version that is on a disk.
using DownloadLog = std::map<std::string, std::string>;

// app/browser/storage.js knows this name.
fs::path download_log_file(const Editor& editor) {
    return editor.folders.state / "downloads.json";
}

// A log that is lost or damaged only makes more files count as never downloaded.
DownloadLog read_download_log(const Editor& editor) {
    DownloadLog log;
    const auto json = read_file(download_log_file(editor)).and_then(parse_json);
    const Data::Map* entries = json ? json->root.as<Data::Map>() : nullptr;
    if (entries == nullptr) return log;
    for (const auto& [file, hash] : *entries) {
        if (const auto* text = hash.as<std::string>()) log[file] = *text;
    }
    return log;
}

bool is_made_by_editor(const fs::path& file) {
    return with_ending(file) == file;
}

std::string hash_of_file(const fs::path& file) {
    return hash_text(hash_of(read_file(file).value_or("")));
}

}  // namespace

void note_copies_on_disk(Editor& editor, const Browser::Files& files) {
    // It is read anew, since other tabs write it too.
    DownloadLog log = read_download_log(editor);
    for (const fs::path& file : files) {
        if (is_made_by_editor(file)) log[file.string()] = hash_of_file(file);
    }
    Data::Map map;
    std::error_code error;
    for (const auto& [file, hash] : log) {
        if (fs::exists(file, error)) map.push_back({file, to_data(hash)});
    }
    fs::create_directories(editor.folders.state, error);
    if (const auto written = write_file(download_log_file(editor), json_page(map, {})); !written)
        editor.warn(written.error().message());
    look_for_undownloaded(editor);
}

void look_for_undownloaded(Editor& editor) {
    DownloadLog log = read_download_log(editor);
    Browser& browser = *editor.browser;
    browser.undownloaded.clear();
    for (const fs::path& name : names_without_litter(browser.folder)) {
        const fs::path file = browser.folder / name;
        if (is_made_by_editor(file) && log[file.string()] != hash_of_file(file))
            browser.undownloaded.push_back(file);
    }
}

}  // namespace moonbeam::editor
