#include "core/io/capture/line_parser.hpp"

#include <unordered_map>

#include "core/io/capture/json_values.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace capture_json {
namespace {

static_assert(line_parser_padding >= simdjson::SIMDJSON_PADDING);
using namespace std::string_view_literals;

constexpr std::array header_keys{"format"sv, "version"sv, "y_up"sv, "radians"sv, "tolerance"sv, "margin"sv};
constexpr std::array frame_keys{"frame"sv, "shapes"sv,  "removed"sv, "contacts"sv,
                                "rays"sv,  "ignored"sv, "note"sv};
constexpr std::array shape_keys{
    "id"sv,     "points"sv, "radius"sv,   "chain"sv, "angle"sv, "position"sv, "static"sv,    "teleport"sv,
    "sensor"sv, "body"sv,   "category"sv, "mask"sv,  "group"sv, "skin"sv,     "one_sided"sv, "facing"sv};
constexpr std::array contact_keys{"a"sv, "b"sv, "normal"sv, "depth"sv};
constexpr std::array ray_keys{"from"sv, "to"sv, "hit"sv, "point"sv, "mask"sv, "ignore"sv};

std::string cause_of(const simdjson::simdjson_error& error) {
    switch (error.error()) {
        case simdjson::UTF8_ERROR: return "this is not valid UTF-8 text";
        case simdjson::UNCLOSED_STRING: return "a text has no closing quote";
        case simdjson::UNESCAPED_CHARS: return "a text holds a control character that is not escaped";
        case simdjson::STRING_ERROR: return "a text holds a backslash that starts no escape";
        case simdjson::INCORRECT_TYPE:
        case simdjson::INCOMPLETE_ARRAY_OR_OBJECT: return "each line must be one whole JSON object";
        default:
            return "this is not valid JSON: a comma, a colon, a quote or a bracket is missing or too many";
    }
}

class LineParser {
public:
    ParsedBlock block;

    /// Calls `take(key, value)` for each field of the line's object.
    template <class Take>
    std::optional<FileError> parse(std::string_view text, std::uint32_t line, const Take& take) {
        line_ = line;
        try {
            simdjson::ondemand::document document =
                parser_.iterate(text.data(), text.size(), text.size() + line_parser_padding);
            for_each_field(document.get_object(), take);
            if (document.current_location().error() == simdjson::SUCCESS)
                throw BadLine{"there is more after the line's object; each frame needs a line of its own"};
        } catch (const BadLine& bad) {
            return FileError{bad.cause, line};
        } catch (const simdjson::simdjson_error& error) {
            return FileError{cause_of(error), line};
        }
        return std::nullopt;
    }

    std::optional<FileError> parse_frame(std::string_view text, std::uint32_t line) {
        ParsedLine parsed{line};
        bool numbered = false;
        std::optional<FileError> error = parse(text, line, [&](std::string_view key, Value& value) {
            numbered = numbered || key == "frame";
            take_frame_field(key, value, parsed);
        });
        if (!error && !numbered) error = FileError{R"("frame" is missing)", line};
        if (!error) block.frames.push_back(std::move(parsed));
        return error;
    }

    void skip_unknown(std::string_view key, std::span<const std::string_view> known) {
        constexpr std::size_t most_warnings = 20;
        constexpr std::size_t shown = 40;
        if (unknown_.size() == most_warnings || std::ranges::find(unknown_, key) != unknown_.end()) return;
        unknown_.push_back(key);
        const std::string word = shortened(key, shown);
        block.warnings.push_back(
            {fmt::format(R"(the key "{}" is unknown, and is skipped; the nearest known one is "{}")", word,
                         nearest_word(word, known)),
             line_});
    }

private:
    void take_frame_field(std::string_view key, Value& value, ParsedLine& parsed) {
        CaptureFrame& frame = parsed.frame;
        if (key == "frame") {
            frame.number = whole_number_of(key, value);
        } else if (key == "shapes") {
            // Gathered apart, so that the frame's own lists are no larger than they need to be.
            moves_.clear();
            for_each_element(key, value, [&](Value& shape) { take_shape(object_of(key, shape), parsed); });
            frame.moves.insert(frame.moves.end(), moves_.begin(), moves_.end());
        } else if (key == "contacts") {
            contacts_.clear();
            if (!is_null(value) && !frame.contacts) frame.contacts.emplace();
            for_each_element(key, value, [&](Value& contact) { take_contact(object_of(key, contact)); });
            if (frame.contacts)
                frame.contacts->insert(frame.contacts->end(), contacts_.begin(), contacts_.end());
        } else if (key == "removed") {
            append_ids(key, value, frame.removed);
        } else if (key == "rays") {
            for_each_element(key, value,
                             [&](Value& ray) { frame.rays.push_back(ray_of(object_of(key, ray))); });
        } else if (key == "ignored") {
            for_each_element(key, value, [&](Value& pair) {
                std::vector<ShapeNumber> two;
                append_ids(key, pair, two);
                if (two.size() != 2) throw BadLine{R"("ignored" must be a list of pairs of ids)"};
                frame.ignored.emplace_back(two[0], two[1]);
            });
        } else if (key == "note") {
            frame.note = name_of(key, value);
        } else if (key == "format") {
            throw BadLine{"a second capture starts here; give each run of the game a file of its own"};
        } else {
            skip_unknown(key, frame_keys);
        }
    }

    void take_shape(Object object, ParsedLine& parsed) {
        ShapeMove move;
        ParsedLine::Given given;
        bool named = false;
        const std::size_t place = parsed.given.size();
        try {
            for_each_field(object, [&](std::string_view key, Value& value) {
                if (key == "id") {
                    move.shape = next_id(key, value);
                    named = true;
                } else if (key == "position") {
                    move.transform.position = point_of(key, value);
                    given.position = true;
                } else if (key == "angle") {
                    move.transform.angle = number_of(key, value);
                    given.angle = true;
                } else if (key == "teleport") {
                    move.teleport = flag_of(key, value);
                } else if (std::ranges::find(shape_keys, key) == shape_keys.end()) {
                    skip_unknown(key, shape_keys);
                } else {
                    if (parsed.traits.empty() || parsed.traits.back().move != place)
                        parsed.traits.push_back({place});
                    take_trait(key, value, parsed.traits.back());
                }
            });
        } catch (BadLine& bad) {
            if (named) bad.cause = fmt::format(R"(shape "{}": {})", block.ids[move.shape].text, bad.cause);
            throw;
        }
        if (!named) throw BadLine{fmt::format(R"(shape {} of this frame has no "id")", place + 1)};
        moves_.push_back(move);
        parsed.given.push_back(given);
    }

    static void take_trait(std::string_view key, Value& value, TraitKeys& keys) {
        if (key == "points") keys.points = points_of(key, value);
        if (key == "radius") keys.radius = number_of(key, value);
        if (key == "chain") keys.chain = flag_of(key, value);
        if (key == "static") keys.is_static = flag_of(key, value);
        if (key == "sensor") keys.sensor = flag_of(key, value);
        if (key == "one_sided") keys.one_sided = flag_of(key, value);
        if (key == "facing") keys.facing = optional_point_of(key, value);
        if (key == "body") keys.body = is_null(value) ? "" : name_of(key, value);
        if (key == "category") keys.category = bits_of(key, value);
        if (key == "mask") keys.mask = bits_of(key, value);
        if (key == "group") keys.group = whole_number_of(key, value);
        if (key == "skin") keys.skin = number_of(key, value);
        if (keys.skin.value_or(0) < 0) throw BadLine{R"("skin" must not be negative)"};
    }

    static Polygon points_of(std::string_view key, Value& value) {
        Polygon points;
        for_each_element(key, value, [&](Value& point) {
            if (points.size() == max_capture_points)
                throw BadLine{fmt::format("it has more than the limit of {} points", max_capture_points)};
            if (point.type() != Type::array) refuse(key, "a list of [x, y]", point);
            points.push_back(point_of(key, point));
        });
        if (points.empty()) throw BadLine{R"("points" is empty)"};
        return points;
    }

    void take_contact(Object object) {
        GameContact contact;
        bool has_a = false;
        bool has_b = false;
        for_each_field(object, [&](std::string_view key, Value& value) {
            if (key == "a") {
                contact.a = id_of(key, value);
                has_a = true;
            } else if (key == "b") {
                contact.b = id_of(key, value);
                has_b = true;
            } else if (key == "normal") {
                contact.normal = optional_point_of(key, value);
            } else if (key == "depth") {
                if (!is_null(value)) contact.depth = number_of(key, value);
            } else {
                skip_unknown(key, contact_keys);
            }
        });
        if (!has_a || !has_b)
            throw BadLine{fmt::format(R"(contact {} has no "{}")", contacts_.size() + 1, has_a ? "b" : "a")};
        contacts_.push_back(contact);
    }

    GameRay ray_of(Object object) {
        GameRay ray;
        std::optional<Vec2> from;
        std::optional<Vec2> to;
        for_each_field(object, [&](std::string_view key, Value& value) {
            if (key == "from") {
                from = point_of(key, value);
            } else if (key == "to") {
                to = point_of(key, value);
            } else if (key == "hit") {
                if (!is_null(value)) ray.hit = id_of(key, value);
            } else if (key == "point") {
                ray.point = optional_point_of(key, value);
            } else if (key == "mask") {
                ray.mask = bits_of(key, value);
            } else if (key == "ignore") {
                append_ids(key, value, ray.ignored);
            } else {
                skip_unknown(key, ray_keys);
            }
        });
        if (!from || !to) throw BadLine{fmt::format(R"(a ray has no "{}")", from ? "to" : "from")};
        ray.line = {*from, *to};
        return ray;
    }

    void append_ids(std::string_view key, Value& list, std::vector<ShapeNumber>& ids) {
        for_each_element(key, list, [&](Value& id) { ids.push_back(id_of(key, id)); });
    }

    // Ids are looked up as they are spelled, so that each is decoded only once.
    ShapeNumber id_of(std::string_view key, Value& value) {
        const std::string_view spelling = token_of(value);
        if (const auto known = numbers_.find(spelling); known != numbers_.end()) return known->second;
        block.ids.push_back({name_of(key, value), !spelling.starts_with('"')});
        spellings_.push_back({spelling, 0});
        return numbers_[spelling] = static_cast<ShapeNumber>(numbers_.size());
    }

    // Games list their shapes in much the same order on each frame, which spares most look-ups.
    ShapeNumber next_id(std::string_view key, Value& value) {
        if (spellings_.empty() || spellings_[spellings_[last_id_].follower].text != token_of(value)) {
            const ShapeNumber follower = id_of(key, value);
            spellings_[last_id_].follower = follower;
        }
        return last_id_ = spellings_[last_id_].follower;
    }

    struct Spelling {
        std::string_view text;
        ShapeNumber follower = 0;
    };

    simdjson::ondemand::parser parser_;
    std::uint32_t line_ = 0;
    std::unordered_map<std::string_view, ShapeNumber> numbers_;
    std::vector<Spelling> spellings_;
    ShapeNumber last_id_ = 0;
    std::vector<std::string_view> unknown_;
    std::vector<ShapeMove> moves_;
    std::vector<GameContact> contacts_;
};

double length_of(std::string_view key, Value& value) {
    const double length = number_of(key, value);
    if (!std::isfinite(length) || length < 0)
        throw BadLine{fmt::format(R"("{}" must be a number of 0 or more)", key)};
    return length;
}

}  // namespace
}  // namespace capture_json

bool breaks_off(std::string_view line) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    if (!line.starts_with('{')) return false;
    std::size_t depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') quoted = !quoted;
        if (quoted) {
            if (line[i] == '\\') ++i;
        } else if (line[i] == '{') {
            ++depth;
        } else if (line[i] == '}' && --depth == 0) {
            return false;
        }
    }
    return true;
}

ParsedBlock parse_frame_lines(std::string_view text) {
    capture_json::LineParser parser;
    ParsedBlock& block = parser.block;
    while (!text.empty()) {
        stop_if_asked();
        const std::string_view line = text.substr(0, text.find('\n'));
        const bool has_end = line.size() < text.size();
        text.remove_prefix(line.size() + (has_end ? 1 : 0));
        if (!block.error && !is_blank(line)) {
            block.error = parser.parse_frame(line, block.line_ends + 1);
            if (block.error && breaks_off(line)) {
                block.error->cause = "the line breaks off before its object ends";
                block.error_is_a_cut = is_blank(text);
            }
        }
        if (has_end) ++block.line_ends;
    }
    return std::move(block);
}

tl::expected<CaptureHeader, FileError> parse_header_line(std::string_view line,
                                                         std::vector<FileError>& warnings) {
    using namespace capture_json;
    constexpr std::int64_t newest_version = 1;
    CaptureHeader header;
    std::string format;
    std::optional<std::int64_t> version;
    LineParser parser;
    std::optional<FileError> error = parser.parse(line, 1, [&](std::string_view key, Value& value) {
        if (key == "format") format = capture_json::name_of(key, value);
        if (key == "version") version = whole_number_of(key, value);
        if (key == "y_up") header.y_up = flag_of(key, value);
        if (key == "radians") header.radians = flag_of(key, value);
        if (key == "tolerance") header.tolerance = length_of(key, value);
        if (key == "margin") header.margin = length_of(key, value);
        if (std::ranges::find(header_keys, key) == header_keys.end()) parser.skip_unknown(key, header_keys);
    });
    if (!error && format != "moonbeam-capture")
        error =
            FileError{R"(a capture starts with the line {"format": "moonbeam-capture", "version": 1})", 1};
    if (!error && version.value_or(0) < 1) error = FileError{R"("version" must be 1)", 1};
    if (!error && version > newest_version)
        error = FileError{fmt::format("version {} needs a newer Moonbeam; this one reads version {}",
                                      *version, newest_version),
                          1};
    if (error) return tl::make_unexpected(*error);
    warnings = std::move(parser.block.warnings);
    return header;
}

}  // namespace moonbeam
