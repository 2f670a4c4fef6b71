#include "editor/model/storage/open_pack.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/io/text.hpp"
#include "core/system/files.hpp"
#include "editor/model/edits/structure.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

OpenPack::Entry read_entry(const fs::path& path, fs::file_time_type time) {
    tl::expected<LoadedLevel, FileError> loaded = load_playable(path);
    std::error_code error;
    if (!loaded)
        return {path,
                {},
                {},
                Severity::error,
                fs::exists(path, error) ? "broken" : "missing",
                loaded.error().message(),
                time};
    OpenPack::Entry entry{path, loaded->level, still_of(loaded->level, {.total_bounces = 2000}),
                          {},   "solved",      path.string(),
                          time};
    const std::vector<Problem> problems = check_level(loaded->level);
    if (!problems.empty()) {
        entry.severity = problems.front().severity;
        entry.status = count_of(
            static_cast<std::size_t>(std::ranges::count(problems, entry.severity, &Problem::severity)),
            name_of(*entry.severity));
        entry.details = problems.front().message;
    } else if (loaded->level.solution.empty()) {
        entry.severity = Severity::warning;
        entry.status = "no solution";
    }
    return entry;
}

// Under a new name and a new id. Gives the copy's path.
tl::expected<fs::path, FileError> copy_level_file(const fs::path& original) {
    tl::expected<LoadedLevel, FileError> loaded = load_playable(original);
    if (!loaded) return tl::make_unexpected(loaded.error());
    loaded->level.id = make_level_id();
    loaded->level.name += " copy";
    fs::path copy = original;
    std::error_code error;
    for (int number = 2; fs::exists(copy, error); ++number)
        copy.replace_filename(fmt::format("{}-{}.json", original.stem().string(), number));
    return save_level(loaded->level, copy).map([&](const std::string&) { return copy; });
}

auto position(std::vector<std::string>& levels, std::size_t index) {
    return levels.begin() + static_cast<std::ptrdiff_t>(index);
}

}  // namespace

tl::expected<OpenPack, FileError> OpenPack::open(const fs::path& path) {
    return load_pack(path).map([&](const LoadedPack&) {
        OpenPack opened;
        opened.path_ = path;
        opened.refresh();
        return opened;
    });
}

tl::expected<OpenPack, FileError> OpenPack::create(const fs::path& path) {
    return write_file(path, pack_text({.name = path.stem().string(), .id = make_level_id()})).and_then([&] {
        return open(path);
    });
}

bool OpenPack::refresh() {
    const Pack before = pack_;
    if (const auto loaded = load_pack(path_)) pack_ = loaded->pack;
    bool changed = pack_ != before;
    std::vector<Entry> entries;
    std::unordered_map<std::string_view, std::size_t> times_listed;
    for (const std::string& name : pack_.levels) {
        const fs::path file = path_in_pack(path_, name);
        std::error_code error;
        const fs::file_time_type time = fs::last_write_time(file, error);
        const auto known = std::ranges::find(entries_, file, &Entry::path);
        const bool fresh = known != entries_.end() && known->read_at == time;
        entries.push_back(fresh ? *known : read_entry(file, time));
        entries.back().key =
            std::hash<std::string>{}(fmt::format("{} {}", times_listed[name]++, file.string()));
        changed = changed || !fresh;
    }
    entries_ = std::move(entries);
    return changed;
}

std::optional<std::size_t> OpenPack::index_of(std::size_t key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - entries_.begin());
}

tl::expected<std::size_t, FileError> OpenPack::find_again(std::size_t index, const Pack& pack) const {
    const std::string& name = pack_.levels.at(index);
    auto listed_before = std::ranges::count(std::span(pack_.levels).first(index), name);
    for (std::size_t i = 0; i < pack.levels.size(); ++i) {
        if (pack.levels[i] == name && listed_before-- == 0) return i;
    }
    return tl::make_unexpected(refusal(fmt::format("another program has just removed \"{}\"", name)));
}

OpenPack::Result OpenPack::rewrite(const std::function<Result(Pack&)>& change) {
    tl::expected<LoadedPack, FileError> loaded = load_pack(path_);
    if (!loaded) return tl::make_unexpected(loaded.error());
    if (Result changed = change(loaded->pack); !changed) return changed;
    if (loaded->pack.levels.size() > max_pack_levels)
        return tl::make_unexpected(refusal(fmt::format("a pack holds at most {} levels", max_pack_levels)));
    return write_file(path_, pack_text(loaded->pack)).map([this] { refresh(); });
}

OpenPack::Result OpenPack::rename(const std::string& name) {
    return rewrite([&](Pack& pack) {
        pack.name = name;
        return Result{};
    });
}

OpenPack::Result OpenPack::add(const fs::path& level) {
    return rewrite([&](Pack& pack) {
        return load_playable(level).map(
            [&](const LoadedLevel&) { pack.levels.push_back(entry_in_pack(path_, level)); });
    });
}

OpenPack::Result OpenPack::duplicate(std::size_t index) {
    return rewrite([&](Pack& pack) {
        return find_again(index, pack).and_then([&](std::size_t original) {
            return copy_level_file(entries_.at(index).path).map([&](const fs::path& copy) {
                pack.levels.insert(position(pack.levels, original + 1), entry_in_pack(path_, copy));
            });
        });
    });
}

OpenPack::Result OpenPack::remove(std::size_t index) {
    return rewrite([&](Pack& pack) {
        return find_again(index, pack).map([&](std::size_t found) {
            pack.levels.erase(position(pack.levels, found));
        });
    });
}

OpenPack::Result OpenPack::move(std::size_t from, std::size_t to) {
    return rewrite([&](Pack& pack) -> Result {
        const auto source = find_again(from, pack);
        const auto target = find_again(to, pack);
        if (!source || !target) return tl::make_unexpected(source ? target.error() : source.error());
        const std::string moved = pack.levels[*source];
        pack.levels.erase(position(pack.levels, *source));
        pack.levels.insert(position(pack.levels, *target), moved);
        return {};
    });
}

}  // namespace moonbeam::editor
