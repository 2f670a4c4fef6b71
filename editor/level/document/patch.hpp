#pragma once

#include "core/level/level.hpp"

namespace moonbeam::editor {

/// The difference between two levels. It holds only the objects that changed, and shares even those.
class Patch {
public:
    Patch(const Level& before, const Level& after);

    void apply(Level& level) const { change(level, before_, after_); }
    void revert(Level& level) const { change(level, after_, before_); }

    /// Makes both levels have this id.
    void set_level_id(const std::string& id);

    /// Whether a file could hold the objects and moves that the patch brings in.
    bool within_limits() const;

private:
    struct Slot {
        std::size_t index = 0;
        ObjectList::Shared object;
    };
    /// What one of the two levels has and the other lacks.
    struct Side {
        std::vector<Slot> slots;
        std::optional<LevelHeader> header;
    };

    static void change(Level& level, const Side& from, const Side& to);

    Side before_;
    Side after_;
};

}  // namespace moonbeam::editor
