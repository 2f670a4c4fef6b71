#include "editor/level/files/browser_files.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/game/stable_hash.hpp"
#include "core/io/compression/zip_file.hpp"
#include "core/io/file_type.hpp"
#include "core/io/json.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/system/files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Levels and packs, with all the files that they name.
class Belongings {
public:
    explicit Belongings(const Browser::Files& documents) {
        for (const fs::path& file : documents) {
            if (type_of_file(file) == FileType::pack) {
                add_pack(file);
            } else {
                add_level(file);
            }
        }
    }

    Browser::Files found() const { return {found_.begin(), found_.end()}; }
    Browser::Files missing() const { return {missing_.begin(), missing_.end()}; }

private:
    // True if it is there.
    bool add(const fs::path& file) {
        std::error_code error;
        const bool is_there = fs::is_regular_file(file, error);
        (is_there ? found_ : missing_).insert(fs::weakly_canonical(file, error));
        return is_there;
    }
    void add_pictures(const Level& level) {
        for (const PictureUse& use : pictures_in(level)) add(picture_file_of(use.path));
    }
    // One that cannot be read goes along as it is.
    void add_level(const fs::path& file) {
        if (!add(file)) return;
        if (const auto loaded = load_level(file)) add_pictures(as_read_from(loaded->level, file));
    }
    void add_pack(const fs::path& file) {
        add(file);
        const tl::expected<LoadedPack, FileError> loaded = load_pack(file);
        if (!loaded) return;
        for (const std::string& entry : loaded->pack.levels) add_level(path_in_pack(file, entry));
        Level shared;
        shared.prefabs = as_read_from(loaded->pack.prefabs, file);
        add_pictures(shared);
    }

    std::set<fs::path> found_;
    std::set<fs::path> missing_;
};

fs::path folder_around(const Browser::Files& files) {
    fs::path folder = files.front().parent_path();
    const auto is_outside = [&](const fs::path& file) {
        return *file.lexically_relative(folder).begin() == "..";
    };
    while (std::ranges::any_of(files, is_outside)) folder = folder.parent_path();
    return folder;
}

tl::expected<std::string, FileError> zip_of_files(const Browser::Files& files) {
    if (files.empty()) return tl::make_unexpected(FileError{"the file is no longer in this browser"});
    const fs::path folder = folder_around(files);
    std::vector<ZipEntry> entries;
    for (const fs::path& file : files) {
        tl::expected<std::string, FileError> bytes = read_file(file);
        if (!bytes) return tl::make_unexpected(bytes.error());
        entries.push_back({file.lexically_relative(folder), std::move(*bytes)});
    }
    return zip_bytes(entries);
}

// One file as it is, or several in a zip file named after `title`. Gives the name of the download, or nothing
// if it has failed.
std::optional<std::string> download_files(Shell& shell, const Browser::Files& files, std::string_view title) {
    std::string name = files.size() == 1 ? files.front().filename().string() : as_file_name(title) + ".zip";
    if (files.size() == 1) {
        shell.host.browser->download(files.front());
    } else if (const tl::expected<std::string, FileError> bytes = zip_of_files(files)) {
        shell.host.browser->download_bytes(name, *bytes);
    } else {
        shell.report("Nothing was downloaded", bytes.error().message());
        return std::nullopt;
    }
    note_copies_on_disk(shell, files);
    return name;
}

void download_whole(Shell& shell, const Browser::Files& documents, const std::string& name) {
    const Belongings belongings(documents);
    const Browser::Files missing = belongings.missing();
    const auto download = [&shell, files = belongings.found(), name, lacking = missing.size()] {
        const std::optional<std::string> given = download_files(shell, files, name);
        if (!given) return;
        if (lacking == 0) return shell.notify("Downloaded " + *given);
        shell.warn(fmt::format("Downloaded {} without {}", *given, count_of(lacking, "missing file")));
    };
    if (missing.empty()) return download();
    shell.ask(
        {"Download without the missing files?",
         fmt::format("This browser lacks {}, so the download would be incomplete:\n{}\n\nDrop a missing "
                     "file on the page, and it goes to its place.",
                     count_of(missing.size(), "file"), listed_files(missing, folder_around(documents))),
         {{"Download the rest", download}, {"Cancel", {}}},
         1});
}

struct LevelDownload {
    std::string words;  // The download's name, and what it lacks.
    bool is_whole = true;
};

std::optional<LevelDownload> download_level(Shell& shell, const fs::path& file) {
    const Belongings belongings({file});
    const std::optional<std::string> name = download_files(shell, belongings.found(), file.stem().string());
    if (!name) return std::nullopt;
    std::vector<std::string> missing;
    for (const fs::path& picture : belongings.missing()) missing.push_back(picture.filename().string());
    if (missing.empty()) return LevelDownload{*name};
    return LevelDownload{fmt::format("{}, without the missing {}", *name, fmt::join(missing, ", ")), false};
}

// The browser has said by now whether it keeps the level.
void finish_delivery(Shell& shell, const fs::path& file, std::optional<LevelDownload> download) {
    if (!shell.host.browser->storage_works()) {
        if (!download) download = download_level(shell, file);
        return shell.warn(download
                              ? fmt::format("Downloaded as {}. This browser cannot keep it.", download->words)
                              : "Not saved. This browser cannot keep it.");
    }
    // A link in the address would come back at a reload, in place of what has been saved.
    shell.host.browser->put_in_address("");
    if (!download)
        return shell.notify("Saved in this browser. File > Download the pack gives you a copy of all of it.");
    const std::string text = "Saved in this browser, and downloaded as " + download->words;
    if (download->is_whole) return shell.notify(text);
    shell.warn(text);
}

// For each file, the hash of the version that is on a disk.
using DownloadLog = std::map<std::string, std::string>;

// app/browser/storage.js knows this name.
fs::path download_log_file(const Shell& shell) {
    return shell.host.folders.state / "downloads.json";
}

// A log that is lost or damaged only makes more files count as never downloaded.
DownloadLog read_download_log(const Shell& shell) {
    DownloadLog log;
    const auto json = read_file(download_log_file(shell)).and_then(parse_json);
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

void deliver_level(LevelEditor& editor, const Tab& tab) {
    const fs::path& file = tab.file.path;
    if (!editor.shell.host.browser) return editor.shell.notify("Saved " + file.string());
    const std::optional<LevelDownload> download =
        is_in_pack(editor, file) ? std::nullopt : download_level(editor.shell, file);
    // The settings name the level that a reload opens.
    editor.write_drafts();
    editor.shell.store_settings();
    editor.shell.notify("Saving…");
    editor.shell.host.browser->when_stored(
        [&editor, file, download] { finish_delivery(editor.shell, file, download); });
}

void deliver_file(Shell& shell, std::string_view verb, const fs::path& file) {
    if (!shell.host.browser) return shell.notify(fmt::format("{} {}", verb, file.string()));
    if (const auto name = download_files(shell, {file}, {})) shell.notify("Downloaded " + *name);
    // The editor cannot open these again, so they would only fill the browser's storage.
    std::error_code error;
    if (with_ending(file, {".html", ".csv"}) == file) fs::remove(file, error);
}

void download_pack(LevelEditor& editor) {
    ask_about_unsaved_levels(editor, "Download", [&editor] {
        if (!editor.pack) return;
        const fs::path file = editor.pack->path();
        const tl::expected<LoadedPack, FileError> loaded = load_pack(file);
        if (!loaded) return editor.shell.report("Nothing was downloaded", loaded.error().message());
        download_whole(editor.shell, {file},
                       loaded->pack.name.empty() ? file.stem().string() : loaded->pack.name);
    });
}

void offer_undownloaded(Shell& shell) {
    look_for_undownloaded(shell);
    const Browser::Files files = shell.host.browser->undownloaded;
    if (files.empty())
        return shell.notify("Every saved level and pack has been downloaded, or came from your disk.");
    shell.ask(
        {"Not downloaded yet",
         fmt::format("{}\n{}",
                     shell.host.browser->storage_works()
                         ? "Only this browser has the latest version of these, and a browser may clear its "
                           "storage:"
                         : "This browser cannot keep these, so they would be gone after a reload:",
                     listed_files(files, shell.host.browser->folder)),
         {{"Download", [&shell, files] { download_whole(shell, files, "Moonbeam files"); }},
          {"Not now", {}}}});
}

void note_copies_on_disk(Shell& shell, const Browser::Files& files) {
    // It is read anew, since other tabs write it too.
    DownloadLog log = read_download_log(shell);
    for (const fs::path& file : files) {
        if (is_made_by_editor(file)) log[file.string()] = hash_of_file(file);
    }
    Data::Map map;
    std::error_code error;
    for (const auto& [file, hash] : log) {
        if (fs::exists(file, error)) map.push_back({file, to_data(hash)});
    }
    fs::create_directories(shell.host.folders.state, error);
    if (const auto written = write_file(download_log_file(shell), json_page(map, {})); !written)
        shell.warn(written.error().message());
    look_for_undownloaded(shell);
}

void look_for_undownloaded(Shell& shell) {
    DownloadLog log = read_download_log(shell);
    Browser& browser = *shell.host.browser;
    browser.undownloaded.clear();
    for (const fs::path& name : names_without_litter(browser.folder)) {
        const fs::path file = browser.folder / name;
        if (is_made_by_editor(file) && log[file.string()] != hash_of_file(file))
            browser.undownloaded.push_back(file);
    }
}

}  // namespace moonbeam::editor
