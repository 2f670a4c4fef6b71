#include "core/play/records/progress_folder.hpp"

#include <fmt/core.h>

#include "core/io/replay_file.hpp"
#include "core/system/files.hpp"
#include "core/system/folder_lock.hpp"

namespace moonbeam {
namespace {

// Makes the folder and waits until no other game is writing in it. The turn lasts as long as the result.
// Where the file system has no locks, saving without one is better than not saving.
FolderLock take_turn_in(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return wait_to_lock_folder(folder);
}

std::filesystem::path first_free_name(const std::filesystem::path& folder, std::string_view stem,
                                      std::string_view ending) {
    std::error_code error;
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / fmt::format("{}-{}{}", stem, number, ending);
        if (!std::filesystem::exists(path, error)) return path;
    }
}

// An id is a designer's text, and must not become a path.
std::string file_stem_for(std::string_view id) {
    std::string stem(id.substr(0, 60));
    std::ranges::replace_if(
        stem, [](char c) { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9'); },
        '_');
    return stem;
}

}  // namespace

ProgressStore::Done ProgressFolder::load(Results& results) {
    std::error_code error;
    if (!std::filesystem::exists(file(), error)) return {};
    Done read = read_file(file()).and_then(
        [&](std::string&& bytes) { return seen_.read(std::move(bytes), file().string()); });
    results.merge(seen_);
    return read;
}

ProgressStore::Done ProgressFolder::keep(const Results& results) {
    const FolderLock turn = take_turn_in(folder_);
    seen_.merge(results);
    Results all = seen_;
    if (Done loaded = load(all); !loaded) {
        // A file that cannot be read is set aside, never overwritten.
        std::error_code error;
        std::filesystem::rename(file(), first_free_name(folder_, "progress", ".damaged"), error);
        if (error) return loaded;
    }
    return write_file(file(), all.text());
}

ProgressStore::Done ProgressFolder::keep_replay(const Replay& replay) {
    const std::filesystem::path replays = folder_ / "replays";
    const FolderLock turn = take_turn_in(replays);
    return write_file(first_free_name(replays, file_stem_for(replay.level.id), ".json"), replay_text(replay));
}

Preferences ProgressFolder::load_preferences() {
    return Preferences::from_text(read_file(folder_ / "preferences.json").value_or(""));
}

void ProgressFolder::keep_preferences(const Preferences& preferences) {
    const FolderLock turn = take_turn_in(folder_);
    // Where this fails, so does the next win, and then the player is told.
    static_cast<void>(write_file(folder_ / "preferences.json", preferences.text()));
}

}  // namespace moonbeam
