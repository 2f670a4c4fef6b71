#pragma once

#include "editor/level/recovery.hpp"
#include "editor/level/tab.hpp"

namespace moonbeam::editor {

/// Keeps a draft of each unsaved tab, writing one at a time in the background.
class Autosave {
public:
    using Tabs = std::span<Tab* const>;
    /// Why a draft could not be written.
    using Failure = std::optional<std::string>;

    explicit Autosave(std::filesystem::path folder) : recovery_(std::move(folder)) {}

    Failure update(Tabs tabs, double now, Grace grace);
    /// Returns once every draft is on the disk.
    Failure keep_all_now(Tabs tabs);
    void forget(std::uint64_t tab);

    Recovery& recovery() { return recovery_; }

private:
    struct Kept {
        std::uint64_t revision = 0;  ///< As `draft_revision` counts. 0 until a draft is on the disk.
        double not_before = 0;
    };

    Failure take_result(double now, Grace grace);

    Recovery recovery_;
    std::map<std::uint64_t, Kept> kept_;
    Job<tl::expected<void, FileError>> writing_;
    std::uint64_t writing_tab_ = 0;
    std::uint64_t writing_revision_ = 0;
};

}  // namespace moonbeam::editor
