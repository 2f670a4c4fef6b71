#pragma once

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// The difference between two levels. It holds only the objects that changed, and shares even those.
struct Patch {
    struct Slot {
        std::size_t index = 0;
        ObjectList::Shared object;
    };
    /// What one of the two levels has and the other lacks.
    struct Side {
        std::vector<Slot> slots;
        std::optional<LevelHeader> header;
    };

    Side before;
    Side after;
};

/// A level and its history. Every edit goes through here: any number of previews, then commit or cancel.
class Document {
public:
    struct Step {
        std::string label;
        Patch patch;
        std::uint64_t revision = 0;  ///< The one that it first made, which no other step has.
    };

    /// The revisions of the steps on either side of the present, or 0 where there is none.
    struct Place {
        std::uint64_t after = 0;
        std::uint64_t before = 0;

        bool operator==(const Place&) const = default;
    };

    enum class Outcome : std::uint8_t { changed, unchanged, past_limits };

    explicit Document(Level level) : committed_(std::move(level)) {}

    /// The preview while there is one.
    const Level& level() const { return preview_ ? *preview_ : committed_; }
    /// The level without the preview. Compute each preview from this, so that rounding never builds up.
    const Level& committed() const { return committed_; }
    /// Goes up whenever `level()` may have changed.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t committed_revision() const { return committed_revision_; }

    bool previewing() const { return preview_.has_value(); }
    void preview(Level level);
    /// A level that no file could hold is dropped.
    Outcome commit(std::string label);
    void cancel();
    /// Makes `level` the outcome of the step that was just committed, so that one undo takes back both.
    void amend(Level level);

    const std::vector<Step>& steps() const { return steps_; }
    /// How many of the steps are applied.
    std::size_t position() const { return position_; }
    Place place() const {
        return {position_ > 0 ? steps_[position_ - 1].revision : 0,
                position_ < steps_.size() ? steps_[position_].revision : 0};
    }
    /// Undoes or redoes up to there, dropping any preview.
    void go_to(std::size_t position);

    /// Not an edit: the level has this id at every step of its history, so no undo brings the old one back.
    /// It drops any preview.
    void set_level_id(const std::string& id);

    bool unsaved() const { return saved_position_ != position_; }
    void mark_saved() { saved_position_ = position_; }
    void mark_unsaved() { saved_position_.reset(); }

private:
    Level committed_;
    std::optional<Level> preview_;
    std::vector<Step> steps_;
    std::size_t position_ = 0;
    std::optional<std::size_t> saved_position_ = 0;
    std::uint64_t revision_ = 1;
    std::uint64_t committed_revision_ = 1;
};

}  // namespace moonbeam::editor
