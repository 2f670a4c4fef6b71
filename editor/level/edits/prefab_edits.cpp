#include "editor/level/edits/prefab_edits.hpp"

#include <fmt/core.h>

#include "core/io/object_list_file.hpp"
#include "core/io/text.hpp"
#include "core/level/placement.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/structure.hpp"

namespace moonbeam::editor {
namespace {

using Parts = std::vector<ObjectList::Shared>;

constexpr std::size_t longest_name = 40;

Done not_done(std::string cause) {
    return tl::make_unexpected(std::move(cause));
}

Done prefab_name_fault(const Level& level, const std::string& name) {
    if (name.empty()) return not_done("a prefab needs a name");
    if (find_prefab(level.prefabs, name) != nullptr)
        return not_done(fmt::format("another prefab is called \"{}\"", name));
    return {};
}

std::string copy_id_model(const std::string& prefab) {
    std::string model = shortened(prefab, longest_name);
    std::ranges::replace(model, '/', '-');
    return model;
}

Stamp stamp_for(const Level& level, CopyRun run) {
    return Stamp(*find_prefab(level.prefabs, level.objects[run.first].copy->prefab));
}

Parts plain_parts(const Stamp& stamp, const CopyLink& copy, const Object& filing) {
    Parts parts;
    for (std::size_t number = 0; number < stamp.size(); ++number) {
        Object part = stamp.part(number, copy);
        file_like(part, filing);
        parts.push_back(std::make_shared<const Object>(std::move(part)));
    }
    return parts;
}

// `parts` take the place of the last of `indices`, and the others go.
void replace_objects(Level& level, const Indices& indices, const Parts& parts) {
    Parts all;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (i == indices.back()) all.insert(all.end(), parts.begin(), parts.end());
        if (!std::ranges::binary_search(indices, i)) all.push_back(level.objects.shared_at(i));
    }
    level.objects = ObjectList(std::move(all));
}

// The objects as a prefab holds them that is placed like this. Copies among them stay copies.
ObjectList in_prefab_coordinates(const Level& level, const Indices& indices, const Placement& placement) {
    ObjectList objects;
    for (const std::size_t index : indices) objects.append(level.objects.shared_at(index));
    Stamps stamps(level.prefabs);
    const Placement back{
        {}, placement.flipped ? placement.angle : -placement.angle, 1 / placement.scale, placement.flipped};
    for (std::size_t i = 0; i < objects.size();) {
        const CopyRun run = run_at(objects, i);
        if (const CopyLink link = objects[i].copy) {
            Copy moved = *link;
            moved.placement.position = moved.placement.position - placement.position;
            moved.placement = placed(moved.placement, back);
            move_copy(objects, run, *stamps.of(link->prefab), moved);
        } else {
            objects.set(i, unplaced(objects[i], placement));
        }
        for (; i < run.end; ++i) objects.edit(i, [](Object& object) { file_like(object, {}); });
    }
    remove_comments(objects);
    return objects;
}

// A prefab is one line of its file, so it has one comment for all of its parts.
Comment comment_for_prefab(const Level& level, const Indices& indices) {
    Comment comment;
    for (const std::size_t index : indices) comment += comment_above(level.objects, index);
    return comment;
}

// `base` is what the copy's parts were, and `run` what they are. The difference goes into the prefab, and
// from there back into the copy, so that rounding leaves no override behind.
Done push_difference(Level& level, const Parts& base, CopyRun run) {
    const Stamp stamp = stamp_for(level, run);
    const ObjectList& objects = level.objects;
    std::vector<const Object*> was(stamp.size());
    std::vector<const Object*> now(stamp.size());
    for (const ObjectList::Shared& part : base) was[stamp.number_of(*part).value()] = part.get();
    for (std::size_t i = run.first; i < run.end; ++i) now[stamp.number_of(objects[i]).value()] = &objects[i];
    Prefab prefab{stamp.prefab().name};
    Parts restored;
    for (std::size_t number = 0; number < stamp.size(); ++number) {
        const Object& stored = stamp.prefab().objects[number];
        if (was[number] == nullptr) prefab.objects.add(stored);
        if (was[number] == nullptr || now[number] == nullptr) continue;
        const Object& mine = *now[number];
        prefab.objects.add(merged(*was[number], mine, stored, as_in_prefab(mine)));
        restored.push_back(
            std::make_shared<const Object>(merged(*was[number], mine, mine, stamp.part(number, mine.copy))));
    }
    if (prefab.objects == stamp.prefab().objects) return {};
    Level changed = level;
    replace_objects(changed, index_range(run.first, run.end), restored);
    return redefine(changed, prefab).map([&] { level = changed; });
}

void relink(ObjectList& objects, const std::string& prefab,
            const std::function<CopyLink(const Copy&)>& link_for) {
    for (std::size_t i = 0; i < objects.size();) {
        const CopyRun run = run_at(objects, i);
        const bool is_its = objects[i].copy && objects[i].copy->prefab == prefab;
        const CopyLink link = is_its ? link_for(*objects[i].copy) : CopyLink();
        for (; i < run.end; ++i) {
            if (is_its) objects.edit(i, [&](Object& part) { part.copy = link; });
        }
    }
}

void relink(Level& level, const std::string& prefab, const std::function<CopyLink(const Copy&)>& link_for) {
    relink(level.objects, prefab, link_for);
    for (Prefab& outer : level.prefabs) relink(outer.objects, prefab, link_for);
}

// Each is called as the level calls its own version, or else by a name that is free there.
std::vector<Prefab> named_for(const Level& level, std::span<const Prefab> prefabs) {
    Level taken;
    taken.prefabs = level.prefabs;
    std::map<std::string, std::string> names;
    for (const Prefab& prefab : prefabs) {
        const Prefab* own = find_version_of(level.prefabs, prefab);
        names[prefab.name] = own != nullptr ? own->name : free_prefab_name(taken, prefab.name);
        if (own == nullptr) taken.prefabs.push_back({names[prefab.name]});
    }
    std::vector<Prefab> renamed(prefabs.begin(), prefabs.end());
    for (Prefab& prefab : renamed) {
        prefab.name = names.at(prefab.name);
        for (std::size_t i = 0; i < prefab.objects.size(); ++i) {
            const CopyLink& link = prefab.objects[i].copy;
            if (!link || names.at(link->prefab) == link->prefab) continue;
            Copy copy = *link;
            copy.prefab = names.at(copy.prefab);
            prefab.objects.edit(i, [&](Object& part) { part.copy = CopyLink(copy); });
        }
    }
    return renamed;
}

}  // namespace

std::optional<CopyRun> find_copy(const Level& level, const std::string& id) {
    for (std::size_t i = 0; i < level.objects.size() && level.objects.census().in_copies > 0; ++i) {
        if (level.objects[i].copy && level.objects[i].copy->id == id) return run_at(level.objects, i);
    }
    return std::nullopt;
}

std::optional<CopyRun> only_copy(const Level& level, const Indices& indices) {
    if (indices.empty() || !level.objects[indices.front()].copy) return std::nullopt;
    const CopyRun run = run_at(level.objects, indices.front());
    return indices.back() < run.end ? std::optional(run) : std::nullopt;
}

IdMaker copy_ids_of(const Level& level) {
    IdMaker ids;
    for (const Object& object : level.objects) {
        if (object.copy) ids.claim(object.copy->id);
        if (const std::size_t slash = object.id.find('/'); slash != std::string::npos)
            ids.claim(std::string_view(object.id).substr(0, slash));
    }
    return ids;
}

std::vector<Prefab> with_inner_prefabs(std::span<const Prefab> prefabs, const std::set<std::string>& names) {
    std::set<std::string> needed = names;
    for (std::vector<std::string> waiting(names.begin(), names.end()); !waiting.empty();) {
        const Prefab* outer = find_prefab(prefabs, waiting.back());
        waiting.pop_back();
        for (const Object& object : outer->objects) {
            if (object.copy && needed.insert(object.copy->prefab).second)
                waiting.push_back(object.copy->prefab);
        }
    }
    std::vector<Prefab> found;
    std::ranges::copy_if(prefabs, std::back_inserter(found),
                         [&](const Prefab& each) { return needed.contains(each.name); });
    return found;
}

Level level_of_one_copy(std::span<const Prefab> prefabs, const std::string& name) {
    Level level;
    level.prefabs = with_inner_prefabs(prefabs, {name});
    const CopyLink copy(Copy{IdMaker().make(copy_id_model(name)), name});
    level.objects = ObjectList(plain_parts(Stamp(*find_prefab(prefabs, name)), copy, {}));
    return level;
}

std::string free_prefab_name(const Level& level, const std::string& model) {
    std::string name = model;
    for (int number = 2; find_prefab(level.prefabs, name) != nullptr; ++number)
        name = fmt::format("{} {}", model, number);
    return name;
}

tl::expected<std::string, std::string> make_prefab(Level& level, const Indices& indices,
                                                   const std::string& name, Vec2 origin) {
    if (const Done named = prefab_name_fault(level, name); !named) return tl::make_unexpected(named.error());
    if (level.prefabs.size() >= max_prefabs)
        return tl::make_unexpected(fmt::format("a level holds at most {} prefabs", max_prefabs));
    const Indices members = whole_copies(level, indices);
    const CopyLink copy(Copy{copy_ids_of(level).make(copy_id_model(name)), name, {origin}});
    const Stamp stamp({name, in_prefab_coordinates(level, members, copy->placement), make_level_id()});
    Object filing;
    filing.layer = level.objects[members.back()].layer;
    Parts parts = plain_parts(stamp, copy, filing);
    // A channel that other objects are on too must go on working, so this first copy keeps it.
    std::set<std::string> outer_channels;
    for (std::size_t i = 0; i < level.objects.size() && level.objects.census().gates > 0; ++i) {
        const std::string* channel = channel_in(level.objects[i]);
        if (channel != nullptr && !std::ranges::binary_search(members, i)) outer_channels.insert(*channel);
    }
    std::map<std::string, std::string> new_ids;
    for (std::size_t number = 0; number < members.size(); ++number) {
        const Object& before = level.objects[members[number]];
        new_ids[before.id] = parts[number]->id;
        if (const std::string* channel = channel_in(before);
            channel != nullptr && outer_channels.contains(*channel)) {
            Object part = *parts[number];
            *channel_in(part) = *channel;
            parts[number] = std::make_shared<const Object>(std::move(part));
        }
    }
    level.prefabs.emplace_back(stamp.prefab()).comment = comment_for_prefab(level, members);
    rename_in_solution(level, new_ids);
    replace_objects(level, members, parts);
    return copy->id;
}

Done add_to_prefab(Level& level, CopyRun run, const Indices& indices) {
    Indices added = whole_copies(level, indices);
    std::erase_if(added, [&](std::size_t i) { return i >= run.first && i < run.end; });
    const CopyLink copy = level.objects[run.first].copy;
    // Inserting gives them ids that the prefab does not have yet.
    Level grown;
    grown.prefabs = level.prefabs;
    grown.objects = find_prefab(level.prefabs, copy->prefab)->objects;
    Level more = grown;
    more.objects = in_prefab_coordinates(level, added, copy->placement);
    const std::size_t first = grown.objects.size();
    insert(grown, more, {});

    Level changed = level;
    std::map<std::string, std::string> new_ids;
    for (std::size_t i = 0; i < added.size(); ++i)
        new_ids[level.objects[added[i]].id] = copy->id + "/" + grown.objects[first + i].id;
    rename_in_solution(changed, new_ids);
    replace_objects(changed, added, {});
    std::ranges::find(changed.prefabs, copy->prefab, &Prefab::name)->comment +=
        comment_for_prefab(level, added);
    return redefine(changed, {copy->prefab, grown.objects}).map([&] { level = changed; });
}

Done apply_overrides(Level& level, CopyRun run) {
    const Object& first = level.objects[run.first];
    return push_difference(level, plain_parts(stamp_for(level, run), first.copy, first), run);
}

Done apply_edit(Level& level, const Level& before, const std::string& copy) {
    const std::optional<CopyRun> was = find_copy(before, copy);
    const std::optional<CopyRun> now = find_copy(level, copy);
    // Moving or removing the whole copy is no edit of its prefab.
    if (!was || !now || before.objects[was->first].copy != level.objects[now->first].copy ||
        before.prefabs != level.prefabs)
        return {};
    Parts base;
    for (std::size_t i = was->first; i < was->end; ++i) base.push_back(before.objects.shared_at(i));
    return push_difference(level, base, *now);
}

void reset_overrides(Level& level, const Indices& indices) {
    Stamps stamps(level.prefabs);
    Parts all;
    for (std::size_t i = 0; i < level.objects.size();) {
        const CopyRun run = run_at(level.objects, i);
        const Object& first = level.objects[i];
        const auto next = std::ranges::lower_bound(indices, run.first);
        if (first.copy && next != indices.end() && *next < run.end) {
            std::ranges::move(plain_parts(*stamps.of(first.copy->prefab), first.copy, first),
                              std::back_inserter(all));
            i = run.end;
        }
        for (; i < run.end; ++i) all.push_back(level.objects.shared_at(i));
    }
    level.objects = ObjectList(std::move(all));
}

void detach_copies(Level& level, const Indices& indices) {
    const ObjectList before = level.objects;
    for (const std::size_t index : whole_copies(level, indices)) {
        if (!before[index].copy) continue;
        Object part = detached(before, index);
        part.group += (part.group.empty() ? "" : "/") + before[index].copy->id;
        level.objects.set(index, std::move(part));
    }
}

Done rename_copy(Level& level, CopyRun run, const std::string& id) {
    if (id.empty() || id != copy_id_model(id))
        return not_done(fmt::format("the id of a copy has 1 to {} characters, and no \"/\"", longest_name));
    if (!copy_ids_of(level).claim(id)) return not_done(fmt::format("another copy is called \"{}\"", id));
    Copy renamed = *level.objects[run.first].copy;
    renamed.id = id;
    change_copy(level, run, stamp_for(level, run), renamed);
    return {};
}

Done rename_prefab(Level& level, const std::string& from, const std::string& to) {
    return prefab_name_fault(level, to).map([&] {
        relink(level, from, [&](Copy copy) {
            copy.prefab = to;
            return CopyLink(std::move(copy));
        });
        std::ranges::find(level.prefabs, from, &Prefab::name)->name = to;
    });
}

void remove_prefab(Level& level, const std::string& name) {
    const auto is_part = [&](const Object& object) { return object.copy && object.copy->prefab == name; };
    detach_copies(level, indices_where(level.objects, is_part));
    for (std::size_t number = 0; number < level.prefabs.size(); ++number) {
        const Prefab outer = level.prefabs[number];
        Prefab plain = outer;
        for (std::size_t i = 0; i < outer.objects.size(); ++i) {
            if (is_part(outer.objects[i])) plain.objects.set(i, detached(outer.objects, i));
        }
        // Its copies follow, or what its parts take over would count as their overrides. It has the same
        // parts, so this cannot fail.
        if (plain.objects != outer.objects) static_cast<void>(redefine(level, plain));
    }
    std::erase_if(level.prefabs, [&](const Prefab& prefab) { return prefab.name == name; });
}

Done adopt_prefabs(Level& level, std::span<const Prefab> prefabs) {
    const std::vector<Prefab> coming = named_for(level, prefabs);
    Level changed = level;
    for (const Prefab& prefab : coming) {
        if (find_prefab(changed.prefabs, prefab.name) == nullptr) changed.prefabs.push_back(prefab);
    }
    if (changed.prefabs.size() > max_prefabs)
        return not_done(fmt::format("there would be more than {} prefabs", max_prefabs));
    // A change of an inner prefab is carried into the outer ones, so those are set again afterwards.
    for (int round = 0; round < 2; ++round) {
        for (const Prefab& prefab : coming) {
            if (Done done = redefine(changed, prefab); !done) return done;
        }
    }
    level = changed;
    return {};
}

}  // namespace moonbeam::editor
