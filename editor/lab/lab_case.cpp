#include "editor/lab/lab.hpp"

#include "core/capture/frame.hpp"
#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/to_data.hpp"

// What the Lab shows, as JSON for a link.
namespace moonbeam::editor {
namespace {

constexpr Range any_capture_number{-max_capture_number, max_capture_number};

void put_scene(Data::Map& map, const LabScene& scene) {
    std::vector<std::size_t> chosen(scene.choices.size());
    std::vector<Polygon> figures(scene.figures.size());
    std::ranges::transform(scene.choices, chosen.begin(), &LabChoice::chosen);
    std::ranges::transform(scene.figures, figures.begin(), &Figure::points);
    put(map, "choices", chosen);
    put(map, "figures", figures);
}

void read_scene(MapReader& reader, LabScene& scene) {
    // Figures can be dragged out of the picture by their far ends, but no further.
    constexpr Range near_the_picture{-10'000, 10'000};
    std::vector<std::int64_t> chosen;
    std::vector<Polygon> figures;
    reader.read("choices", chosen);
    reader.read("figures", figures, near_the_picture);
    if (chosen.size() != scene.choices.size()) return reader.fail("choices", "this page has other choices");
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] < 0 || chosen[i] >= std::ssize(scene.choices[i].options))
            return reader.fail("choices", "this page has other choices");
        scene.choose(i, static_cast<std::size_t>(chosen[i]));
    }
    if (figures.size() != scene.figures.size()) return reader.fail("figures", "this page has other figures");
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (figures[i].size() != scene.figures[i].points.size())
            return reader.fail("figures", "this page has other figures");
        scene.figures[i].points = figures[i];
    }
}

Data shape_data(const OwnShape& shape) {
    PlacedGeometry placed = shape.pasted;
    placed.transform = shape.start();
    Data::Map map;
    put(map, "name", shape.name);
    put(map, "shape", paste_text(placed));
    if (shape.end) {
        put(map, "to", shape.end->position);
        put(map, "to_angle", shape.end->angle);
    }
    return {std::move(map)};
}

void put_own_shapes(Data::Map& map, const OwnShapes& own) {
    Data::List shapes{shape_data(*own.of_pair(0)), shape_data(*own.of_pair(1))};
    for (const OwnShape& shape : own.shapes()) {
        if (&shape != own.of_pair(0) && &shape != own.of_pair(1)) shapes.push_back(shape_data(shape));
    }
    put(map, "shapes", shapes);
    put(map, "y_up", own.camera.y_up);
    put(map, "tolerance", own.tolerance());
    put(map, "normal", own.own_answer.normal);
    put(map, "depth", own.own_answer.depth);
    put(map, "fraction", own.own_answer.fraction);
}

ShapeToStudy read_shape_to_study(const Data& data, Findings& findings) {
    MapReader reader(data, "a shape", findings);
    ShapeToStudy shape;
    std::string text;
    reader.read("name", shape.name);
    reader.read("shape", text);
    if (reader.has("to")) {
        Transform& end = shape.end.emplace();
        reader.read("to", end.position, any_capture_number);
        reader.read("to_angle", end.angle, any_capture_number);
    }
    const tl::expected<Paste, FileError> paste = read_paste(text);
    if (paste && !paste->readings.empty() && paste->readings.front().shapes.size() == 1) {
        shape.shape = paste->readings.front().shapes.front();
    } else {
        reader.fail("shape", paste ? "this is not one shape" : paste.error().cause);
    }
    return shape;
}

std::optional<OwnShapes> read_own_shapes(MapReader& reader, Findings& findings) {
    const Data::List& listed = reader.take_list("shapes");
    if (listed.size() < 2 || listed.size() > max_own_shapes) {
        reader.fail("shapes", "there must be from 2 to " + count_of(max_own_shapes, "shape"));
        return std::nullopt;
    }
    std::vector<ShapeToStudy> shapes;
    for (const Data& each : listed) shapes.push_back(read_shape_to_study(each, findings));
    CaptureHeader header;
    OwnAnswer answer;
    reader.read("y_up", header.y_up);
    reader.read("tolerance", header.tolerance, {0, max_capture_number});
    reader.read("normal", answer.normal);
    reader.read("depth", answer.depth);
    reader.read("fraction", answer.fraction);
    if (findings.error) return std::nullopt;
    OwnShapes own(shapes, header, {});
    own.own_answer = answer;
    return own;
}

}  // namespace

tl::expected<std::string, std::string> lab_case_text(const Lab& lab) {
    Data::Map map;
    put(map, "page", &lab.topic() - lab_topics().data() + 1);
    if (!lab.shows_own()) {
        put_scene(map, lab.scene());
    } else if (!lab.own.result()) {
        return tl::make_unexpected("there is no pair of shapes yet");
    } else if (std::ranges::any_of(lab.own.pastes(), &OwnPaste::is_in_doubt)) {
        return tl::make_unexpected("a question about a pasted shape is still open");
    } else {
        put_own_shapes(map, lab.own);
    }
    return json_text({std::move(map)});
}

tl::expected<void, FileError> show_lab_case(Lab& lab, std::string text) {
    const tl::expected<ParsedJson, FileError> json = parse_json(std::move(text));
    if (!json) return tl::make_unexpected(json.error());
    Findings findings;
    MapReader reader(json->root, "a case of the Lab", findings);
    std::int64_t number = 1;
    reader.require("page");
    reader.read("page", number, {1, static_cast<double>(lab_topics().size())});
    if (findings.error) return tl::make_unexpected(*findings.error);

    const auto page = static_cast<std::size_t>(number - 1);
    if (lab_topics()[page].make == nullptr) {
        if (std::optional<OwnShapes> own = read_own_shapes(reader, findings)) lab.study(std::move(*own));
    } else {
        ScenePointer scene = lab_topics()[page].make();
        read_scene(reader, *scene);
        if (!findings.error) lab.show(page, std::move(scene));
    }
    if (findings.error) return tl::make_unexpected(*findings.error);
    return {};
}

}  // namespace moonbeam::editor
