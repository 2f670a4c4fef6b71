#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "core/check/check.hpp"
#include "core/io/json.hpp"
#include "core/io/level_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::cli {
namespace {

namespace fs = std::filesystem;

class CheckReport {
public:
    void check_path(const fs::path& path) {
        std::error_code error;
        if (!fs::is_directory(path, error)) return check_file(path);
        const std::size_t files_before = files_;
        check_folder(path);
        if (files_ == files_before)
            add_unreadable({"this folder holds no .json files", 0, {}, path.string()});
    }

    Status status() const {
        if (unreadable_) return Status::bad_input;
        return count(Severity::error) > 0 ? Status::no : Status::fine;
    }

    void print_text() const {
        for (const auto& [severity, problem] : entries_) {
            print_line(fmt::format("{}: {}: {}", problem.file, name_of(severity), problem.detail()));
        }
        print_line(fmt::format("{} checked: {}, {}", count_of(files_, "file"),
                               count_of(count(Severity::error), "error"),
                               count_of(count(Severity::warning), "warning")));
    }

    void print_json() const {
        Data::List problems;
        for (const auto& [severity, problem] : entries_) {
            Data::Map map;
            put(map, "file", problem.file);
            put(map, "object", problem.object.empty() ? Data{} : to_data(problem.object));
            put(map, "severity", name_of(severity));
            put(map, "message", FileError{problem.cause, problem.line, {}, {}}.detail());
            problems.push_back({std::move(map)});
        }
        print_out(json_page({{"problems", {std::move(problems)}}}, {"problems"}));
    }

private:
    struct Entry {
        Severity severity;
        FileError problem;
    };

    std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(entries_, severity, &Entry::severity));
    }

    void add_unreadable(const FileError& error) {
        unreadable_ = true;
        report_error(error.message());
        entries_.push_back({Severity::error, error});
    }

    // Links to folders are not followed, so a loop of them cannot trap the search.
    void check_folder(const fs::path& folder) {
        std::error_code error;
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
             next.increment(error)) {
            if (!next->path().filename().string().starts_with('.')) entries.push_back(*next);
        }
        if (error) add_unreadable({"cannot read the folder: " + error.message(), 0, {}, folder.string()});
        std::ranges::sort(entries);
        for (const fs::directory_entry& entry : entries) {
            if (entry.is_directory(error)) {
                if (!entry.is_symlink(error)) check_folder(entry.path());
            } else if (lower_case(entry.path().extension().string()) == ".json" && !entry.is_other(error)) {
                check_file(entry.path());
            }
        }
    }

    void check_file(const fs::path& path) {
        ++files_;
        const tl::expected<LoadedLevel, FileError> loaded = load_level(path);
        if (!loaded) return add_unreadable(loaded.error());
        for (const FileError& warning : loaded->warnings) entries_.push_back({Severity::warning, warning});
        for (const Problem& problem : check_level(loaded->level)) {
            entries_.push_back({problem.severity, {problem.message, 0, problem.object, path.string()}});
        }
    }

    std::vector<Entry> entries_;
    std::size_t files_ = 0;
    bool unreadable_ = false;
};

}  // namespace

Status run_check(const Options& options) {
    CheckReport report;
    for (const fs::path& path : options.paths) report.check_path(path);
    if (options.json) {
        report.print_json();
    } else {
        report.print_text();
    }
    return report.status();
}

}  // namespace moonbeam::cli
