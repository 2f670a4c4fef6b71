#include "core/io/capture/capture_writer.hpp"

#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

Data recorded_number(double value) {
    if (std::isfinite(value)) return to_data(value);
    return to_data(std::string_view(std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity"));
}

Data recorded_point(Vec2 point) {
    return {Data::List{recorded_number(point.x), recorded_number(point.y)}};
}

void put_changed_traits(Data::Map& map, const ShapeTraits& old, const ShapeTraits& now) {
    const Geometry none;
    const Geometry& was = old.geometry ? *old.geometry : none;
    const Geometry& geometry = *now.geometry;
    if (geometry.points != was.points) put(map, "points", json_list(geometry.points, recorded_point));
    if (geometry.radius != was.radius) put(map, "radius", recorded_number(geometry.radius));
    if (geometry.chain != was.chain) put(map, "chain", geometry.chain);
    if (now.is_static != old.is_static) put(map, "static", now.is_static);
    if (now.sensor != old.sensor) put(map, "sensor", now.sensor);
    if (now.one_sided != old.one_sided) put(map, "one_sided", now.one_sided);
    if (now.facing != old.facing) put(map, "facing", now.facing ? recorded_point(*now.facing) : Data{});
    if (now.body != old.body) put(map, "body", now.body);
    if (now.category != old.category) put(map, "category", now.category);
    if (now.mask != old.mask) put(map, "mask", now.mask);
    if (now.group != old.group) put(map, "group", now.group);
    if (now.skin != old.skin) put(map, "skin", recorded_number(now.skin));
}

class FrameWriter {
public:
    explicit FrameWriter(std::span<const ShapeId> ids) : ids_(ids) {}

    std::string line_of(const CaptureFrame& frame) {
        const auto id = [&](ShapeNumber shape) { return id_of(shape); };
        Data::Map map;
        put(map, "frame", frame.number);
        if (!frame.note.empty()) put(map, "note", frame.note);
        if (!frame.removed.empty()) put(map, "removed", json_list(frame.removed, id));
        for (const ShapeNumber shape : frame.removed) before_.remove(shape);
        after_.apply(frame);
        if (!frame.moves.empty()) put(map, "shapes", shapes_of(frame));
        if (frame.contacts)
            put(map, "contacts",
                json_list(*frame.contacts, [&](const GameContact& each) { return contact_of(each); }));
        if (!frame.rays.empty())
            put(map, "rays", json_list(frame.rays, [&](const GameRay& ray) { return ray_of(ray); }));
        if (!frame.ignored.empty())
            put(map, "ignored", json_list(frame.ignored, [&](ShapePair pair) {
                    return json_list(std::array{pair.low, pair.high}, id);
                }));
        before_.apply(frame);
        return json_text({std::move(map)}) + '\n';
    }

private:
    Data id_of(ShapeNumber shape) const { return to_data(ids_[shape]); }

    Data shapes_of(const CaptureFrame& frame) const {
        return json_list(frame.moves, [&](const ShapeMove& move) {
            const RecordedShape* old = before_.find(move.shape);
            const Transform was = old != nullptr ? old->transform : Transform{};
            const RecordedShape& now = *after_.find(move.shape);
            Data::Map map{{"id", id_of(move.shape)}};
            if (old == nullptr || old->traits != now.traits)
                put_changed_traits(map, old != nullptr ? *old->traits : ShapeTraits{}, *now.traits);
            if (now.transform.position != was.position)
                put(map, "position", recorded_point(now.transform.position));
            if (now.transform.angle != was.angle) put(map, "angle", recorded_number(now.transform.angle));
            if (move.teleport) put(map, "teleport", true);
            return Data{std::move(map)};
        });
    }

    Data contact_of(const GameContact& contact) const {
        Data::Map map{{"a", id_of(contact.a)}, {"b", id_of(contact.b)}};
        if (contact.normal) put(map, "normal", recorded_point(*contact.normal));
        if (contact.depth) put(map, "depth", recorded_number(*contact.depth));
        return {std::move(map)};
    }

    Data ray_of(const GameRay& ray) const {
        Data::Map map{{"from", recorded_point(ray.line.a)},
                      {"to", recorded_point(ray.line.b)},
                      {"hit", ray.hit ? id_of(*ray.hit) : Data{}}};
        if (ray.point) put(map, "point", recorded_point(*ray.point));
        if (ray.mask) put(map, "mask", *ray.mask);
        if (!ray.ignored.empty())
            put(map, "ignore", json_list(ray.ignored, [&](ShapeNumber shape) { return id_of(shape); }));
        return {std::move(map)};
    }

    std::span<const ShapeId> ids_;
    CaptureScene before_;
    CaptureScene after_;
};

}  // namespace

Data to_data(const ShapeId& id) {
    return id.is_number ? Data{Data::Number{id.text}} : Data{id.text};
}

std::string capture_text(const Capture& capture) {
    Data::Map header;
    put(header, "format", std::string_view("moonbeam-capture"));
    put(header, "version", 1);
    put(header, "y_up", capture.header.y_up);
    put(header, "tolerance", capture.header.tolerance);
    if (capture.header.margin > 0) put(header, "margin", capture.header.margin);
    std::string text = json_text({std::move(header)}) + '\n';
    FrameWriter writer(capture.ids());
    for (std::size_t i = 0; i < capture.size(); ++i) text += writer.line_of(capture[i]);
    return text;
}

}  // namespace moonbeam
