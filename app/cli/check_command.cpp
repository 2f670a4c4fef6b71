#include <fmt/core.h>

#include <map>

#include "app/cli/console.hpp"
#include "app/cli/search_effort.hpp"
#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/io/file_type.hpp"
#include "core/io/json.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"
#include "core/level/prefabs.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/play/records/playlist.hpp"
#include "core/publish/published_pictures.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

namespace fs = std::filesystem;

Data thinking_data(const Thinking& thinking) {
    return json_object({{"rating", thinking.rating()},
                        {"dead_ends", thinking.dead_ends},
                        {"choices", thinking.choices},
                        {"won", thinking.won}});
}

std::string answer_text(std::string_view question, std::optional<Possibility::Answer> answer) {
    return answer ? fmt::format(", {}: {}", question, name_of(*answer)) : "";
}

Data health_data(const std::pair<std::string, Health>& checked) {
    const auto& [file, health] = checked;
    return json_object({{"file", as_shown(file)},
                        {"result", name_of(health.result)},
                        {"shortcuts", health.shortcuts},
                        {"too_tight", health.too_tight},
                        {"verdict", health.verdict},
                        {"explanation", health.explanation},
                        {"skipped_step", health.skipped_step},
                        {"lock_out", health.lock_out},
                        {"precision", health.precision ? to_data(health.precision->rating()) : Data{}},
                        {"thinking", health.thinking ? thinking_data(*health.thinking) : Data{}}});
}

class CheckReport {
public:
    explicit CheckReport(const Options& options) : options_(options) {}

    void check_path(const fs::path& path) {
        std::error_code error;
        if (!fs::is_directory(path, error)) return check_file(path);
        if (check_folder(path) == 0)
            add_unreadable({"this folder holds no .json files", 0, {}, path.string()});
    }

    // This comes last, because a folder can lead to a level before it leads to the level's pack.
    void add_outside_pictures() {
        for (const auto& [file, level] : levels_) {
            for (const OutsidePicture& picture : level.outside) {
                const auto holds_it = [&](const fs::path& pack) { return lies_beside(picture.file, pack); };
                if (level.packs.empty() || !std::ranges::all_of(level.packs, holds_it))
                    add_problems(picture.level, {picture.warning()});
            }
        }
    }

    Status status() const {
        if (unreadable_) return Status::bad_input;
        return count(Severity::error) > 0 ? Status::no : Status::fine;
    }

    void print_text() const {
        for (const auto& [severity, problem] : entries_) {
            print_line(fmt::format("{}: {}: {}", problem.file, name_of(severity), problem.detail()));
        }
        for (const auto& [file, health] : health_)
            print_line(fmt::format(
                "{}: {}{}{}{}{}{}", file, health.headline(),
                answer_text("a step can be skipped", health.skipped_step),
                answer_text("a player can be locked out", health.lock_out),
                health.thinking ? fmt::format(", thinking {} of 5 (a model player {})",
                                              health.thinking->rating(), thinking_text(*health.thinking))
                                : "",
                health.precision ? fmt::format(", precision {} of 5 ({:.1f} bits)",
                                               health.precision->rating(), health.precision->bits)
                                 : "",
                health.verdict == ShortcutVerdict::unproved ? ". " + health.explanation : ""));
        print_line(fmt::format("{} checked: {}, {}", count_of(files_, "file"),
                               count_of(count(Severity::error), "error"),
                               count_of(count(Severity::warning), "warning")));
    }

    void print_json() const {
        Data::Map page{{"problems", json_list(entries_, entry_data)}};
        if (options_.deep) put(page, "levels", json_list(health_, health_data));
        print_out(json_page(page, {"problems", "levels"}));
    }

private:
    /// What led to a level's file.
    enum class Source : std::uint8_t { argument, pack };

    struct Entry {
        Severity severity;
        FileError problem;
    };

    struct CheckedLevel {
        std::optional<LevelHeader> header;    ///< Empty if it cannot be read.
        std::vector<OutsidePicture> outside;  ///< Of its own folder.
        std::vector<fs::path> packs;          ///< Those that list it.
    };

    static Data entry_data(const Entry& entry) {
        const FileError& problem = entry.problem;
        return json_object({{"file", as_shown(problem.file)},
                            {"object", problem.object.empty() ? Data{} : to_data(problem.object)},
                            {"severity", name_of(entry.severity)},
                            {"message", FileError{problem.cause, problem.line}.detail()}});
    }

    std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(entries_, severity, &Entry::severity));
    }

    void add(Severity severity, const fs::path& path, std::string cause, std::string object = {}) {
        entries_.push_back({severity, {std::move(cause), 0, std::move(object), path.string()}});
    }

    void add_unreadable(const FileError& error) {
        unreadable_ = true;
        report_error(error);
        entries_.push_back({Severity::error, error});
    }

    std::size_t check_folder(const fs::path& folder) {
        std::vector<FileError> errors;
        std::vector<fs::path> files = files_under(folder, errors);
        std::erase_if(files, [](const fs::path& file) { return ending_of(file) != ".json"; });
        for (const FileError& error : errors) add_unreadable(error);
        for (const fs::path& file : files) check_file(file);
        return files.size();
    }

    void check_file(const fs::path& path) {
        const FileType type = type_of_file(path);
        if (type == FileType::pack) return check_pack(path);
        if (type == FileType::replay) return check_replay(path);
        check_level_file(path, Source::argument);
    }

    // A level that a folder and a pack both lead to is reported once.
    CheckedLevel& check_level_file(const fs::path& path, Source source) {
        std::error_code error;
        const fs::path real = fs::weakly_canonical(path, error);
        const auto [known, is_new] = levels_.try_emplace(error ? path : real);
        if (!is_new) return known->second;
        ++files_;
        const Clock::time_point start = Clock::now();
        const tl::expected<LoadedLevel, FileError> loaded =
            source == Source::pack ? load_playable(path) : load_level(path);
        if (!loaded) {
            // Within a pack, the pack itself was readable, and the answer about it is no.
            if (source == Source::pack) {
                entries_.push_back({Severity::error, loaded.error()});
            } else {
                add_unreadable(loaded.error());
            }
            return known->second;
        }
        for (const FileError& warning : loaded->warnings) entries_.push_back({Severity::warning, warning});
        add_problems(path, check_in_time(loaded->level, start));
        const Level dressed = as_read_from(loaded->level, path);
        add_problems(path, picture_problems(dressed, read_pictures(dressed), path));
        known->second.outside = outside_pictures(dressed, {.file = path});
        check_weight(path, {.levels = {dressed}});
        if (options_.deep && !is_sandbox(loaded->level) && !SearchEffort::interrupted())
            check_deeply(path, loaded->level, start);
        known->second.header = loaded->level;
        return known->second;
    }

    void add_problems(const fs::path& path, const std::vector<Problem>& problems) {
        for (const Problem& problem : problems) add(problem.severity, path, problem.message, problem.object);
    }

    void check_weight(const fs::path& path, const Playlist& list) {
        if (const std::optional<std::string> cause = too_heavy_for_a_page(list))
            add(Severity::warning, path, "it cannot be exported: " + *cause);
    }

    std::vector<Problem> check_in_time(const Level& level, Clock::time_point start) const {
        // However short the search is to be, an ordinary level gets all of its checks.
        constexpr double least_seconds = 0.5;
        if (!options_.deep || !options_.seconds) return check_level(level);
        const TimeLimit limit(start, std::max(least_seconds, *options_.seconds));
        return check_level_until_stopped(level);
    }

    void check_deeply(const fs::path& path, const Level& level, Clock::time_point start) {
        Options limits = options_;
        AnalysisExtras extras{.thinks = true};
        if (!limits.seconds && !limits.work) {
            limits.work = usual_analysis_work;
            extras.work_for_a_proof = usual_proof_work;
        }
        const Analysis analysis = analyse(level, SearchEffort(limits, start).effort(), extras, {});
        add_problems(path, deep_problems(analysis));
        health_.emplace_back(path.string(), health_of(analysis));
    }

    void check_pack(const fs::path& path) {
        ++files_;
        const tl::expected<LoadedPack, FileError> loaded = load_pack(path);
        if (!loaded) return add_unreadable(loaded.error());
        const auto warn = [&](std::string cause) { add(Severity::warning, path, std::move(cause)); };
        for (const FileError& warning : loaded->warnings) entries_.push_back({Severity::warning, warning});
        if (loaded->pack.levels.empty()) warn("the pack has no levels");
        if (const auto list = load_playlist(path)) check_weight(path, *list);
        std::map<std::string, std::string> entry_of_id;
        for (const std::string& entry : loaded->pack.levels) {
            const fs::path file = path_in_pack(path, entry);
            CheckedLevel& checked = check_level_file(file, Source::pack);
            checked.packs.push_back(path);
            const std::optional<LevelHeader>& level = checked.header;
            if (!level) continue;
            if (level->solution.empty()) warn(fmt::format("\"{}\" has no stored solution", entry));
            for (const Prefab& own : as_written_to(as_read_from(level->prefabs, file), path)) {
                const Prefab* shared = find_counterpart(loaded->pack.prefabs, own);
                if (shared != nullptr && !has_same_parts(*shared, own))
                    warn(fmt::format(R"("{}" has another prefab "{}" than the pack)", entry, own.name));
            }
            // The progress of a level without an id goes by its whole path.
            const bool has_id = has_own_id(*level, file);
            const auto [first, is_new] = entry_of_id.emplace(has_id ? level->id : file.string(), entry);
            if (!is_new)
                warn(fmt::format(R"("{}" has the same id as "{}", so they share their progress)", entry,
                                 first->second));
        }
    }

    void check_replay(const fs::path& path) {
        ++files_;
        const tl::expected<Replay, FileError> replay = load_replay(path);
        if (!replay) return add_unreadable(replay.error());
        const tl::expected<Rerun, Refusal> played = rerun(*replay);
        if (!played)
            return add(Severity::error, path,
                       fmt::format("at tick {}, {}", played.error().tick, played.error().message()));
        if (played->ending == Rerun::Ending::as_recorded) return;
        add(played->ending == Rerun::Ending::different ? Severity::error : Severity::warning, path,
            fmt::format("the replay {}", describe(played->ending)));
    }

    std::map<fs::path, CheckedLevel> levels_;
    const Options& options_;
    std::vector<std::pair<std::string, Health>> health_;
    std::vector<Entry> entries_;
    std::size_t files_ = 0;
    bool unreadable_ = false;
};

}  // namespace

Status run_check(const Options& options) {
    CheckReport report(options);
    for (const fs::path& path : options.paths) report.check_path(path);
    report.add_outside_pictures();
    if (SearchEffort::interrupted()) return report_error("the check was interrupted");
    if (options.json) {
        report.print_json();
    } else {
        report.print_text();
    }
    return report.status();
}

}  // namespace moonbeam::cli
