#include "core/io/exchange/shape_text.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

// Within these, no product of two coordinates overflows or underflows.
constexpr Range pasted_range{-1e100, 1e100};
constexpr double smallest_pasted = 1e-100;

using ShapeResult = tl::expected<PastedShape, FileError>;

class CoordinateScanner {
public:
    explicit CoordinateScanner(std::string_view text) : text_(text) {}

    ShapeResult scan() {
        while (at_ < text_.size() && !error_) {
            const char next = text_[at_];
            if (is_digit(next) || next == '-' || next == '+' || next == '.') {
                number();
            } else if (is_letter(next)) {
                word();
            } else {
                mark();
            }
        }
        if (!open_.empty()) fail(open_.back(), "this bracket is never closed");
        if (form_ == Form::circle && numbers_.size() != 3)
            fail(last_number_, "a circle needs x, y and a radius");
        if (form_ != Form::circle && numbers_.size() % 2 != 0) fail(last_number_, "this x has no y");
        if (error_) return tl::make_unexpected(*error_);
        PastedShape shape;
        for (std::size_t i = 1; i < numbers_.size(); i += 2)
            shape.points.push_back({numbers_[i - 1], numbers_[i]});
        if (form_ == Form::circle) shape.radius = numbers_.back();
        return shape;
    }

private:
    enum class Form : std::uint8_t { list, wkt, circle };

    static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

    void fail(std::size_t offset, std::string_view cause) {
        const std::string_view before = text_.substr(0, offset);
        if (!error_)
            error_ = {fmt::format("column {}: {}", offset - (before.rfind('\n') + 1) + 1, cause),
                      static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1)};
    }

    void number() {
        last_number_ = at_++;
        const auto continues = [&](char c) {
            return is_digit(c) || is_letter(c) || c == '.' ||
                   ((c == '-' || c == '+') && (text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E'));
        };
        while (at_ < text_.size() && continues(text_[at_])) ++at_;
        const std::string_view typed = text_.substr(last_number_, at_ - last_number_);
        // A float's suffix means that the game holds the nearest float, and that may be the very bug.
        const bool single = typed.ends_with('f') || typed.ends_with('F');
        const std::optional<double> value = parse_number(typed.substr(0, typed.size() - (single ? 1 : 0)));
        if (!value || (single && std::abs(*value) > std::numeric_limits<float>::max()))
            return fail(last_number_, fmt::format("\"{}\" is not a number", shortened(typed, 24)));
        numbers_.push_back(single ? static_cast<float>(*value) : *value);
        ++in_group_;
    }

    void word() {
        const std::size_t start = at_;
        while (at_ < text_.size() && (is_letter(text_[at_]) || is_digit(text_[at_]) || text_[at_] == ':'))
            ++at_;
        const std::string name = lower_case(text_.substr(start, at_ - start));
        const bool names_a_point = name.find("vec") != std::string::npos ||
                                   name.find("point") != std::string::npos || name == "float2";
        if (numbers_.empty() && (name == "polygon" || name == "circle")) {
            form_ = name == "circle" ? Form::circle : Form::wkt;
        } else if ((!names_a_point || name == "multipoint") && name != "new" &&
                   name != (numbers_.size() % 2 == 0 ? "x" : "y") &&
                   name != (numbers_.size() % 2 == 0 ? "x:" : "y:")) {
            fail(start, fmt::format("\"{}\" is not understood; expected a number, POLYGON, POINT or CIRCLE",
                                    shortened(text_.substr(start, at_ - start), 24)));
        }
    }

    void mark() {
        const std::size_t start = at_;
        std::string_view rest = text_.substr(at_);
        const char32_t mark = take_character(rest).value_or(0);
        at_ = text_.size() - rest.size();
        const auto is_one_of = [mark](std::u32string_view marks) {
            return marks.find(mark) != std::u32string_view::npos;
        };
        const bool closes = is_one_of(U")]}");
        if (is_one_of(U"([{")) {
            if (form_ == Form::wkt && !numbers_.empty() && mark == '(' && ring_closed_)
                fail(start, "a second ring: holes are not supported");
            open_.push_back(start);
            in_group_ = 0;
            ring_start_ = numbers_.size();
        } else if (closes && open_.empty()) {
            fail(start, "this bracket closes nothing");
        } else if (closes || (mark == ',' && form_ == Form::wkt)) {
            if (in_group_ == 3 && form_ != Form::circle)
                fail(last_number_, "a point has two coordinates, not three");
            ring_closed_ = ring_closed_ || (closes && in_group_ > 0 && numbers_.size() - ring_start_ > 2);
            if (closes) open_.pop_back();
            in_group_ = 0;
        } else if (!is_one_of(U" \t\r\n,;=:\u00A0\uFEFF")) {
            fail(start, fmt::format("\"{}\" is not understood", printable(text_.substr(start, at_ - start))));
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t last_number_ = 0;
    std::size_t in_group_ = 0;
    std::size_t ring_start_ = 0;
    std::vector<std::size_t> open_;
    std::vector<double> numbers_;
    Form form_ = Form::list;
    bool ring_closed_ = false;
    std::optional<FileError> error_;
};

Vec2 json_point(const Data& data, Findings& findings) {
    Vec2 point;
    if (data.as<Data::Map>() == nullptr) {
        const Data wrapped{Data::Map{{"point", data}}};
        MapReader(wrapped, "", findings).read("point", point, pasted_range);
        return point;
    }
    MapReader reader(data, "a point", findings);
    for (const auto& [key, axis] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
        reader.require(key);
        reader.read(key, point.*axis, pasted_range);
    }
    return point;
}

Polygon json_points(const Data& data, Findings& findings) {
    const auto* list = data.as<Data::List>();
    if (list == nullptr || list->empty()) return {json_point(data, findings)};
    const auto* ring = list->front().as<Data::List>();
    if (ring != nullptr && !ring->empty() && ring->front().as<Data::Number>() == nullptr) {
        if (list->size() > 1) findings.error = {"a second ring: holes are not supported", (*list)[1].line};
        return json_points(list->front(), findings);
    }
    const bool flat = list->front().as<Data::Number>() != nullptr;
    Polygon points;
    for (auto item = list->begin(); item != list->end(); ++item) {
        const auto first = item;
        if (flat && item + 1 != list->end()) ++item;
        points.push_back(json_point(flat ? Data{Data::List(first, item + 1), item->line} : *item, findings));
    }
    return points;
}

PastedShape json_shape(const Data& data, Findings& findings) {
    if (data.as<Data::Map>() == nullptr) return {json_points(data, findings)};
    MapReader reader(data, "a shape", findings);
    if (const Data* inner = reader.take("geometry")) return json_shape(*inner, findings);
    PastedShape shape;
    Vec2 place;
    std::optional<double> width;
    std::optional<double> height;
    double angle = 0;
    for (const char* key : {"points", "vertices", "coordinates"}) {
        if (const Data* points = reader.take(key)) shape.points = json_points(*points, findings);
    }
    for (const char* key : {"position", "center", "centre"}) {
        if (const Data* point = reader.take(key)) place = json_point(*point, findings);
    }
    const auto read_either = [&](std::string_view key, std::string_view short_key, auto& value) {
        reader.read(key, value, pasted_range);
        reader.read(short_key, value, pasted_range);
    };
    read_either("radius", "r", shape.radius);
    read_either("width", "w", width);
    read_either("height", "h", height);
    reader.read("x", place.x, pasted_range);
    reader.read("y", place.y, pasted_range);
    reader.read("angle", angle, any_finite);
    for (const char* key : {"type", "id", "name", "closed", "properties"}) reader.take(key);
    // A key such as "rotation" would change the verdict if it were skipped.
    for (const DataEntry& entry : reader.unknown_keys())
        reader.fail(entry.key, fmt::format("the key \"{}\" is not understood", shortened(entry.key, 24)));
    if (width.has_value() != height.has_value()) reader.fail({}, "a box needs both a width and a height");
    if (width && height) shape.points = {{0, 0}, {*width, 0}, {*width, *height}, {0, *height}};
    if (shape.points.empty()) shape.points = {{}};
    for (Vec2& point : shape.points) point = place + rotated(point, direction_of(angle));
    return shape;
}

ShapeResult read_any_shape(const std::string& text) {
    if (text.find('"') == std::string::npos) return CoordinateScanner(text).scan();
    return parse_json(text).and_then([](const ParsedJson& json) -> ShapeResult {
        Findings findings;
        PastedShape shape = json_shape(json.root, findings);
        if (findings.error) return tl::make_unexpected(*findings.error);
        return shape;
    });
}

}  // namespace

tl::expected<PastedShape, FileError> parse_shape(const std::string& text) {
    const auto refuse = [](std::string cause) { return tl::make_unexpected(FileError{std::move(cause)}); };
    if (text.size() > max_shape_text_bytes)
        return refuse(fmt::format("longer than the limit of {} characters", max_shape_text_bytes));
    ShapeResult shape = read_any_shape(text);
    if (!shape) return shape;
    if (shape->points.empty()) return refuse("there are no coordinates");
    if (shape->points.size() == 1 && !shape->radius) shape->radius = 0;
    if (shape->radius && (*shape->radius < 0 || shape->points.size() > 1))
        return refuse("a circle needs one centre and a radius of 0 or more");
    const auto in_range = [](double value) {
        return value == 0 || (std::abs(value) >= smallest_pasted && std::abs(value) <= pasted_range.max);
    };
    if (!in_range(shape->radius.value_or(0)) || !std::ranges::all_of(shape->points, [&](Vec2 point) {
            return in_range(point.x) && in_range(point.y);
        }))
        return refuse("each number must be 0, or from 1e-100 to 1e100 in size");
    return shape;
}

}  // namespace moonbeam
