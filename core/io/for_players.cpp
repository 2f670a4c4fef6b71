#include "core/io/for_players.hpp"

#include <map>

#include "core/io/note_layout.hpp"
#include "core/level/layers.hpp"
#include "core/level/prefabs.hpp"
#include "core/level/scenery.hpp"

namespace moonbeam {
namespace {

template <class Record>
Record known_fields_of(const Record& record) {
    Record known;
    std::apply([&](const auto&... each) { ((known.*each.member = record.*each.member), ...); },
               Record::fields());
    return known;
}

Bounds room_for_text(const Object& object, const Note& note) {
    constexpr double allowance_for_wide_fonts = 1.5;
    Vec2 reach =
        note_size(note.text) * (allowance_for_wide_fonts * note.text_size / Note::usual_text_size / 2);
    if (note.align != Align::centre) reach.x *= 2;
    return {object.position - reach, object.position + reach};
}

// Nothing for a line or a point, where it depends on the picture's proportions.
std::optional<Bounds> room_for_skin(const Object& object) {
    Object upright;
    upright.shape = object.shape;
    const Bounds box = bounds_of(upright);
    if (box.size().x == 0 || box.size().y == 0) return std::nullopt;
    Bounds room;
    for (const Vec2 corner : box.corners()) room.add(to_level(object, corner));
    return room;
}

// Whether what an object draws from the designer's own material, its pictures or its text, stays out of
// sight.
bool never_shows(const Object& object, const Level& level, const Layers& layers) {
    constexpr double least_opacity = 1.0 / 255;
    if (object.is_reference()) return true;
    // The tray and the hints show a piece wherever and however faint it is.
    if (object.is_piece()) return false;
    if (object.look.opacity * layers.of(object).opacity < least_opacity) return true;
    if (object.motion.any() || object.body() != nullptr) return false;
    const Note* note = std::get_if<Note>(&object.kind);
    if (note != nullptr && room_for_text(object, *note).overlaps(level.bounds())) return false;
    if (!object.has_picture()) return note != nullptr;
    const std::optional<Bounds> skin = room_for_skin(object);
    return skin && !skin->overlaps(level.bounds());
}

void drop_picture_of_unreachable_state(Object& object) {
    const Gate* gate = std::get_if<Gate>(&object.kind);
    const bool is_always_lit = gate != nullptr && object.scenery && gate->open;
    const bool can_be_lit = is_always_lit || object.is<Gate>() || object.facts().goal != GoalRole::none;
    if (!can_be_lit) object.look.lit_picture = {};
    if (is_always_lit && !object.look.lit_picture.empty()) object.look.picture = {};
}

void drop_designers_records(Object& object) {
    object.properties = {};
    object.unknown_keys.clear();
    object.player.unknown_keys.clear();
    object.motion.unknown_keys.clear();
    object.locked = object.hidden = false;
    object.group.clear();
    object.copy = {};
}

// Only the order and the opacity of layers show. The first that is in use becomes the base layer, and the
// others get numbers for names.
std::vector<Layer> renumber_layers(std::vector<Object>& objects, const Layers& layers) {
    std::map<std::size_t, std::string> name_of_rank;
    for (const Object& object : objects) name_of_rank.try_emplace(layers.rank_of(object.layer));
    std::vector<Layer> numbered;
    for (auto& [rank, name] : name_of_rank) {
        if (!numbered.empty()) name = std::to_string(numbered.size());
        numbered.push_back({.name = name, .opacity = layers.all()[rank].opacity});
    }
    for (Object& object : objects) object.layer = name_of_rank.at(layers.rank_of(object.layer));
    if (!numbered.empty() && numbered.front() == Layer{}) numbered.erase(numbered.begin());
    return numbered;
}

}  // namespace

Level without_comments(Level level) {
    level.comments = {};
    remove_comments(level.objects);
    for (Prefab& prefab : level.prefabs) prefab.comment.clear();
    for (Move& move : level.solution) move.comment.clear();
    return level;
}

Level for_players(Level level) {
    const Layers layers(level);
    std::vector<Object> objects;
    objects.reserve(level.objects.size());
    for (Object object : level.objects) {
        drop_picture_of_unreachable_state(object);
        if (never_shows(object, level, layers)) {
            // Anything else has a part in the play, or at least in the state's hash.
            if (object.scenery) continue;
            object.look.picture = object.look.lit_picture = {};
            if (auto* note = std::get_if<Note>(&object.kind)) note->text.clear();
        }
        drop_designers_records(object);
        objects.push_back(std::move(object));
    }
    level.layers = renumber_layers(objects, layers);
    level.objects = {};
    for (Object& object : objects) level.objects.add(std::move(object));
    level.prefabs.clear();
    level.properties = {};
    level.unknown_keys.clear();
    level.theme = known_fields_of(level.theme);
    for (Move& move : level.solution) move.unknown_keys.clear();
    return without_comments(std::move(level));
}

Level for_players_without_pictures(Level level) {
    return for_players(without_pictures(std::move(level)));
}

}  // namespace moonbeam
