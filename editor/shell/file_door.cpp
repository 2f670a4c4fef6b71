#include "editor/shell/file_door.hpp"

#include <algorithm>
#include <utility>

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

tl::expected<std::optional<std::string>, FileError> content_if_any(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    return read_file(path).map([](std::string&& bytes) { return std::optional(std::move(bytes)); });
}

std::optional<std::size_t> hash_if_any(const std::optional<std::string>& content) {
    return content ? std::optional(std::hash<std::string>{}(*content)) : std::nullopt;
}

FileStep::Result outcome_of_deleting(const fs::path& path, std::error_code error) {
    if (!error) return {};
    return tl::make_unexpected(FileError{"cannot delete it: " + error.message(), 0, {}, path.string()});
}

}  // namespace

FileStep::Result FileStep::keep(const fs::path& path) {
    if (std::ranges::count(kept_, path, &Kept::path) > 0) return {};
    return content_if_any(path).map([&](Content&& content) { kept_.push_back({path, std::move(content)}); });
}

FileStep::Result FileStep::write(const fs::path& path, std::string_view bytes) {
    return keep(path).and_then([&] { return write_file(path, bytes); });
}

FileStep::Result FileStep::remove(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(path, error))) {
        removed_folders_.emplace_back(path, fs::status(path, error).permissions());
        const std::vector<fs::path> inside(fs::directory_iterator(path, error), fs::directory_iterator());
        for (const fs::path& each : inside) {
            if (Result removed = remove(each); !removed) return removed;
        }
    } else if (Result kept = keep(path); !kept) {
        return kept;
    }
    fs::remove(path, error);
    return outcome_of_deleting(path, error);
}

void FileStep::close() {
    std::vector<Kept> changed;
    for (Kept& kept : kept_) {
        const auto now = content_if_any(kept.path);
        if (now && *now == kept.other) continue;
        if (now) kept.hash_left = hash_if_any(*now);
        changed.push_back(std::move(kept));
    }
    kept_ = std::move(changed);
}

std::vector<fs::path> FileStep::files() const {
    std::vector<fs::path> paths(kept_.size());
    std::ranges::transform(kept_, paths.begin(), &Kept::path);
    return paths;
}

std::vector<fs::path> FileStep::files_changed_since() const {
    std::vector<fs::path> paths;
    for (const Kept& kept : kept_) {
        const auto now = content_if_any(kept.path);
        if (!now || (hash_if_any(*now) != kept.hash_left && *now != kept.other)) paths.push_back(kept.path);
    }
    return paths;
}

FileStep::Result FileStep::swap(Kept& kept) const {
    auto present = content_if_any(kept.path);
    if (!present) return tl::make_unexpected(present.error());
    std::error_code error;
    if (kept.other) {
        for (const auto& [folder, permissions] : removed_folders_) {
            if (fs::create_directories(folder, error)) fs::permissions(folder, permissions, error);
        }
        if (Result written = write_file(kept.path, *kept.other); !written) return written;
    } else if (*present && !fs::remove(kept.path, error)) {
        return outcome_of_deleting(kept.path, error);
    }
    kept.hash_left = hash_if_any(std::exchange(kept.other, std::move(*present)));
    return {};
}

FileStep::Result FileStep::swap() {
    for (std::size_t done = 0; done < kept_.size(); ++done) {
        Result swapped = swap(kept_[done]);
        if (swapped) continue;
        // The first error is the one to tell. A file that cannot be put back still has its other state kept.
        while (done > 0) static_cast<void>(swap(kept_[--done]));
        return swapped;
    }
    return {};
}

void FileDoor::finish(FileStep& step, bool succeeded) const {
    step.close();
    // What cannot be taken back now stays in the history, to be tried again.
    if (step.kept_.empty() || (!succeeded && step.swap())) return;
    const std::scoped_lock lock(finished_->mutex);
    finished_->steps.push_back(std::move(step));
}

std::vector<FileStep> FileDoor::take_steps() const {
    const std::scoped_lock lock(finished_->mutex);
    return std::exchange(finished_->steps, {});
}

}  // namespace moonbeam::editor
