#include "core/capture/bodies_recorder.hpp"

#include <unordered_set>

#include "core/capture/frame.hpp"
#include "core/collision/polygon.hpp"
#include "core/level/border.hpp"

namespace moonbeam {
namespace {

/// About 500 MB of text.
constexpr std::size_t most_recorded_entries = 5'000'000;
constexpr std::size_t most_noted_hits = 3;
/// As crates meet an arc.
constexpr double degrees_of_a_chord = 3;

struct RecordedOutline {
    Geometry geometry;
    double error = 0;  ///< How far chords stray from the arc that they stand for.
    Holes holes;
};

// About the object's own position and before its turn. Surfaces have two sides, so a wall is a chain.
RecordedOutline outline_to_record(Object object) {
    object.position = {};
    if (object.body() != nullptr) {
        const Body body = make_body(object, 0);
        return {{body.corners ? *body.corners : Polygon{{}}, body.radius}};
    }
    RecordedOutline recorded{{.chain = true}};
    if (!object.is_solid()) return recorded;
    object.angle = 0;
    Polygon& points = recorded.geometry.points;
    Outline outline;
    bool has_edges = false;
    visit_border(
        object, outline,
        [&](const Arc& arc) {
            const double chords = std::ceil(arc.sweep_degrees / degrees_of_a_chord);
            for (int k = 0; k <= chords; ++k) points.push_back(arc.at(k / chords));
            recorded.error = arc.radius * (1 - direction_of(degrees_of_a_chord / 2).x);
        },
        [&](const Segment&, std::size_t) { has_edges = true; });
    if (!has_edges) return recorded;
    outline = outline_of(object);
    points = outline.points;
    if (outline.closed) points.push_back(points.front());
    recorded.holes = holes_of(outline);
    for (Polygon& hole : recorded.holes) {
        if (!hole.empty()) hole.push_back(hole.front());
    }
    return recorded;
}

std::size_t holes_listed_in(const Object& object) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    return path != nullptr ? path->holes.size() : 0;
}

std::string note_of_hits(const Game& game, const LastingTouches& before) {
    std::string note;
    std::size_t hits = 0;
    for (const Touch& touch : before.news_among(game.bodies())) {
        if (touch.sort == Touch::Sort::hit && ++hits <= most_noted_hits)
            note += (note.empty() ? "" : "; ") + touch_text(touch, game.level());
    }
    return hits > most_noted_hits ? note + "; and " + std::to_string(hits - most_noted_hits) + " more" : note;
}

}  // namespace

void BodiesRecorder::record(const Game& game) {
    const Level& level = game.level();
    CaptureFrame frame{.number = game.tick(), .note = note_of_hits(game, lasting_)};
    lasting_ = LastingTouches(game.bodies().last_step().touches);
    if (batch_.frames.empty()) record_edge(level, frame);
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (objects_[i] == level.objects.shared_at(i)) continue;
        objects_[i] = level.objects.shared_at(i);
        record_object(level.objects[i], i, frame);
    }
    scene_.apply(frame);
    frame.contacts = contacts_of(game);
    entries_ += 1 + frame.moves.size() + frame.contacts->size();
    batch_.frames.push_back(std::move(frame));
}

// Objects keep their numbers, and the edge and then the holes come after them.
void BodiesRecorder::record_edge(const Level& level, CaptureFrame& frame) {
    objects_.resize(level.objects.size());
    for (const Object& object : level.objects) batch_.new_ids.push_back({object.id});
    std::unordered_set<std::string> taken;
    for (const Object& object : level.objects) taken.insert(object.id);
    const auto add_id = [&](std::string name) {
        while (!taken.insert(name).second) name += '_';
        batch_.new_ids.push_back({name});
    };
    add_id("level edge");
    for (const Object& object : level.objects) {
        first_holes_.push_back(static_cast<ShapeNumber>(batch_.new_ids.size()));
        for (std::size_t hole = 1; hole <= holes_listed_in(object); ++hole)
            add_id(object.id + " hole " + std::to_string(hole));
    }
    const auto [low, high] = level.bounds();
    const Geometry loop{{low, {high.x, low.y}, high, {low.x, high.y}, low}, 0, true};
    const auto edge = static_cast<ShapeNumber>(objects_.size());
    frame.edits.push_back(
        {edge, std::make_shared<ShapeTraits>(ShapeTraits{std::make_shared<Geometry>(loop), true})});
    frame.moves.push_back({edge});
}

void BodiesRecorder::record_object(const Object& object, ObjectIndex index, CaptureFrame& frame) {
    RecordedOutline outline = object.on_board() ? outline_to_record(object) : RecordedOutline{};
    header_.tolerance = std::max(header_.tolerance, 2 * outline.error);
    record_shape(object, index, std::move(outline.geometry), frame);
    outline.holes.resize(holes_listed_in(object));
    ShapeNumber number = first_holes_[index];
    for (Polygon& hole : outline.holes) record_shape(object, number++, {std::move(hole), 0, true}, frame);
}

void BodiesRecorder::record_shape(const Object& object, ShapeNumber number, Geometry geometry,
                                  CaptureFrame& frame) {
    const RecordedShape* old = scene_.find(number);
    if (geometry.points.empty()) {
        if (old != nullptr) frame.removed.push_back(number);
        return;
    }
    const bool is_wall = object.body() == nullptr;
    const Transform transform{object.position, is_wall ? object.angle : 0};
    const bool reshaped = old == nullptr || *old->traits->geometry != geometry;
    if (reshaped) {
        const auto shared = std::make_shared<Geometry>(std::move(geometry));
        frame.edits.push_back({number, std::make_shared<ShapeTraits>(ShapeTraits{shared, is_wall})});
    }
    // Only the player moves a wall that has no motion, and that is a jump.
    if (reshaped || transform != old->transform)
        frame.moves.push_back({number, old != nullptr && is_wall && !object.motion.any(), transform});
}

ShapeNumber BodiesRecorder::shape_touched(const Level& level, const Body& body,
                                          const WallContact& contact) const {
    if (!contact.wall) return static_cast<ShapeNumber>(objects_.size());
    const Object& wall = level.objects[*contact.wall];
    if (holes_listed_in(wall) == 0) return *contact.wall;
    // A body is in one hole or outside them all.
    const Outline outline = outline_of(wall);
    for (ShapeNumber ring = 1; ring < outline.ring_count(); ++ring) {
        if (side_of_polygon(outline.ring(ring), body.bounds_at(body.position).centre()) != Side::outside)
            return first_holes_[*contact.wall] + ring - 1;
    }
    return *contact.wall;
}

std::vector<GameContact> BodiesRecorder::contacts_of(const Game& game) {
    const std::vector<Body>& bodies = game.bodies().all();
    obstacles_.update(game.level(), game.level(), true);
    std::vector<GameContact> contacts;
    std::vector<Bounds> boxes;
    std::vector<WallContact> walls;
    for (const Body& body : bodies) {
        boxes.push_back(body.bounds_at(body.position));
        obstacles_.find_contacts(body, 0, walls);
        for (const WallContact& contact : walls)
            contacts.push_back({shape_touched(game.level(), body, contact), body.object,
                                contact.separation.normal, contact.separation.depth});
    }
    BroadPhase grid;
    grid.looks_left = most_pair_looks(bodies.size());
    for (const auto& [first, second] : grid.reset(boxes)) {
        const Separation apart = separation_of(bodies[first], bodies[second]);
        if (apart.depth >= 0)
            contacts.push_back({bodies[first].object, bodies[second].object, apart.normal, apart.depth});
    }
    return contacts;
}

bool BodiesRecorder::is_full() const {
    return entries_ >= most_recorded_entries || batch_.frames.size() >= max_capture_frames;
}

Capture BodiesRecorder::finish() && {
    Capture capture;
    capture.header = header_;
    capture.append(std::make_shared<CaptureBatch>(std::move(batch_)));
    return capture;
}

}  // namespace moonbeam
