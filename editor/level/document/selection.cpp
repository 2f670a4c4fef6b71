#include "editor/level/document/selection.hpp"

namespace moonbeam::editor {

Selection::Selection(const ObjectList& objects, Indices indices) : indices_(std::move(indices)) {
    if (!indices_.empty()) objects_ = objects;
    if (!std::ranges::is_sorted(indices_)) std::ranges::sort(indices_);
    indices_.erase(std::unique(indices_.begin(), indices_.end()), indices_.end());
}

Indices Selection::find_in(const ObjectList& objects) const {
    const auto is_in_place = [&](std::size_t i) {
        return i < objects.size() &&
               (objects.shared_at(i) == objects_.shared_at(i) || objects[i].id == objects_[i].id);
    };
    if (std::ranges::all_of(indices_, is_in_place)) return indices_;
    // Taking back a paste or a duplicate leaves nothing to look for.
    if (objects.size() <= indices_.front()) {
        bool only_shorter = true;
        objects.for_each_difference(objects_, [&](std::size_t) { only_shorter = false; });
        if (only_shorter) return {};
    }
    std::unordered_set<std::string_view> ids(indices_.size());
    for (const std::size_t index : indices_) ids.insert(objects_[index].id);
    Indices found;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (ids.contains(objects[i].id)) found.push_back(i);
    }
    return found;
}

}  // namespace moonbeam::editor
