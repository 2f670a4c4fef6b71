#pragma once

#include "editor/level/edits/indices.hpp"

namespace moonbeam::editor {

/// A set of objects that follows them by id through edits. Ids are looked up only after an edit that has
/// moved or renamed a selected object.
class Selection {
public:
    Selection() = default;
    Selection(const ObjectList& objects, Indices indices);

    /// Where they were when they were selected, in rising order.
    const Indices& indices() const { return indices_; }
    /// Where they are in `objects`, in rising order.
    Indices find_in(const ObjectList& objects) const;

private:
    ObjectList objects_;
    Indices indices_;
};

}  // namespace moonbeam::editor
