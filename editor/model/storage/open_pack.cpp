#include "editor/model/storage/open_pack.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/io/files.hpp"
#include "core/io/text.hpp"
#include "core/light/tracer.hpp"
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
    OpenPack::Entry entry{path, loaded->level, trace_light(loaded->level, {.total_bounces = 2000}),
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
    return write_file(path, pack_text({.name = path.stem().string()})).and_then([&] { return open(path); });
}

bool OpenPack::refresh() {
    const Pack before = pack_;
    if (const auto loaded = load_pack(path_)) pack_ = loaded->pack;
    bool changed = pack_ != before;
    std::vector<Entry> entries;
    for (const std::string& name : pack_.levels) {
        const fs::path file = path_in_pack(path_, name);
        std::error_code error;
        const fs::file_time_type time = fs::last_write_time(file, error);
        const auto known = std::ranges::find(entries_, file, &Entry::path);
        const bool fresh = known != entries_.end() && known->read_at == time;
        entries.push_back(fresh ? *known : read_entry(file, time));
        changed = changed || !fresh;
    }
    entries_ = std::move(entries);
    return changed;
}

OpenPack::Result OpenPack::rewrite(const std::function<void(Pack&)>& change) {
    const auto refuse = [&](std::string cause) {
        return tl::make_unexpected(FileError{std::move(cause), 0, {}, path_.string()});
    };
    tl::expected<LoadedPack, FileError> loaded = load_pack(path_);
    if (!loaded) return tl::make_unexpected(loaded.error());
    if (loaded->pack != pack_) return refuse("another program has just changed the pack; try again");
    change(loaded->pack);
    if (loaded->pack.levels.size() > max_pack_levels)
        return refuse(fmt::format("a pack holds at most {} levels", max_pack_levels));
    return write_file(path_, pack_text(loaded->pack)).map([this] { refresh(); });
}

OpenPack::Result OpenPack::rename(const std::string& name) {
    return rewrite([&](Pack& pack) { pack.name = name; });
}

OpenPack::Result OpenPack::add(const fs::path& level) {
    return load_playable(level).and_then([&](const LoadedLevel&) {
        return rewrite([&](Pack& pack) {
            pack.levels.push_back(level.lexically_proximate(path_.parent_path()).generic_string());
        });
    });
}

OpenPack::Result OpenPack::duplicate(std::size_t index) {
    const fs::path original = entries_.at(index).path;
    tl::expected<LoadedLevel, FileError> loaded = load_playable(original);
    if (!loaded) return tl::make_unexpected(loaded.error());
    loaded->level.id = make_level_id();
    loaded->level.name += " copy";
    fs::path copy = original;
    std::error_code error;
    for (int number = 2; fs::exists(copy, error); ++number)
        copy.replace_filename(fmt::format("{}-{}.json", original.stem().string(), number));
    return save_level(loaded->level, copy).and_then([&](const std::string&) {
        return rewrite([&](Pack& pack) {
            pack.levels.insert(position(pack.levels, index + 1),
                               copy.lexically_proximate(path_.parent_path()).generic_string());
        });
    });
}

OpenPack::Result OpenPack::remove(std::size_t index) {
    return rewrite([&](Pack& pack) { pack.levels.erase(position(pack.levels, index)); });
}

OpenPack::Result OpenPack::move(std::size_t from, std::size_t to) {
    return rewrite([&](Pack& pack) {
        const std::string moved = pack.levels.at(from);
        pack.levels.erase(position(pack.levels, from));
        pack.levels.insert(position(pack.levels, to), moved);
    });
}

}  // namespace moonbeam::editor
