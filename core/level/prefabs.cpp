#include "core/level/prefabs.hpp"

#include <fmt/core.h>

#include "core/level/placement.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::string without_prefix(const std::string& name, const std::string& copy) {
    return name.starts_with(copy + "/") ? name.substr(copy.size() + 1) : name;
}

template <class Owner, class Fields>
void merge_fields(const Owner& base, const Owner& mine, Owner& result, const Owner& instead,
                  const Fields& fields) {
    [[maybe_unused]] const auto merge = [&](auto member) {
        if (mine.*member != base.*member) result.*member = instead.*member;
    };
    std::apply([&](const auto&... each) { (merge(each.member), ...); }, fields);
}

// For a record that has a place in the file, and so may have unknown keys.
template <class Record>
void merge_record(const Record& base, const Record& mine, Record& result, const Record& instead) {
    merge_fields(base, mine, result, instead,
                 std::tuple_cat(Record::fields(), std::tuple{field(&Record::unknown_keys, "", "", "")}));
}

template <class Variant>
void merge_alternative(const Variant& base, const Variant& mine, Variant& result, const Variant& instead) {
    if (mine == base) return;
    if (mine.index() != base.index() || instead.index() != base.index()) {
        result = instead;
    } else if (result.index() == base.index()) {  // Otherwise the overridden fields are gone.
        std::visit(
            [&]<class Chosen>(Chosen& chosen) {
                merge_fields(std::get<Chosen>(base), std::get<Chosen>(mine), chosen,
                             std::get<Chosen>(instead), Chosen::fields());
            },
            result);
    }
}

bool has_holes(const Shape& shape) {
    const auto* path = std::get_if<PathShape>(&shape);
    return path != nullptr && !path->holes.empty();
}

bool is_copy_of(const Object& object, const std::string& prefab) {
    return object.copy && object.copy->prefab == prefab;
}

void add_refreshed(const ObjectList& objects, CopyRun run, const Stamp& before, const Stamp& now,
                   std::vector<ObjectList::Shared>& list) {
    const Object& first = objects[run.first];
    std::vector<std::optional<std::size_t>> present(before.size());
    for (std::size_t i = run.first; i < run.end; ++i) {
        if (const std::optional<std::size_t> number = before.number_of(objects[i])) present[*number] = i;
    }
    for (std::size_t number = 0; number < now.size(); ++number) {
        Object part = now.part(number, first.copy);
        const std::optional<std::size_t> earlier = before.number_of(part);
        if (earlier && !present[*earlier]) continue;  // This copy does without it.
        const ObjectList::Shared mine = earlier ? objects.shared_at(*present[*earlier]) : nullptr;
        file_like(part, mine ? *mine : first);
        if (mine) part = merged(before.part(*earlier, first.copy), *mine, std::move(part), *mine);
        list.push_back(mine && part == *mine ? mine : std::make_shared<const Object>(std::move(part)));
    }
}

// False past the limit on objects.
bool refresh_copies(ObjectList& objects, const Stamp& before, const Stamp& now) {
    if (objects.census().in_copies == 0) return true;
    std::vector<ObjectList::Shared> list;
    for (std::size_t i = 0; i < objects.size() && list.size() <= max_objects;) {
        stop_if_asked();
        if (is_copy_of(objects[i], now.prefab().name)) {
            const CopyRun run = run_at(objects, i);
            add_refreshed(objects, run, before, now, list);
            i = run.end;
        } else {
            list.push_back(objects.shared_at(i++));
        }
    }
    objects = ObjectList(std::move(list));
    return objects.size() <= max_objects;
}

bool redefine_within(Level& level, const Prefab& prefab) {
    Prefab& stored = *std::ranges::find(level.prefabs, prefab.name, &Prefab::name);
    if (stored.objects == prefab.objects) return true;
    const Stamp before(stored);
    stored.objects = prefab.objects;
    const Stamp now(prefab);
    if (!refresh_copies(level.objects, before, now)) return false;
    for (const Prefab& other : level.prefabs) {
        Prefab outer = other;
        if (!refresh_copies(outer.objects, before, now) || !redefine_within(level, outer)) return false;
    }
    return true;
}

}  // namespace

CopyRun run_at(const ObjectList& objects, std::size_t index) {
    CopyRun run{index, index + 1};
    const CopyLink& copy = objects[index].copy;
    while (copy && run.first > 0 && objects[run.first - 1].copy == copy) --run.first;
    while (copy && run.end < objects.size() && objects[run.end].copy == copy) ++run.end;
    return run;
}

bool starts_a_copy(const ObjectList& objects, std::size_t index) {
    return objects[index].copy && (index == 0 || objects[index - 1].copy != objects[index].copy);
}

Comment comment_above(const ObjectList& objects, std::size_t index) {
    const Object& object = objects[index];
    return starts_a_copy(objects, index) ? object.copy->comment + object.comment : object.comment;
}

void remove_comments(ObjectList& objects) {
    for (std::size_t i = 0; i < objects.size();) {
        const CopyRun run = run_at(objects, i);
        CopyLink link = objects[i].copy;
        const bool copy_has_one = link && !link->comment.empty();
        if (copy_has_one) {
            Copy bare = *link;
            bare.comment.clear();
            link = CopyLink(std::move(bare));
        }
        for (; i < run.end; ++i) {
            if (!copy_has_one && objects[i].comment.empty()) continue;
            objects.edit(i, [&](Object& object) {
                object.comment.clear();
                object.copy = link;
            });
        }
    }
}

const Prefab* find_prefab(std::span<const Prefab> prefabs, std::string_view name) {
    const auto found = std::ranges::find(prefabs, name, &Prefab::name);
    return found == prefabs.end() ? nullptr : &*found;
}

const Prefab* find_version_of(std::span<const Prefab> prefabs, const Prefab& prefab) {
    const auto found = std::ranges::find(prefabs, prefab.id, &Prefab::id);
    return prefab.id.empty() || found == prefabs.end() ? nullptr : &*found;
}

const Prefab* find_counterpart(std::span<const Prefab> prefabs, const Prefab& prefab) {
    const Prefab* version = find_version_of(prefabs, prefab);
    return version != nullptr ? version : find_prefab(prefabs, prefab.name);
}

bool has_same_parts(const Prefab& a, const Prefab& b) {
    const auto is_alike = [](const Object& one, const Object& other) {
        if (one == other) return true;
        Object relinked = one;
        relinked.copy = other.copy;
        return relinked == other;
    };
    return std::ranges::equal(a.objects, b.objects, is_alike);
}

bool contains_prefab(std::span<const Prefab> prefabs, const std::string& outer, const std::string& inner) {
    std::set<std::string_view> seen{outer};
    for (std::vector<std::string_view> waiting{outer}; !waiting.empty();) {
        const Prefab* prefab = find_prefab(prefabs, waiting.back());
        waiting.pop_back();
        for (std::size_t i = 0; prefab != nullptr && i < prefab->objects.size(); ++i) {
            const CopyLink& copy = prefab->objects[i].copy;
            if (copy && seen.insert(copy->prefab).second) waiting.emplace_back(copy->prefab);
        }
    }
    return seen.contains(inner);
}

void file_like(Object& object, const Object& model) {
    object.layer = model.layer;
    object.group = model.group;
    object.locked = model.locked;
    object.hidden = model.hidden;
}

Stamp::Stamp(Prefab prefab) : prefab_(std::move(prefab)), numbers_(index_by_id(prefab_.objects)) {
    std::set<std::string> of_switches;
    for (const Object& object : prefab_.objects) {
        if (const auto* control = object.as<Switch>()) of_switches.insert(control->channel);
    }
    for (const Object& object : prefab_.objects) {
        if (const auto* gate = object.as<Gate>(); gate != nullptr && of_switches.contains(gate->channel))
            own_channels_.insert(gate->channel);
    }
}

Object Stamp::part(std::size_t number, const CopyLink& copy) const {
    Object part = placed(prefab_.objects[number], copy->placement);
    part.id = copy->id + "/" + part.id;
    part.copy = copy;
    if (std::string* channel = channel_in(part); channel != nullptr && own_channels_.contains(*channel))
        *channel = copy->id + "/" + *channel;
    return part;
}

std::optional<std::size_t> Stamp::number_of(const Object& part) const {
    const std::string& copy = part.copy->id;
    if (part.id.size() <= copy.size() || !part.id.starts_with(copy) || part.id[copy.size()] != '/')
        return std::nullopt;
    const auto found = numbers_.find(std::string_view(part.id).substr(copy.size() + 1));
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

Stamps::Stamps(std::span<const Prefab> prefabs) {
    for (const Prefab& prefab : prefabs) prefabs_.emplace(prefab.name, &prefab);
}

const Stamp* Stamps::of(const std::string& name) {
    const auto found = prefabs_.find(name);
    return found == prefabs_.end() ? nullptr : &made_.try_emplace(name, *found->second).first->second;
}

Object as_in_prefab(Object part) {
    const CopyLink copy = std::exchange(part.copy, {});
    part.id = without_prefix(part.id, copy->id);
    if (std::string* channel = channel_in(part)) *channel = without_prefix(*channel, copy->id);
    file_like(part, {});
    return unplaced(std::move(part), copy->placement);
}

Object merged(const Object& base, const Object& mine, Object result, const Object& instead) {
    merge_alternative(base.kind, mine.kind, result.kind, instead.kind);
    // Holes fit only the points that they were made in, so the two are overridden together.
    if (mine.shape != base.shape && (has_holes(result.shape) || has_holes(instead.shape))) {
        result.shape = instead.shape;
    } else {
        merge_alternative(base.shape, mine.shape, result.shape, instead.shape);
    }
    merge_record(base.player, mine.player, result.player, instead.player);
    merge_record(base.motion, mine.motion, result.motion, instead.motion);
    merge_fields(base.look, mine.look, result.look, instead.look, Look::fields());
    merge_fields(base, mine, result, instead,
                 std::tuple_cat(Object::pose_fields(), Object::intent_fields(), Object::scenery_fields(),
                                std::tuple{field(&Object::properties, "", "", ""),
                                           field(&Object::unknown_keys, "", "", "")}));
    // One side may have made it a kind that has no shape.
    if (has_shape(result.kind) == std::holds_alternative<PointShape>(result.shape))
        result.shape = has_shape(result.kind) ? Shape(BoxShape{}) : Shape(PointShape{});
    return result;
}

void move_copy(ObjectList& objects, CopyRun run, const Stamp& stamp, const Copy& to) {
    const CopyLink link(to);
    for (std::size_t i = run.first; i < run.end; ++i) {
        const Object& mine = objects[i];
        const std::optional<std::size_t> number = stamp.number_of(mine);
        if (!number) continue;
        Object base = stamp.part(*number, mine.copy);
        Object part = stamp.part(*number, link);
        file_like(base, mine);
        file_like(part, mine);
        if (mine != base) {
            const Placement& from = mine.copy->placement;
            const Object carried = from == to.placement ? mine : placed(unplaced(mine, from), to.placement);
            part = merged(base, mine, std::move(part), carried);
        }
        objects.set(i, std::move(part));
    }
}

tl::expected<void, std::string> redefine(Level& level, const Prefab& prefab) {
    const auto refuse = [&](std::string_view cause) {
        return tl::make_unexpected(fmt::format("the prefab \"{}\" would {}", prefab.name, cause));
    };
    if (prefab.objects.empty()) return refuse("be empty");
    for (std::size_t i = 0; i < prefab.objects.size(); i = run_at(prefab.objects, i).end) {
        const CopyLink& inner = prefab.objects[i].copy;
        if (inner && contains_prefab(level.prefabs, inner->prefab, prefab.name))
            return refuse("contain itself");
    }
    Level changed = level;
    if (!redefine_within(changed, prefab))
        return refuse(fmt::format("make more than the limit of {} objects", max_objects));
    const bool has_new_parts =
        std::ranges::any_of(prefab.objects, [old = Stamp(*find_prefab(level.prefabs, prefab.name))](
                                                const Object& part) { return !old.has_part(part.id); });
    if (has_new_parts && index_by_id(changed.objects).size() < changed.objects.size())
        return refuse("give a part the id of another object");
    if (!changed.solution.empty()) {
        const auto before = index_by_id(level.objects);
        const auto now = index_by_id(changed.objects);
        std::erase_if(changed.solution, [&](const Move& move) {
            return before.contains(move.object) && !now.contains(move.object);
        });
    }
    level = changed;
    return {};
}

}  // namespace moonbeam
