#include <fmt/format.h>

#include <map>

#include "core/geometry/angle.hpp"
#include "core/io/exchange/formats.hpp"

namespace moonbeam {
namespace {

// The arc from `start` to `end` by way of `middle`. Nothing if they are in line.
std::optional<Arc> arc_through(Vec2 start, Vec2 middle, Vec2 end) {
    const Vec2 b = middle - start;
    const Vec2 c = end - start;
    if (std::abs(cross(b, c)) <= 1e-4 * dot(c, c) || dot(c, c) == 0) return std::nullopt;
    const Vec2 centre = start + (left_of(c) * dot(b, b) - left_of(b) * dot(c, c)) / (2 * cross(b, c));
    if (cross(b, c) < 0) std::swap(start, end);
    const double sweep = wrap_degrees(heading_of(end - centre) - heading_of(start - centre));
    return make_arc(centre, distance(centre, start), heading_of(start - centre) + sweep / 2, sweep);
}

class RayOpticsReader {
public:
    explicit RayOpticsReader(Findings& findings) : findings_(findings) {}

    Level read(const Data& root) {
        MapReader scene(root, "a scene", findings_);
        std::int64_t version = 0;
        scene.read("version", version);
        if (version != 5)
            scene.fail(
                "version",
                "only version 5 can be imported; open the scene in Ray Optics Simulation and save it again");
        Level level;
        scene.read("name", level.name);
        for (const Data& data : scene.take_list("objs")) {
            if (!findings_.error) read_element(data);
        }
        for (const char* view_key : {"width", "height", "origin", "scale"}) scene.take(view_key);
        note_other_keys(scene, root, "the scene");
        for (const auto& [cause, seen] : notes_)
            findings_.warnings.push_back(
                {seen.count > 1 ? fmt::format("{} ({} times)", cause, seen.count) : cause, seen.line});
        place_in(level);
        return level;
    }

private:
    struct Seen {
        std::uint32_t line = 0;
        std::size_t count = 0;
    };

    void note(const Data& where, const std::string& cause) {
        ++notes_.try_emplace(cause, Seen{where.line}).first->second.count;
    }

    void note_other_keys(MapReader& reader, const Data& where, std::string_view owner) {
        const std::size_t warnings = findings_.warnings.size();
        for (const DataEntry& entry : reader.unknown_keys())
            note(where, fmt::format("skipped \"{}\" of {}", shortened(entry.key, 40), owner));
        findings_.warnings.resize(warnings);
    }

    static Vec2 coordinates_of(MapReader& reader) {
        Vec2 point;
        reader.require("x");
        reader.require("y");
        reader.read("x", point.x);
        reader.read("y", point.y);
        return point;
    }

    Vec2 point_at(MapReader& owner, std::string_view key) {
        const Data* data = owner.require(key);
        if (data == nullptr) return {};
        MapReader reader(*data, key, findings_);
        return coordinates_of(reader);
    }

    Segment span_of(MapReader& reader) { return {point_at(reader, "p1"), point_at(reader, "p2")}; }

    void add_straight(const Kind& kind, const Segment& span) {
        objects_.push_back(
            {{}, kind, SegmentShape{length(span)}, lerp(span.a, span.b, 0.5), heading_of(span.b - span.a)});
    }

    void add_source(const std::string& type, MapReader& reader, const Data& data) {
        Light light;
        Object object;
        if (type == "PointSource") {
            light = {Color::white, 36, 360};
            object.position = coordinates_of(reader);
        } else {
            const Segment span = span_of(reader);
            object.position = span.a;
            object.angle = heading_of(span.b - span.a);
            if (type == "AngleSource") {
                light.spread = 36.001;
                reader.read("emisAngle", light.spread, {0, 360});
                light.beams = 2 + static_cast<std::int64_t>(light.spread / 5);
            }
            if (type == "Beam") {
                // In the middles of equal strips, since a beam from the very end would often meet a corner.
                const double beams = std::clamp(std::round(length(span) / 20), 2.0, 200.0);
                light = {Color::white, static_cast<std::int64_t>(beams), 0, length(span) * (1 - 1 / beams)};
                object.position = lerp(span.a, span.b, 0.5);
                object.angle = heading_of(left_of(span.b - span.a));
            }
        }
        if (light.beams > 1) note(data, fmt::format("approximated a {} by {} beams", type, light.beams));
        object.kind = light;
        objects_.push_back(std::move(object));
    }

    PathShape glass_path(MapReader& reader, const Data& owner) {
        constexpr int chords = 24;
        std::vector<std::pair<Vec2, bool>> marks;
        for (const Data& data : reader.take_list("path")) {
            MapReader point(data, "a point", findings_);
            marks.emplace_back(coordinates_of(point), false);
            point.read("arc", marks.back().second);
        }
        PathShape path{{}, true};
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const Vec2 before = marks[(i + marks.size() - 1) % marks.size()].first;
            const std::optional<Arc> arc =
                marks[i].second ? arc_through(before, marks[i].first, marks[(i + 1) % marks.size()].first)
                                : std::nullopt;
            if (!arc) {
                path.points.push_back(marks[i].first);
                continue;
            }
            note(owner, fmt::format("approximated a curved side of a Glass by {} straight ones", chords));
            const bool forwards = distance(arc->start(), before) < distance(arc->end(), before);
            for (int k = 1; k < chords; ++k)
                path.points.push_back(arc->at(static_cast<double>(forwards ? k : chords - k) / chords));
        }
        return path;
    }

    void read_element(const Data& data) {
        MapReader reader(data, "an object", findings_);
        std::string type;
        reader.require("type");
        reader.read("type", type);
        const auto glass = [&] {
            Glass made;
            reader.read("refIndex", made.index, {0.01, 100});
            note(data, "glass here has no partial reflection");
            return made;
        };
        if (type == "SingleRay" || type == "PointSource" || type == "AngleSource" || type == "Beam") {
            add_source(type, reader, data);
        } else if (type == "Mirror" || type == "Blocker" || type == "BeamSplitter" || type == "Detector") {
            add_straight(type == "Mirror"     ? Kind(Mirror{true})
                         : type == "Blocker"  ? Kind(Wall{})
                         : type == "Detector" ? Kind(Checkpoint{})
                                              : Kind(Splitter{}),
                         span_of(reader));
            if (type == "Detector") note(data, "took a Detector as a checkpoint");
        } else if (type == "ArcMirror") {
            const Segment ends = span_of(reader);
            const std::optional<Arc> arc = arc_through(ends.a, point_at(reader, "p3"), ends.b);
            if (!arc) note(data, "took a nearly straight ArcMirror as straight");
            arc ? objects_.push_back({{},
                                      Mirror{true},
                                      CircleShape{arc->radius, arc->sweep_degrees},
                                      arc->centre,
                                      arc->middle_degrees})
                : add_straight(Mirror{true}, ends);
        } else if (type == "CircleBlocker" || type == "CircleGlass") {
            const Segment radius = span_of(reader);
            objects_.push_back({{},
                                type == "CircleGlass" ? Kind(glass()) : Kind(Wall{}),
                                CircleShape{length(radius)},
                                radius.a});
        } else if (type == "Glass") {
            objects_.push_back({{}, glass(), glass_path(reader, data)});
        } else if (type == "TextLabel") {
            Note label;
            reader.read("text", label.text);
            objects_.push_back({{}, label, PointShape{}, coordinates_of(reader)});
        } else {
            return note(data, fmt::format("skipped an object of the type {}", shortened(type, 40)));
        }
        note_other_keys(reader, data, "a " + type);
    }

    // The plane there is unbounded, and a level starts at (0, 0).
    void place_in(Level& level) {
        constexpr double margin = 100;
        Bounds all;
        for (const Object& object : objects_)
            all.add(bounds_of(object).grown(object.is<Light>() ? std::get<Light>(object.kind).width / 2 : 0));
        if (objects_.empty() || findings_.error) return;
        const Vec2 shift{std::round(margin - all.min.x), std::round(margin - all.min.y)};
        level.size = {std::ceil(all.size().x + 2 * margin), std::ceil(all.size().y + 2 * margin)};
        findings_.warnings.push_back({fmt::format("moved everything by ({}, {}), into a level of {} by {}",
                                                  shift.x + 0.0, shift.y + 0.0, level.size.x, level.size.y)});
        IdMaker ids;
        for (Object& object : objects_) {
            object.id = ids.make(name_of(object.kind));
            object.position = tidy(object.position + shift);
            if (auto* path = std::get_if<PathShape>(&object.shape)) {
                const Vec2 middle = path->points.empty() ? Vec2{} : tidy(bounds_of(path->points).centre());
                for (Vec2& point : path->points) point = tidy(point - middle);
                object.position = tidy(object.position + middle);
            }
            level.objects.add(std::move(object));
        }
    }

    Findings& findings_;
    std::vector<Object> objects_;
    std::map<std::string, Seen> notes_;
};

}  // namespace

Level read_ray_optics(const Data& root, Findings& findings) {
    return RayOpticsReader(findings).read(root);
}

}  // namespace moonbeam
