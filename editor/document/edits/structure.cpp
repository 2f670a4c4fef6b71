#include "editor/document/edits/structure.hpp"

#include <fmt/core.h>

#include <map>
#include <random>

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
    const auto change = [&](std::string& channel) {
        if (const auto found = renamed.find(channel); found != renamed.end()) channel = found->second;
    };
    if (auto* control = std::get_if<Switch>(&object.kind)) change(control->channel);
    if (auto* gate = std::get_if<Gate>(&object.kind)) change(gate->channel);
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
    return pieces;
}

void insert(Level& level, const Level& pieces, Vec2 shift) {
    IdMaker ids(level.objects);
    std::vector<bool> keeps_id(pieces.objects.size());
    for (std::size_t i = 0; i < keeps_id.size(); ++i) keeps_id[i] = ids.claim(pieces.objects[i].id);
    const auto channels = new_channels(level, pieces, std::ranges::all_of(keeps_id, std::identity{}));
    const auto shifted = [shift](Vec2 point) { return shift == Vec2{} ? point : tidy(point + shift); };
    const std::size_t first = level.objects.size();
    for (std::size_t i = 0; i < keeps_id.size(); ++i) {
        Object piece = pieces.objects[i];
        if (!keeps_id[i]) piece.id = ids.make(piece.id);
        piece.position = shifted(piece.position);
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
    if (id.empty()) return "An id cannot be empty.";
    if (level.objects.index_of(id).value_or(index) != index)
        return fmt::format("Another object is already called \"{}\".", id);
    return std::nullopt;
}

void rename(Level& level, std::size_t index, const std::string& id) {
    for (Move& move : level.solution) {
        if (move.object == level.objects[index].id) move.object = id;
    }
    level.objects.edit(index, [&](Object& object) { object.id = id; });
}

void restack(Level& level, const Indices& indices, bool to_top) {
    const std::unordered_set<std::string> ids = ids_at(level, indices);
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

}  // namespace moonbeam::editor
