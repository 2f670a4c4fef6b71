#include "editor/model/play/progress.hpp"

#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/files.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::editor {
namespace {

constexpr std::string_view progress_name = "progress.json";

std::filesystem::path first_free_name(const std::filesystem::path& folder, std::string_view stem,
                                      std::string_view ending) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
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

PlayerRecords::PlayerRecords(std::filesystem::path folder) : folder_(std::move(folder)) {
    merge_from_disk();
}

const PlayerRecords::Best* PlayerRecords::best_for(const std::string& level_id) const {
    const auto found = best_.find(level_id);
    return found != best_.end() ? &found->second : nullptr;
}

void PlayerRecords::merge(const std::string& level_id, Best result) {
    Best& best = best_.try_emplace(level_id, result).first->second;
    best = {std::max(best.stars, result.stars), std::min(best.ticks, result.ticks)};
}

bool PlayerRecords::merge_from_disk() {
    const std::filesystem::path file = folder_ / progress_name;
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return true;
    const auto read_all = [this](const Data& root, Findings& findings) {
        MapReader reader(root, "the progress", findings);
        read_format(reader, FileKind::progress);
        for (const Data& data : reader.take_list("levels")) {
            MapReader entry(data, "a result", findings);
            std::string id;
            Best best;
            entry.read("id", id);
            entry.read("stars", best.stars, {1, 3});
            entry.read("ticks", best.ticks, {0, max_tick});
            if (best.stars > 0) merge(id, best);
        }
        return true;
    };
    std::vector<FileError> warnings;
    const auto read = read_file(file).and_then([&](std::string&& bytes) {
        return read_document(std::move(bytes), file.string(), warnings, read_all);
    });
    if (!read) trouble_ = read.error();
    return read.has_value();
}

void PlayerRecords::record_win(const std::string& level_id, Best result) {
    merge(level_id, result);
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    // Another game may have added to the file. One that cannot be read is set aside, not overwritten.
    if (!merge_from_disk())
        std::filesystem::rename(folder_ / progress_name, first_free_name(folder_, "progress", ".damaged"),
                                error);

    Data::List levels;
    for (const auto& [id, best] : best_)
        levels.push_back(
            {Data::Map{{"id", to_data(id)}, {"stars", to_data(best.stars)}, {"ticks", to_data(best.ticks)}}});
    Data::Map map = format_entries(FileKind::progress);
    put(map, "levels", levels);
    const auto written = write_file(folder_ / progress_name, json_page(map, {"levels"}));
    trouble_ = written ? std::nullopt : std::optional(written.error());
}

void PlayerRecords::keep_replay(const Replay& replay) {
    const auto written = write_file(
        first_free_name(folder_ / "replays", file_stem_for(replay.level.id), ".json"), replay_text(replay));
    if (!written) trouble_ = written.error();
}

}  // namespace moonbeam::editor
