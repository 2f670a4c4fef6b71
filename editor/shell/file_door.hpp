#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "core/system/files.hpp"

// The one way in which the editor writes or deletes a designer's file, other than by saving a level to its
// own. It keeps what was there.
namespace moonbeam::editor {

/// What one command has done to any number of files.
class FileStep {
public:
    using Result = tl::expected<void, FileError>;

    /// Undo and Redo take an `edit` in its turn among a level's edits. They pass over an `output`, such as an
    /// export, since nobody expects those keys to take one back.
    enum class Sort : std::uint8_t { edit, output };

    FileStep(std::string name, Sort of_sort) : label(std::move(name)), sort(of_sort) {}

    Result write(const std::filesystem::path& path, std::string_view bytes);
    /// A folder goes with all that is in it.
    Result remove(const std::filesystem::path& path);
    /// Call this before other code writes the file.
    Result keep(const std::filesystem::path& path);

    std::vector<std::filesystem::path> files() const;
    /// Those that no longer hold what this step, or its undoing, left in them.
    std::vector<std::filesystem::path> files_changed_since() const;
    /// Exchanges what the files hold with what is kept, so it both undoes and redoes, and loses nothing. If
    /// one file fails, the others are put back.
    Result swap();

    std::string label;
    Sort sort;
    std::function<void()> after_undo;  ///< Called on the window's thread. May be empty.

private:
    friend class FileDoor;

    /// Nothing where there is no file.
    using Content = std::optional<std::string>;

    struct Kept {
        std::filesystem::path path;
        Content other;
        std::optional<std::size_t> hash_left;
    };

    /// Notes what the files hold now, and forgets those that are as they were.
    void close();
    Result swap(Kept& kept) const;

    std::vector<Kept> kept_;
    std::vector<std::pair<std::filesystem::path, std::filesystem::perms>> removed_folders_;
};

/// Its copies are the same door, and a task may use one. So a step is kept even if its task is cancelled.
class FileDoor {
public:
    /// `work(step)` gives a `tl::expected`. If that is an error, what it has done to files is taken back.
    template <class Work>
    auto change(std::string label, FileStep::Sort sort, const Work& work) const {
        FileStep step(std::move(label), sort);
        try {
            auto result = work(step);
            finish(step, result.has_value());
            return result;
        } catch (...) {
            finish(step, /*succeeded=*/false);
            throw;
        }
    }

    /// A task's work, for `write()` that writes this one file and gives a `tl::expected`.
    template <class Write>
    auto writing(std::string label, std::filesystem::path path, Write write) const {
        return [door = *this, label = std::move(label), path = std::move(path), write = std::move(write)] {
            return door.change(label, FileStep::Sort::output,
                               [&](FileStep& step) { return step.keep(path).and_then(write); });
        };
    }

    /// The steps that have changed something since the last call.
    std::vector<FileStep> take_steps() const;

private:
    struct Finished {
        std::mutex mutex;
        std::vector<FileStep> steps;
    };

    void finish(FileStep& step, bool succeeded) const;

    std::shared_ptr<Finished> finished_ = std::make_shared<Finished>();
};

}  // namespace moonbeam::editor
