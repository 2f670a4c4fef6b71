#include "editor/level/edits/structure.hpp"

#include <fmt/core.h>

#include <map>
#include <random>

#include "core/geometry/angle.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/transform.hpp"

namespace moonbeam::editor {
namespace {

std::unordered_set<std::string> ids_at(const Level& level, const Indices& indices) {
    std::unordered_set<std::string> ids(indices.size());
    for (const std::size_t index : indices) ids.insert(level.objects[index].id);
    return ids;
}

// What a level has on one channel.
struct Wiring {
    bool has_switch = false;
    bool has_gate = false;

    bool is_whole() const { return has_switch && has_gate; }
};

std::map<std::string, Wiring> wiring_of(const Level& level) {
    std::map<std::string, Wiring> channels;
    for (const Object& object : level.objects) {
        if (const auto* control = std::get_if<Switch>(&object.kind))
            channels[control->channel].has_switch = true;
        if (const auto* gate = std::get_if<Gate>(&object.kind)) channels[gate->channel].has_gate = true;
    }
    return channels;
}

// A letter while there is one, because the canvas shows only the start of a name.
std::string free_channel(IdMaker& names, const std::string& model) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        if (std::string name(1, letter); names.claim(name)) return name;
    }
    return names.make(model);
}

// By old name. A switch that comes with its gate gets a channel that nothing else uses; either of them alone
// joins the channel that it had. Pieces that were cut out rejoin the half of a channel that they left behind.
std::map<std::string, std::string> new_channels(const Level& level, const Level& pieces,
                                                bool keep_their_ids) {
    if (pieces.objects.census().gates == 0) return {};
    const std::map<std::string, Wiring> present = wiring_of(level);
    const std::map<std::string, Wiring> coming = wiring_of(pieces);
    IdMaker names;
    for (const auto& [channel, wiring] : present) names.claim(channel);
    for (const auto& [channel, wiring] : coming) names.claim(channel);
    std::map<std::string, std::string> renamed;
    for (const auto& [channel, wiring] : coming) {
        const auto used = present.find(channel);
        if (wiring.is_whole() && used != present.end() && (used->second.is_whole() || !keep_their_ids))
            renamed[channel] = free_channel(names, channel);
    }
    return renamed;
}

void rewire(Object& object, const std::map<std::string, std::string>& renamed) {
    std::string* channel = channel_in(object);
    if (const auto found = channel != nullptr ? renamed.find(*channel) : renamed.end();
        found != renamed.end())
        *channel = found->second;
}

// Some parts of a copy are plain objects, and some members of a group are in none.
void loosen_what_is_partial(const Level& level, const Indices& indices, Level& pieces) {
    std::set<std::string> partial_groups;
    for (std::size_t i = 0; i < level.objects.size() && pieces.objects.census().in_groups > 0; ++i) {
        const Object& object = level.objects[i];
        for (std::size_t depth = 0; depth < group_depth(object) && !std::ranges::binary_search(indices, i);
             ++depth)
            partial_groups.insert(*unit_of(object, depth));
    }
    for (std::size_t i = 0; i < indices.size() && pieces.objects.census().in_groups > 0; ++i) {
        std::size_t outer = 0;
        for (std::size_t depth = 0; depth < group_depth(pieces.objects[i]); ++depth) {
            if (const std::string path = *unit_of(pieces.objects[i], depth); partial_groups.contains(path))
                outer = path.size() + 1;
        }
        pieces.objects.edit(i, [&](Object& object) { object.group.erase(0, outer); });
    }
    std::set<std::string> used;
    std::map<std::string, std::string> new_ids;
    IdMaker ids = pieces.objects.census().in_copies > 0 ? IdMaker(pieces.objects) : IdMaker();
    for (std::size_t i = 0; i < indices.size() && pieces.objects.census().in_copies > 0;) {
        const CopyRun run = run_at(pieces.objects, i);
        const bool is_whole = run.size() == run_at(level.objects, indices[i]).size();
        if (is_whole && pieces.objects[i].copy) used.insert(pieces.objects[i].copy->prefab);
        for (; i < run.end; ++i) {
            if (is_whole) continue;
            pieces.objects.edit(i, [&](Object& part) {
                std::string id = part.id.substr(part.id.rfind('/') + 1);
                if (id.empty() || !ids.claim(id)) id = ids.make(id);
                new_ids[std::exchange(part.id, id)] = id;
                part.copy = {};
            });
        }
    }
    rename_in_solution(pieces, new_ids);
    pieces.prefabs = with_inner_prefabs(level.prefabs, used);
}

// A prefab that the level has already is used under the level's name for it. One whose name the level has for
// another comes in under a new name.
void bring_prefabs(Level& level, Level& pieces) {
    // Renaming one changes those that hold it, so this goes on until none clashes.
    for (std::size_t i = 0; i < pieces.prefabs.size(); ++i) {
        const Prefab coming = pieces.prefabs[i];
        const auto fits = [&](const Prefab* own) { return own == nullptr || own->objects == coming.objects; };
        const Prefab* version = find_version_of(level.prefabs, coming);
        if (version != nullptr && fits(version) && rename_prefab(pieces, coming.name, version->name))
            return bring_prefabs(level, pieces);
        if (fits(find_prefab(level.prefabs, coming.name))) continue;
        for (int number = 2;; ++number) {
            const std::string other = fmt::format("{} {}", coming.name, number);
            if (fits(find_prefab(level.prefabs, other)) && rename_prefab(pieces, coming.name, other)) break;
        }
        return bring_prefabs(level, pieces);
    }
    for (Prefab prefab : pieces.prefabs) {
        if (find_prefab(level.prefabs, prefab.name) != nullptr) continue;
        // A second version in one level is a prefab of its own from now on.
        if (find_version_of(level.prefabs, prefab) != nullptr) prefab.id = make_level_id();
        level.prefabs.push_back(std::move(prefab));
    }
}

void give_copies_free_ids(const Level& level, Level& pieces) {
    if (pieces.objects.census().in_copies == 0) return;
    IdMaker ids = copy_ids_of(level);
    std::vector<CopyRun> clashing;
    for (std::size_t i = 0; i < pieces.objects.size(); i = run_at(pieces.objects, i).end) {
        if (pieces.objects[i].copy && !ids.claim(pieces.objects[i].copy->id))
            clashing.push_back(run_at(pieces.objects, i));
    }
    Stamps stamps(pieces.prefabs);
    for (const CopyRun run : clashing) {
        Copy renamed = *pieces.objects[run.first].copy;
        renamed.id = ids.make(renamed.id);
        change_copy(pieces, run, *stamps.of(renamed.prefab), renamed);
    }
}

void give_groups_free_names(const Level& level, Level& pieces) {
    if (pieces.objects.census().in_groups == 0) return;
    IdMaker names;
    for (const Object& object : level.objects) {
        if (!object.group.empty()) names.claim(*unit_of(object, 0));
    }
    std::map<std::string, std::string> renamed;
    edit_each(pieces, index_range(0, pieces.objects.size()), [&](Object& object) {
        if (object.group.empty()) return;
        const std::string name = *unit_of(object, 0);
        const auto [entry, is_new] = renamed.try_emplace(name, name);
        if (is_new && !names.claim(name)) entry->second = names.make(name);
        object.group.replace(0, name.size(), entry->second);
    });
}

using Arrange = std::function<void(Level& pieces, const Indices& all, double number)>;

// They are gathered apart, so that the level's own ids are looked through only once.
void add_copies(Level& level, const Indices& indices, std::size_t count, const Arrange& arrange) {
    const Level pieces = extract(level, indices);
    const Indices all = index_range(0, pieces.objects.size());
    Level gathered = pieces;
    for (std::size_t number = 1; number < count; ++number) {
        Level copy = pieces;
        edit_both_states(copy, [&](Level& state) { arrange(state, all, static_cast<double>(number)); });
        insert(gathered, copy, {});
    }
    remove_objects(gathered, all);
    insert(level, gathered, {});
}

}  // namespace

void remove_objects(Level& level, const Indices& indices) {
    const std::unordered_set<std::string> doomed = ids_at(level, indices);
    level.objects.remove_if([&](const Object& object) { return doomed.contains(object.id); });
    std::erase_if(level.solution, [&](const Move& move) { return doomed.contains(move.object); });
}

Level extract(const Level& level, const Indices& indices) {
    Level pieces;
    pieces.size = level.size;
    std::vector<ObjectList::Shared> objects;
    for (const std::size_t index : indices) objects.push_back(level.objects.shared_at(index));
    pieces.objects = ObjectList(std::move(objects));
    const std::unordered_set<std::string> ids = ids_at(level, indices);
    std::ranges::copy_if(level.solution, std::back_inserter(pieces.solution),
                         [&](const Move& move) { return ids.contains(move.object); });
    loosen_what_is_partial(level, indices, pieces);
    return pieces;
}

void insert(Level& level, Level pieces, Vec2 shift) {
    bring_prefabs(level, pieces);
    give_copies_free_ids(level, pieces);
    give_groups_free_names(level, pieces);
    const bool has_copies = pieces.objects.census().in_copies > 0;
    if (has_copies) translate(pieces, index_range(0, pieces.objects.size()), shift);
    IdMaker ids(level.objects);
    std::vector<bool> keeps_id(pieces.objects.size());
    for (std::size_t i = 0; i < keeps_id.size(); ++i) keeps_id[i] = ids.claim(pieces.objects[i].id);
    const auto channels = new_channels(level, pieces, std::ranges::all_of(keeps_id, std::identity{}));
    const auto shifted = [shift](Vec2 point) { return shift == Vec2{} ? point : tidy(point + shift); };
    const std::size_t first = level.objects.size();
    for (std::size_t i = 0; i < keeps_id.size(); ++i) {
        Object piece = pieces.objects[i];
        if (!keeps_id[i]) piece.id = ids.make(piece.id);
        if (!has_copies) piece.position = shifted(piece.position);
        rewire(piece, channels);
        level.objects.add(std::move(piece));
    }
    if (pieces.solution.empty()) return;
    const auto indices = index_by_id(pieces.objects);
    for (Move move : pieces.solution) {
        const auto piece = indices.find(move.object);
        if (piece == indices.end()) continue;
        move.object = level.objects[first + piece->second].id;
        if (move.position) move.position = shifted(*move.position);
        level.solution.push_back(std::move(move));
    }
}

std::optional<std::string> rename_fault(const Level& level, std::size_t index, const std::string& id) {
    if (level.objects[index].copy) return "A part of a copy has the id that its prefab gives it.";
    if (id.empty()) return "An id cannot be empty.";
    if (level.objects.index_of(id).value_or(index) != index)
        return fmt::format("Another object is already called \"{}\".", id);
    return std::nullopt;
}

void rename(Level& level, std::size_t index, const std::string& id) {
    rename_in_solution(level, {{level.objects[index].id, id}});
    level.objects.edit(index, [&](Object& object) { object.id = id; });
}

void rename_in_solution(Level& level, const std::map<std::string, std::string>& new_ids) {
    for (Move& move : level.solution) {
        if (const auto found = new_ids.find(move.object); found != new_ids.end()) move.object = found->second;
    }
}

void change_copy(Level& level, CopyRun run, const Stamp& stamp, const Copy& to) {
    const ObjectList before = level.objects;
    move_copy(level.objects, run, stamp, to);
    std::map<std::string, std::string> new_ids;
    for (std::size_t i = run.first; i < run.end; ++i) new_ids[before[i].id] = level.objects[i].id;
    rename_in_solution(level, new_ids);
}

void restack(Level& level, const Indices& indices, bool to_top) {
    const std::unordered_set<std::string> ids = ids_at(level, whole_copies(level, indices));
    std::vector<ObjectList::Shared> objects = level.objects.shared();
    std::ranges::stable_partition(
        objects, [&](const ObjectList::Shared& object) { return ids.contains(object->id) != to_top; });
    level.objects = ObjectList(std::move(objects));
}

void change_kind(Object& object, const Kind& kind) {
    if (object.kind.index() == kind.index()) return;
    object.kind = kind;
    if (!has_shape(kind)) {
        object.shape = PointShape{};
    } else if (object.body() != nullptr && !outline_of(object).closed) {
        object.shape = object.facts().form == ShapeForm::round ? Shape(CircleShape{20}) : Shape(BoxShape{});
    } else if (std::holds_alternative<PointShape>(object.shape)) {
        object.shape = object.facts().drawn_as == DrawMode::box ? Shape(BoxShape{}) : Shape(SegmentShape{});
    }
}

std::string make_level_id() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}", source(), source());
}

void add_row(Level& level, const Indices& indices, std::size_t count, Vec2 step) {
    add_copies(level, indices, count, [&](Level& pieces, const Indices& all, double number) {
        translate(pieces, all, step * number);
    });
}

void add_ring(Level& level, const Indices& indices, std::size_t count, Vec2 centre, double sweep,
              bool turns_each) {
    const double step = sweep / static_cast<double>(std::abs(sweep) >= 360 ? count : count - 1);
    const Vec2 spoke = natural_pivot(level, indices) - centre;
    add_copies(level, indices, count, [&](Level& pieces, const Indices& all, double number) {
        if (turns_each) return turn_wholly_about(pieces, all, centre, step * number);
        translate(pieces, all, rotated(spoke, direction_of(step * number)) - spoke);
    });
}

}  // namespace moonbeam::editor
