#include "editor/level/document/document.hpp"

namespace moonbeam::editor {
namespace {

Patch patch_between(const Level& before, const Level& after) {
    Patch patch;
    if (static_cast<const LevelHeader&>(before) != after) {
        patch.before.header = before;
        patch.after.header = after;
    }
    const ObjectList& old_objects = before.objects;
    const ObjectList& new_objects = after.objects;
    const auto stays = [&](std::size_t i) {
        return i < old_objects.size() && i < new_objects.size() &&
               old_objects.shared_at(i) == new_objects.shared_at(i);
    };
    std::unordered_map<const Object*, std::size_t> old_index;
    for (std::size_t i = 0; i < old_objects.size(); ++i) {
        if (!stays(i)) old_index.emplace(&old_objects[i], i);
    }
    // Objects that keep their order stay out of the patch. One that has jumped far ahead is taken as moved,
    // or else everything that it passed would be.
    const auto kept_at = [&](std::size_t i) -> std::optional<std::size_t> {
        if (stays(i)) return i;
        const auto found = old_index.find(&new_objects[i]);
        return found == old_index.end() ? std::nullopt : std::optional(found->second);
    };
    std::size_t next_old = 0;
    const auto remove_up_to = [&](std::size_t end) {
        for (; next_old < end; ++next_old)
            patch.before.slots.push_back({next_old, old_objects.shared_at(next_old)});
    };
    for (std::size_t i = 0; i < new_objects.size(); ++i) {
        const std::optional<std::size_t> kept = kept_at(i);
        const bool jumped = kept && i + 1 < new_objects.size() && kept_at(i + 1) == next_old;
        if (!kept || *kept < next_old || jumped) {
            patch.after.slots.push_back({i, new_objects.shared_at(i)});
            continue;
        }
        remove_up_to(*kept);
        ++next_old;
    }
    remove_up_to(old_objects.size());
    return patch;
}

void cross_patch(Level& level, const Patch::Side& from, const Patch::Side& to) {
    if (to.header) static_cast<LevelHeader&>(level) = *to.header;
    if (std::ranges::equal(from.slots, to.slots, {}, &Patch::Slot::index, &Patch::Slot::index)) {
        for (const Patch::Slot& slot : to.slots) level.objects.set(slot.index, slot.object);
        return;
    }
    const ObjectList present = level.objects;
    const std::size_t size = present.size() - from.slots.size() + to.slots.size();
    const auto first_of = [&](const Patch::Side& side) {
        return side.slots.empty() ? size : side.slots.front().index;
    };
    std::size_t next = std::min(first_of(from), first_of(to));
    level.objects.truncate(next);
    auto removed = from.slots.begin();
    auto added = to.slots.begin();
    while (level.objects.size() < size) {
        if (added != to.slots.end() && added->index == level.objects.size()) {
            level.objects.append(added++->object);
            continue;
        }
        for (; removed != from.slots.end() && removed->index == next; ++removed) ++next;
        level.objects.append(present.shared_at(next++));
    }
}

// Whether a file could hold the objects and moves that a patch brings in.
bool fits_in_a_file(const Patch::Side& side) {
    const auto move_in_range = [](const Move& move) {
        return is_within_limits(move.position.value_or(Vec2{}));
    };
    const auto prefabs_in_range = [](const std::vector<Prefab>& prefabs) {
        std::size_t in_copies = 0;
        for (const Prefab& prefab : prefabs) in_copies += prefab.objects.census().in_copies;
        return prefabs.size() <= max_prefabs && in_copies <= max_objects;
    };
    return std::ranges::all_of(side.slots,
                               [](const Patch::Slot& slot) { return is_within_limits(*slot.object); }) &&
           (!side.header ||
            (side.header->solution.size() <= max_solution_moves && prefabs_in_range(side.header->prefabs) &&
             std::ranges::all_of(side.header->solution, move_in_range)));
}

}  // namespace

void Document::preview(Level level) {
    preview_ = std::move(level);
    ++revision_;
}

Document::Outcome Document::commit(std::string label) {
    if (!preview_ || *preview_ == committed_) {
        cancel();
        return Outcome::unchanged;
    }
    Patch patch = patch_between(committed_, *preview_);
    if (!fits_in_a_file(patch.after) || preview_->objects.size() > max_objects) {
        cancel();
        return Outcome::past_limits;
    }
    if (saved_position_ > position_) saved_position_.reset();
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(position_), steps_.end());
    steps_.push_back({std::move(label), std::move(patch), revision_});
    ++position_;
    committed_ = std::move(*preview_);
    preview_.reset();
    committed_revision_ = revision_;
    return Outcome::changed;
}

void Document::amend(Level level) {
    const std::string label = steps_.back().label;
    go_to(position_ - 1);
    preview(std::move(level));
    commit(label);
}

void Document::cancel() {
    if (preview_) ++revision_;
    preview_.reset();
}

void Document::go_to(std::size_t position) {
    cancel();
    position = std::min(position, steps_.size());
    if (position == position_) return;
    for (; position_ > position; --position_)
        cross_patch(committed_, steps_[position_ - 1].patch.after, steps_[position_ - 1].patch.before);
    for (; position_ < position; ++position_)
        cross_patch(committed_, steps_[position_].patch.before, steps_[position_].patch.after);
    committed_revision_ = ++revision_;
}

void Document::set_level_id(const std::string& id) {
    cancel();
    committed_.id = id;
    for (Step& step : steps_) {
        if (step.patch.before.header) step.patch.before.header->id = step.patch.after.header->id = id;
    }
    committed_revision_ = ++revision_;
}

}  // namespace moonbeam::editor
