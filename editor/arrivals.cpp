#include <fmt/core.h>
#include <fmt/format.h>

#include <map>
#include <set>
#include <vector>

#include "core/io/compression/zip_file.hpp"
#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/report/gather.hpp"
#include "core/system/file_names.hpp"
#include "core/system/files.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/opening.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

/// A folder of its own, into which a page has put the files that the user handed over. What has not been
/// moved on goes when this does.
class Doorstep {
public:
    using Files = std::vector<std::filesystem::path>;

    explicit Doorstep(std::filesystem::path path) : path_(std::move(path)) {}
    Doorstep(const Doorstep&) = delete;
    Doorstep& operator=(const Doorstep&) = delete;
    ~Doorstep();

    const std::filesystem::path& path() const { return path_; }
    /// The files' paths within it.
    Files names() const;
    /// Turns each zip file into a folder.
    tl::expected<void, FileError> unpack();
    /// The files of the same names that `folder` has already.
    Files namesakes_in(const std::filesystem::path& folder) const;
    /// Those of them that differ.
    Files rivals_in(const std::filesystem::path& folder) const;
    /// Gives their new places. With rivals, all go into a new folder within `folder`.
    tl::expected<Files, FileError> move_to(const std::filesystem::path& folder);

private:
    std::filesystem::path path_;
};

namespace fs = std::filesystem;

bool would_replace_another(const fs::path& from, const fs::path& to) {
    std::error_code error;
    if (!fs::exists(to, error)) return false;
    if (fs::file_size(from, error) != fs::file_size(to, error)) return true;
    const tl::expected<std::string, FileError> bytes = read_file(from);
    return !bytes || read_file(to) != *bytes;
}

// `name`, or the first of the folders on the way to it that is a file in `folder`.
fs::path first_file_on_the_way(fs::path folder, const fs::path& name) {
    std::error_code error;
    for (const fs::path& part : name) {
        folder /= part;
        if (fs::is_regular_file(folder, error)) break;
    }
    return folder;
}

Doorstep::~Doorstep() {
    std::error_code error;
    fs::remove_all(path_, error);
}

Doorstep::Files Doorstep::names() const {
    return names_without_litter(path_);
}

tl::expected<void, FileError> Doorstep::unpack() {
    for (const fs::path& name : names()) {
        // A zip file further down is one of a folder's own, such as a backup.
        if (name.has_parent_path() || ending_of(name) != ".zip") continue;
        if (auto unpacked = unpack_zip(path_ / name, path_); !unpacked) {
            unpacked.error().file = name.string();
            return tl::make_unexpected(unpacked.error());
        }
        std::error_code error;
        fs::remove(path_ / name, error);
    }
    return {};
}

Doorstep::Files Doorstep::namesakes_in(const fs::path& folder) const {
    Files found;
    std::error_code error;
    for (const fs::path& name : names()) {
        if (fs::exists(folder / name, error)) found.push_back(folder / name);
    }
    return found;
}

Doorstep::Files Doorstep::rivals_in(const fs::path& folder) const {
    Files found;
    for (const fs::path& name : names()) {
        const fs::path place = first_file_on_the_way(folder, name);
        if (place != folder / name || would_replace_another(path_ / name, place)) found.push_back(place);
    }
    return found;
}

tl::expected<Doorstep::Files, FileError> Doorstep::move_to(const fs::path& folder) {
    fs::path home = folder;
    for (int number = 2; !rivals_in(home).empty(); ++number) home = folder / fmt::format("copy {}", number);
    Files places;
    for (const fs::path& name : names()) {
        const fs::path& place = places.emplace_back(home / name);
        std::error_code error;
        fs::create_directories(place.parent_path(), error);
        if (!fs::exists(place, error)) fs::rename(path_ / name, place, error);
        if (error) return tl::make_unexpected(FileError{error.message(), 0, {}, place.string()});
    }
    return places;
}

using FilesOpener = std::function<void(const Browser::Files&)>;

// Of files that come together, those of the first rank that any has are opened. The rest belong to them.
enum class Rank : std::uint8_t { pack, document, picture, unknown };

Rank rank_of(const fs::path& file) {
    const FileType type = type_of_file(file);
    if (type == FileType::pack) return Rank::pack;
    if (type == FileType::png || type == FileType::jpeg) return Rank::picture;
    const bool opens =
        type == FileType::level || type == FileType::capture || is_importable(type) || holds_plays(file);
    return opens ? Rank::document : Rank::unknown;
}

Browser::Files first_ranking(const Browser::Files& files) {
    std::map<Rank, Browser::Files> ranked;
    for (const fs::path& file : files) ranked[rank_of(file)].push_back(file);
    if (ranked.empty()) return {};
    // One error says enough about a folder that holds nothing for Moonbeam.
    if (ranked.begin()->first == Rank::unknown) return {files.front()};
    return ranked.begin()->second;
}

Browser::Files missing_levels(const LevelEditor& editor) {
    Browser::Files missing;
    if (!editor.pack) return missing;
    std::error_code error;
    for (const PackEntry& entry : editor.pack->entries()) {
        if (!fs::exists(entry.path, error)) missing.push_back(entry.path);
    }
    return missing;
}

void tell_of_levels_left_behind(LevelEditor& editor) {
    const Browser::Files missing = missing_levels(editor);
    if (missing.empty()) return;
    const std::string title = "The pack came without some levels";
    const std::string text = fmt::format("It lacks {}:\n{}", count_of(missing.size(), "level"),
                                         listed_files(missing, editor.pack->path().parent_path()));
    if (!editor.shell.host.browser) return editor.shell.report(title, text);
    editor.shell.ask(
        {title,
         text + "\n\nA browser hands over only the files that you choose. Drop these on the page, or open "
                "the folder that holds the pack, its levels and their pictures.",
         {{"Open a folder…", [&editor] { pick_folder_to_open(editor); }}, {"Not now", {}}}});
}

void open_brought_files(LevelEditor& editor, const Browser::Files& files) {
    const Browser::Files meant = first_ranking(files);
    if (meant.empty()) return editor.shell.warn("There were no files in that.");
    // With no level in view, a pack shows its first.
    if (rank_of(meant.front()) == Rank::pack) editor.shell.show_home();
    // A zip file within a zip file could hold itself, so it is not unpacked unasked.
    if (type_of_file(meant.front()) == FileType::zip)
        return editor.shell.report("Nothing was opened",
                                   meant.front().string() + " is another zip file. Open that one.");
    open_files(editor, meant);
    if (editor.pack && std::ranges::count(meant, editor.pack->path()) > 0) tell_of_levels_left_behind(editor);
}

Browser::Files missing_levels_and_pictures(const LevelEditor& editor) {
    Browser::Files missing = missing_levels(editor);
    std::error_code error;
    for (const PicturePaths& of_one_level : pictures_wanted(editor)) {
        for (const std::string& picture : of_one_level) {
            if (const fs::path file = picture_file_of(picture); !fs::exists(file, error))
                missing.push_back(file);
        }
    }
    return missing;
}

std::set<std::string> near_keys_of(const Browser::Files& files) {
    std::set<std::string> keys;
    for (const fs::path& file : files) keys.insert(near_key(file));
    return keys;
}

// The folder in which all of these names are of files that are missing.
std::optional<fs::path> folder_that_misses(const LevelEditor& editor, const Browser::Files& names) {
    const Browser::Files missing = missing_levels_and_pictures(editor);
    const std::set<std::string> keys = near_keys_of(missing);
    const auto depth = std::distance(names.front().begin(), names.front().end());
    for (fs::path folder : missing) {
        for (auto left = depth; left > 0; --left) folder = folder.parent_path();
        const auto is_missed = [&](const fs::path& name) { return keys.contains(near_key(folder / name)); };
        const bool is_kept =
            (folder / "").string().starts_with((editor.shell.host.browser->folder / "").string());
        if (is_kept && std::ranges::all_of(names, is_missed)) return folder;
    }
    return std::nullopt;
}

fs::path home_for(const LevelEditor& editor, const Doorstep& doorstep) {
    const Browser::Files names = doorstep.names();
    if (names.empty()) return editor.shell.host.browser->folder;
    if (const std::optional<fs::path> folder = folder_that_misses(editor, names)) return *folder;
    const auto is_a_picture = [&](const fs::path& name) {
        return rank_of(doorstep.path() / name) == Rank::picture;
    };
    if (editor.tab() == nullptr || !std::ranges::all_of(names, is_a_picture))
        return editor.shell.host.browser->folder;
    // A level's folder then holds the whole level, and a pack's the whole game.
    return names.front().has_parent_path() ? editor.shell.likely_folder()
                                           : editor.shell.likely_folder() / "art";
}

// The browser's version may hold work that was saved since the file was downloaded.
void welcome(LevelEditor& editor, const fs::path& path, const std::optional<fs::path>& chosen_folder,
             const FilesOpener& open) {
    const auto doorstep = std::make_shared<Doorstep>(path);
    const auto refuse = [&editor](const FileError& error) {
        editor.shell.report("The files cannot be opened", error.message());
    };
    if (const auto unpacked = doorstep->unpack(); !unpacked) return refuse(unpacked.error());
    const fs::path folder = chosen_folder ? *chosen_folder : home_for(editor, *doorstep);
    const auto keep_and_open = [&editor, doorstep, folder, open, refuse] {
        const tl::expected<Browser::Files, FileError> kept = doorstep->move_to(folder);
        if (!kept) return refuse(kept.error());
        note_copies_on_disk(editor.shell, *kept);
        if (editor.pack) editor.pack->refresh();
        open(*kept);
    };
    const Browser::Files rivals = doorstep->rivals_in(folder);
    if (rivals.empty()) return keep_and_open();
    editor.shell.ask(
        {"Which version?",
         fmt::format(
             "This browser keeps another version of {}{}. The one from your disk would go into a new folder, "
             "and the browser's stays as it is.",
             printable(rivals.front().string()),
             rivals.size() > 1 ? fmt::format(" and of {} more", rivals.size() - 1) : ""),
         {{"From my disk", keep_and_open},
          {"The browser's", [doorstep, folder, open] { open(doorstep->namesakes_in(folder)); }},
          {"Cancel", {}}}});
}

void pick_and_open(LevelEditor& editor, Browser::Picking picking) {
    editor.shell.host.browser->pick(
        picking, {}, [&editor](const fs::path& doorstep) { take_dropped_files(editor, doorstep); });
}

void pick_for(LevelEditor& editor, const FileRequest& request) {
    const std::optional<fs::path>& folder = request.folder_to_fill;
    const auto choose = [chosen = request.chosen](const Browser::Files& files) {
        for (const fs::path& file : first_ranking(files)) chosen(file);
    };
    // A level's pictures and a map's tilesets can be chosen along with it.
    editor.shell.host.browser->pick(
        Browser::Picking::files, folder ? Endings{} : request.endings,
        [&editor, folder, choose](const fs::path& doorstep) { welcome(editor, doorstep, folder, choose); });
}

}  // namespace

void open_zip_file(LevelEditor& editor, const fs::path& archive) {
    std::error_code error;
    editor.shell.run_task(
        "Unpacking",
        [whole = fs::absolute(archive, error)] { return unpack_zip(whole, whole.parent_path()); },
        [&editor](const tl::expected<UnpackedZip, FileError>& unpacked) {
            if (!unpacked)
                return editor.shell.report("The zip file cannot be opened", unpacked.error().message());
            editor.shell.notify(
                fmt::format("Unpacked into {}. Your changes go there, and not into the zip file.",
                            unpacked->folder.string()));
            open_brought_files(editor, unpacked->files);
        });
}

void take_dropped_files(LevelEditor& editor, const fs::path& doorstep) {
    const auto open =
        [&editor, missing = near_keys_of(missing_levels_and_pictures(editor))](const Browser::Files& files) {
            const auto was_missing = [&](const fs::path& file) { return missing.contains(near_key(file)); };
            if (files.empty() || !std::ranges::all_of(files, was_missing))
                return open_brought_files(editor, files);
            editor.shell.notify("Put back " + count_of(files.size(), "missing file"));
        };
    welcome(editor, doorstep, std::nullopt, open);
}

void pick_folder_to_open(LevelEditor& editor) {
    pick_and_open(editor, Browser::Picking::folder);
}

bool pass_on_file_request(LevelEditor& editor) {
    using Purpose = FileRequest::Purpose;
    const auto* waiting = editor.shell.modals.find<FileRequest>();
    if (waiting == nullptr || waiting->purpose == Purpose::save ||
        (waiting->purpose == Purpose::open_stored && !waiting->folder_to_fill))
        return false;
    const FileRequest request = *editor.shell.modals.take<FileRequest>();
    if (request.purpose == Purpose::open || request.folder_to_fill) {
        pick_for(editor, request);
    } else {
        pick_and_open(editor, Browser::Picking::files);
    }
    return true;
}

}  // namespace moonbeam::editor
