#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/geometry/angle.hpp"
#include "core/io/exchange/ray_optics/scene.hpp"
#include "core/io/exchange/ray_optics/shapes.hpp"
#include "core/io/json.hpp"
#include "core/io/note_layout.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

// They hold no choice of the author's. Modules count only where an object uses one.
constexpr std::array<std::string_view, 4> bookkeeping_keys{"modules", "importedFromBeta", "defBy", "notDone"};

// That program's defaults.
constexpr std::string_view usual_scene_looks = R"({
    "width": 1500, "height": 900, "origin": {"x": 0, "y": 0}, "scale": 1, "lengthScale": 1, "theme": {},
    "mode": "rays", "observer": null, "rayModeDensity": 0.1, "imageModeDensity": 1, "colorMode": "default",
    "showRayArrows": false, "showGrid": false, "gridSize": 20, "snapToGrid": false, "lockObjs": false,
    "randomSeed": null, "symbolicBodyMerging": false})";
constexpr std::string_view usual_object_looks = R"({
    "brightness": 0.5, "lambert": false, "font": "Serif", "fontSize": 24, "fontStyle": "Normal",
    "smallCaps": false, "irradMap": false, "binSize": 1, "locked": false})";
constexpr double usual_brightness_of_ray = 1;

// However its numbers are spelled, and in whatever order its keys are.
bool is_usual_setting(const Data& value, const Data& usual) {
    if (value.as<Data::Number>() != nullptr && usual.as<Data::Number>() != nullptr)
        return parse_number(value.as<Data::Number>()->text) == parse_number(usual.as<Data::Number>()->text);
    if (value.as<Data::Map>() == nullptr || usual.as<Data::Map>() == nullptr)
        return value.is_null() || value == usual;
    return std::ranges::all_of(*value.as<Data::Map>(), [&](const DataEntry& entry) {
        const Data* member = find_entry(*usual.as<Data::Map>(), entry.key);
        return member != nullptr && is_usual_setting(entry.data, *member);
    });
}

constexpr Range scene_coordinates{-max_scene_coordinate, max_scene_coordinate};
constexpr Range usable_wavelengths{1, max_coordinate};
constexpr double full_turn = 360;

// That program leaves these values out of its files.
constexpr double usual_fan_degrees = 36.001;
constexpr double usual_bandwidth = 10;
constexpr double usual_cauchy_a = 1.5;
constexpr double usual_cauchy_b = 0.004;

Vec2 read_coordinates(LooseReader& reader) {
    return {reader.require<double>("x", scene_coordinates), reader.require<double>("y", scene_coordinates)};
}

class ElementReader {
public:
    ElementReader(const Data& data, Spectrum* spectrum, SkippedLooks& looks, ImportLog& log)
        : reader_(data),
          type_(reader_.require<std::string>("type")),
          spectrum_(spectrum),
          looks_(looks),
          log_(log) {
        element_.line = data.line;
    }

    SceneElement read() {
        const std::string what = "an object of the type " + shortened(type_, 40);
        if (!reader_.fault() && !read_known_type()) {
            log_.note(element_.line, "skipped " + what);
            return {};
        }
        const Bounds allowed = Bounds{{}, {}}.grown(max_scene_coordinate);
        for (const Object& object : element_.objects) {
            if (!allowed.contains(bounds_of(object))) reader_.fail("it is too large for a level");
        }
        if (reader_.fault()) {
            log_.note(element_.line,
                      fmt::format("skipped {}: {}", type_.empty() ? "an object" : what, *reader_.fault()));
            return {};
        }
        for (const DataEntry* entry : reader_.unread_entries()) {
            if (!looks_.take(type_, entry->key, entry->data))
                notes_.push_back(fmt::format("skipped {} of {}", in_quotes(entry->key), a_type()));
        }
        for (std::string& note : notes_) log_.note(element_.line, std::move(note));
        return std::move(element_);
    }

private:
    bool read_known_type() {
        static constexpr std::array<std::pair<std::string_view, void (ElementReader::*)()>, 17> readers{
            {{"SingleRay", &ElementReader::read_single_ray},
             {"PointSource", &ElementReader::read_point_source},
             {"AngleSource", &ElementReader::read_angle_source},
             {"Beam", &ElementReader::read_beam},
             {"Mirror", &ElementReader::read_mirror},
             {"ArcMirror", &ElementReader::read_curved_mirror},
             {"ParabolicMirror", &ElementReader::read_curved_mirror},
             {"BeamSplitter", &ElementReader::read_splitter},
             {"Blocker", &ElementReader::read_blocker},
             {"CircleBlocker", &ElementReader::read_circle_blocker},
             {"Aperture", &ElementReader::read_aperture},
             {"Glass", &ElementReader::read_glass_path},
             {"SphericalLens", &ElementReader::read_lens},
             {"CircleGlass", &ElementReader::read_circle_glass},
             {"PlaneGlass", &ElementReader::read_plane_glass},
             {"Detector", &ElementReader::read_detector},
             {"TextLabel", &ElementReader::read_label}}};
        const auto* const found =
            std::ranges::find_if(readers, [&](const auto& each) { return each.first == type_; });
        if (found != readers.end()) (this->*found->second)();
        return found != readers.end();
    }

    std::string a_type() const { return (type_.starts_with('A') ? "an " : "a ") + type_; }
    Vec2 point(std::string_view key) { return reader_.require<Vec2>(key, scene_coordinates); }
    Segment span() { return {point("p1"), point("p2")}; }

    Object circle() {
        const Segment radius = span();
        return {{}, {}, CircleShape{length(radius)}, radius.a};
    }

    void add(const Kind& kind, Object shape) {
        shape.kind = kind;
        element_.objects.push_back(std::move(shape));
    }

    // Lights

    void add_light(Light light, Vec2 position, double angle) {
        const double wavelength =
            spectrum_ != nullptr ? reader_.read_or("wavelength", Spectrum::usual_green, usable_wavelengths)
                                 : 0;
        if (spectrum_ != nullptr && !reader_.fault()) {
            light.color = spectrum_->add_light(wavelength);
            if (light.color == Color::yellow || light.color == Color::cyan)
                notes_.push_back(
                    fmt::format("{} light here is a mix of two colours, which glass and filters can part",
                                name_of(light.color)));
        }
        if (light.beams > 1)
            notes_.push_back(fmt::format("approximated {} by {} beams", a_type(), light.beams));
        add(light, {{}, {}, PointShape{}, position, angle});
    }

    double read_fan_degrees(double usual) {
        return std::min(reader_.read_or("emisAngle", usual, any_size), full_turn);
    }

    void read_single_ray() {
        const Segment ray = span();
        add_light({}, ray.a, heading_of(ray.b - ray.a));
    }

    void read_point_source() {
        constexpr std::int64_t beams = 36;
        add_light({Color::white, beams, full_turn}, read_coordinates(reader_), 0);
    }

    void read_angle_source() {
        constexpr double degrees_apart = 5;
        const Segment ray = span();
        const double spread = read_fan_degrees(usual_fan_degrees);
        const double turn_to_middle = reader_.read_or("symmetric", true) ? 0 : spread / 2;
        add_light({Color::white, 2 + static_cast<std::int64_t>(spread / degrees_apart), spread}, ray.a,
                  wrap_degrees(heading_of(ray.b - ray.a) + turn_to_middle));
    }

    void read_beam() {
        constexpr double strip_width = 20;
        constexpr double most_beams = 200;
        const Segment front = span();
        const double beams = std::clamp(std::round(length(front) / strip_width), 2.0, most_beams);
        // In the middles of equal strips, since a beam from the very end would often meet a corner.
        const double width = length(front) * (1 - 1 / beams);
        add_light({Color::white, static_cast<std::int64_t>(beams), read_fan_degrees(0), width},
                  lerp(front.a, front.b, 0.5), heading_of(left_of(front.b - front.a)));
    }

    // Mirrors and blockers

    // The colours that go through as if it were not there.
    Color read_passed_color() {
        if (spectrum_ == nullptr) return Color::none;
        const double middle = reader_.read_or("wavelength", Spectrum::usual_green, any_size);
        const double reach = reader_.read_or("bandwidth", usual_bandwidth, any_size);
        const bool passes_band = reader_.read_or("invert", false);
        if (!reader_.read_or("filter", false) || middle == 0) return Color::none;
        const Spectrum::Band band = spectrum_->band({middle - reach, middle + reach});
        if (!band.is_exact)
            notes_.push_back(
                fmt::format("the filter of {} parts wavelengths that share a colour here", a_type()));
        const auto others =
            static_cast<Color>(static_cast<unsigned>(Color::white) ^ static_cast<unsigned>(band.color));
        return passes_band ? band.color : others;
    }

    void add_reflector(Kind kind, const Object& shape) {
        const Color passed = read_passed_color();
        const Color lit = spectrum_ != nullptr ? spectrum_->lit() : Color::white;
        if ((passed & lit) != Color::none) {
            if ((passed & lit) == lit) reader_.fail("it is dichroic, and reflects none of the scene's light");
            notes_.push_back(
                fmt::format("took a dichroic {} as a splitter, which treats all colours alike", type_));
            kind = Splitter{};
        }
        add(kind, shape);
    }

    void read_mirror() { add_reflector(Mirror{true}, straight_shape(span())); }

    void read_curved_mirror() {
        const Segment ends = span();
        const bool is_arc = type_ == "ArcMirror";
        const std::optional<Object> curve =
            is_arc ? arc_shape(ends, point("p3")) : parabola_shape(ends, point("p3"));
        if (!curve) notes_.push_back(fmt::format("took a nearly straight {} as straight", type_));
        if (curve && !is_arc)
            notes_.push_back(fmt::format("approximated {} by {} straight pieces", a_type(), curve_pieces));
        add_reflector(Mirror{true}, curve.value_or(straight_shape(ends)));
    }

    void read_splitter() {
        const double passed_share = reader_.read_or("transRatio", 0.5);
        if (passed_share >= 1) reader_.fail("it lets all light through");
        add_reflector(passed_share > 0 ? Kind(Splitter{}) : Kind(Mirror{true}), straight_shape(span()));
    }

    Kind read_blocking_kind() {
        const Color passed = read_passed_color();
        return passed == Color::none ? Kind(Wall{}) : Kind(Filter{passed});
    }

    void read_blocker() { add(read_blocking_kind(), straight_shape(span())); }
    void read_circle_blocker() { add(read_blocking_kind(), circle()); }

    void read_aperture() {
        const Kind kind = read_blocking_kind();
        add(kind, straight_shape({point("p1"), point("p3")}));
        add(kind, straight_shape({point("p4"), point("p2")}));
    }

    // Glass

    void add_glass(const Object& shape) {
        constexpr Range indices = std::get<0>(Glass::fields()).range;
        Glass glass{reader_.read_or("refIndex", usual_cauchy_a, indices)};
        if (spectrum_ != nullptr)
            glass = spectrum_->glass(glass.index, reader_.read_or("cauchyB", usual_cauchy_b));
        if (reader_.read_or("partialReflect", true))
            notes_.emplace_back("glass here has no partial reflection");
        add(glass, shape);
    }

    void add_glass_along(std::span<const PathMark> marks) {
        const auto arcs = static_cast<std::size_t>(std::ranges::count(marks, true, &PathMark::on_arc));
        if (arcs * curve_pieces > max_imported_points)
            return log_.count_points(arcs * curve_pieces, element_.line);
        const Object shape = glass_shape(marks);
        const auto& path = std::get<PathShape>(shape.shape);
        if (path.points.size() < path.fewest_points()) reader_.fail("its path encloses nothing");
        if (path.points.size() > marks.size())
            notes_.push_back(fmt::format("approximated each curved side of {} by {} straight ones", a_type(),
                                         curve_pieces));
        add_glass(shape);
    }

    void read_glass_path() {
        std::vector<PathMark> marks;
        for (const Data& data : reader_.take_list("path")) {
            LooseReader mark(data);
            marks.push_back({read_coordinates(mark), mark.read_or("arc", false)});
            if (mark.fault()) reader_.fail(*mark.fault());
        }
        add_glass_along(marks);
    }

    void read_lens() {
        const Data* given = reader_.take("params");
        if (reader_.take("path") != nullptr || given == nullptr) return read_glass_path();
        if (reader_.text("defBy") == "DFfdBfd")
            return reader_.fail("it has only focal distances; save the scene again in Ray Optics Simulation");
        LooseReader params(*given);
        const auto radius = [&](std::string_view key) {
            return params.text(key).ends_with("Infinity") ? infinity
                                                          : params.read_or(key, infinity, any_finite);
        };
        const std::vector<PathMark> marks =
            lens_marks(span(), params.require<double>("d"), radius("r1"), radius("r2"));
        if (params.fault()) reader_.fail(*params.fault());
        if (marks.empty()) reader_.fail("its radii do not fit its height");
        add_glass_along(marks);
    }

    void read_circle_glass() { add_glass(circle()); }

    void read_plane_glass() {
        element_.half_plane = span();
        if (length(*element_.half_plane) == 0) reader_.fail("its two points are the same");
        add_glass(straight_shape(*element_.half_plane));
    }

    // The rest

    void read_detector() {
        notes_.emplace_back("took a Detector as a checkpoint");
        add(Checkpoint{}, straight_shape(span()));
    }

    // A label hangs by the foot of its first line, at its left, middle or right. A note is centred.
    void read_label() {
        const Note note{reader_.text("text")};
        const Vec2 size = note_size(note.text);
        const std::string alignment = reader_.text("alignment");
        Vec2 to_centre{size.x / 2, size.y / 2 - note_line_height};
        if (alignment == "center") to_centre.x = 0;
        if (alignment == "right") to_centre.x = -size.x / 2;
        add(note, {{}, {}, PointShape{}, read_coordinates(reader_) + to_centre});
    }

    LooseReader reader_;
    std::string type_;
    Spectrum* spectrum_;
    SkippedLooks& looks_;
    ImportLog& log_;
    SceneElement element_;
    std::vector<std::string> notes_;  ///< Held back, since they are void if the element is skipped.
};

}  // namespace

bool SkippedLooks::take(std::string_view type, std::string_view key, const Data& value) {
    static const Data of_scene = parse_json(std::string(usual_scene_looks)).value().root;
    static const Data of_object = parse_json(std::string(usual_object_looks)).value().root;
    const Data* usual = find_entry(*(type.empty() ? of_scene : of_object).as<Data::Map>(), key);
    if (usual == nullptr) return std::ranges::count(bookkeeping_keys, key) > 0;
    const bool is_of_ray = type == "SingleRay" && key == "brightness";
    if (!is_usual_setting(value, is_of_ray ? to_data(usual_brightness_of_ray) : *usual))
        changed_.insert(in_quotes(key));
    return true;
}

void SkippedLooks::report(std::uint32_t line, ImportLog& log) const {
    if (changed_.empty()) return;
    log.note(line, fmt::format("skipped settings for the view, fonts or brightness: {}",
                               fmt::join(changed_, ", ")));
}

bool is_light_source(const Data& element) {
    const std::string type = LooseReader(element).text("type");
    return type == "SingleRay" || type == "PointSource" || type == "AngleSource" || type == "Beam";
}

SceneElement read_scene_element(const Data& element, Spectrum* spectrum, SkippedLooks& looks,
                                ImportLog& log) {
    return ElementReader(element, spectrum, looks, log).read();
}

}  // namespace moonbeam
