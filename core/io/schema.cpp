#include "core/io/document_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

Data map_of(Data::Map map) {
    return {std::move(map)};
}
Data::Map typed(std::string_view type) {
    return {{"type", to_data(type)}};
}
Data constant(const Data& value) {
    return map_of({{"const", value}});
}
Data reference(std::string_view name) {
    return map_of({{"$ref", to_data("#/definitions/" + std::string(name))}});
}
Data names(const std::vector<std::string_view>& each) {
    return to_data(each);
}
Data list_of(Data items, std::size_t most) {
    return map_of({{"type", to_data("array")}, {"maxItems", to_data(most)}, {"items", std::move(items)}});
}

// The reader takes a type or a colour in any letter case. A schema's patterns have no flag for that.
Data in_any_case(const std::vector<std::string_view>& words) {
    std::string pattern;
    for (const std::string_view word : words) {
        if (!pattern.empty()) pattern += '|';
        for (const char letter : word) {
            const bool small = letter >= 'a' && letter <= 'z';
            pattern += small ? std::string{'[', letter, static_cast<char>(letter - 'a' + 'A'), ']'}
                             : std::string{letter};
        }
    }
    Data::Map map = typed("string");
    put(map, "pattern", "^(" + pattern + ")$");
    return map_of(std::move(map));
}

// The plain list is there for a text editor to offer.
Data::Map one_of_words(const std::vector<std::string_view>& words) {
    return {{"anyOf", {Data::List{map_of({{"enum", names(words)}}), in_any_case(words)}}}};
}

template <class Value>
Data::Map schema_of(const Value& /*any*/, Range range) {
    Data::Map map;
    if constexpr (std::is_same_v<Value, bool>) {
        map = typed("boolean");
    } else if constexpr (std::is_same_v<Value, std::string>) {
        map = typed("string");
    } else if constexpr (Spelled<Value>) {
        map = typed("string");
        put(map, "pattern", Value::pattern);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        map = typed(std::is_integral_v<Value> ? "integer" : "number");
        put(map, "minimum", range.min);
        put(map, "maximum", range.max);
    } else if constexpr (std::is_enum_v<Value>) {
        std::vector<std::string_view> words;
        for (const Value choice : choices_of(Value{})) words.push_back(name_of(choice));
        map = one_of_words(words);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        map = *list_of(map_of(schema_of(0.0, range)), 2).as<Data::Map>();
        put(map, "minItems", 2);
    } else if constexpr (std::is_same_v<Value, Holes>) {
        Data::Map hole = schema_of(std::vector<Vec2>{}, range);
        put(hole, "minItems", fewest_points_of_a_polygon);
        map = typed("array");
        put(map, "items", map_of(std::move(hole)));
    } else if constexpr (requires(Value value) { value.has_value(); }) {
        put(map, "anyOf",
            Data::List{map_of(schema_of(typename Value::value_type{}, range)), map_of(typed("null"))});
    } else {
        map = typed("array");
        put(map, "items", map_of(schema_of(typename Value::value_type{}, range)));
    }
    return map;
}

template <class Owner, class Fields>
void add_fields(Data::Map& properties, const Owner& defaults, const Fields& fields) {
    [[maybe_unused]] const auto add = [&](const auto& field) {
        Data::Map schema = schema_of(defaults.*field.member, field.range);
        if (!field.help.empty()) put(schema, "description", field.help);
        if (!to_data(defaults.*field.member).is_null()) put(schema, "default", defaults.*field.member);
        put(properties, field.key, map_of(std::move(schema)));
    };
    std::apply([&](const auto&... each) { (add(each), ...); }, fields);
}

// An unknown key is only a warning to Moonbeam, but in a text editor it is most likely a slip.
Data::Map record(Data::Map properties, const std::vector<std::string_view>& required = {}) {
    return {{"type", to_data("object")},
            {"required", names(required)},
            {"additionalProperties", to_data(false)},
            {"properties", map_of(std::move(properties))}};
}

template <class Record>
Data record_of(const std::vector<std::string_view>& required = {}) {
    Data::Map properties;
    add_fields(properties, Record{}, Record::fields());
    return map_of(record(std::move(properties), required));
}

// Matches a JSON object whose `key` is there and fits `value`.
Data having(std::string_view key, Data value) {
    return map_of(
        {{"required", names({key})}, {"properties", map_of({{std::string(key), std::move(value)}})}});
}

Data when(std::string_view key, Data value, Data then) {
    return map_of({{"if", having(key, std::move(value))}, {"then", std::move(then)}});
}

Data::Map choice_by(std::string_view key, Data::Map values, Data::List cases) {
    return {{"type", to_data("object")},
            {"required", names({key})},
            {"properties", map_of({{std::string(key), map_of(std::move(values))}})},
            {"allOf", {std::move(cases)}}};
}

Data with_enough_points(const PathShape& path) {
    const Data count = map_of({{"minItems", to_data(path.fewest_points())}});
    return map_of({{"properties", map_of({{"points", count}})}});
}

// Exactly one shape, whose further keys come only with its first.
Data shape_schema() {
    Data::List one_shape;
    Data::Map dependencies;
    for (const Shape& shape : each_alternative(Shape{})) {
        Data::Map keys;
        std::visit([&](const auto& each) { add_fields(keys, each, each.fields()); }, shape);
        if (keys.empty()) continue;
        const Data first = names({keys.front().key});
        one_shape.push_back(map_of({{"required", first}}));
        for (const DataEntry& further : std::span(keys).subspan(1)) put(dependencies, further.key, first);
    }
    return map_of({{"oneOf", {std::move(one_shape)}},
                   {"dependencies", map_of(std::move(dependencies))},
                   {"if", having("closed", constant(to_data(true)))},
                   {"then", with_enough_points({.closed = true})},
                   {"else", with_enough_points({.closed = false})}});
}

Data kind_schema(const Kind& kind) {
    Data::Map properties{{"type", to_data(true)},
                         {"id", map_of(typed("string"))},
                         {"player", reference("player")},
                         {"motion", reference("motion")},
                         {"properties", to_data(true)}};
    std::visit([&](const auto& each) { add_fields(properties, each, each.fields()); }, kind);
    add_fields(properties, Object{},
               std::tuple_cat(Object::pose_fields(), Object::later_fields(), Object::editor_fields()));
    add_fields(properties, Look{}, Look::fields());
    if (!has_shape(kind)) return map_of(record(std::move(properties)));
    for (const Shape& shape : each_alternative(Shape{}))
        std::visit([&](const auto& each) { add_fields(properties, each, each.fields()); }, shape);
    Data::Map schema = record(std::move(properties));
    put(schema, "allOf", Data::List{reference("shape")});
    return map_of(std::move(schema));
}

Data theme_schema() {
    return map_of({{"anyOf", {Data::List{map_of(schema_of(ThemeName{}, {})), record_of<ThemeChoice>()}}}});
}

Data prefab_schema() {
    Data::Map name = typed("string");
    put(name, "minLength", 1);
    Data::Map objects = *list_of(reference("entry"), max_objects).as<Data::Map>();
    put(objects, "minItems", 1);
    return map_of(
        record({{"id", map_of(typed("string"))}, {"name", map_of(name)}, {"objects", map_of(objects)}},
               {"name", "objects"}));
}

// An entry without a type is a copy of a prefab.
Data entry_schema() {
    Data::Map overrides = typed("object");
    put(overrides, "additionalProperties", map_of({{"type", names({"object", "null"})}}));
    put(overrides, "description",
        "By part: the keys that differ, as they are in the level, or null to do without it");
    Data::Map copy{{"id", map_of(typed("string"))},
                   {"prefab", map_of(typed("string"))},
                   {"overrides", map_of(overrides)}};
    add_fields(copy, Placement{}, Placement::fields());
    add_fields(copy, Object{}, std::tuple_cat(Object::filing_fields(), Object::editor_fields()));
    const Data untyped =
        map_of({{"required", names({"prefab"})}, {"not", map_of({{"required", names({"type"})}})}});
    return map_of(
        {{"if", untyped}, {"then", map_of(record(copy, {"prefab"}))}, {"else", reference("object")}});
}

Data::Map file_properties(std::string_view format) {
    return {{"$schema", map_of(typed("string"))}, {"format", constant(to_data(format))},
            {"version", constant(to_data(1))},    {"id", map_of(typed("string"))},
            {"name", map_of(typed("string"))},    {"properties", to_data(true)},
            {"theme", reference("theme")},        {"prefabs", list_of(reference("prefab"), max_prefabs)}};
}

}  // namespace

std::string schema_text() {
    Data::Map level = file_properties("moonbeam-level");
    Data::Map pack = file_properties("moonbeam-pack");
    put(level, "size", map_of(schema_of(Vec2{}, level_size_range)));
    put(level, "gravity", map_of(schema_of(Vec2{}, {})));
    put(level, "objects", list_of(reference("entry"), max_objects));
    put(level, "solution", list_of(record_of<Move>({"object"}), max_solution_moves));
    add_fields(level, LevelHeader{}, LevelHeader::plain_fields());
    put(level, "layers", list_of(record_of<Layer>({"name"}), max_layers));
    put(pack, "levels", list_of(map_of(typed("string")), max_pack_levels));
    Data::Map definitions{{"level", map_of(record(level, {"version", "size"}))},
                          {"pack", map_of(record(pack, {"version", "levels"}))},
                          {"player", record_of<PlayerRights>()},
                          {"motion", record_of<Motion>()},
                          {"shape", shape_schema()},
                          {"theme", theme_schema()},
                          {"prefab", prefab_schema()},
                          {"entry", entry_schema()}};
    std::vector<std::string_view> types;
    Data::List cases;
    for (const Kind& kind : each_alternative(Kind{})) {
        types.push_back(name_of(kind));
        cases.push_back(when("type", in_any_case({name_of(kind)}), reference(name_of(kind))));
        put(definitions, name_of(kind), kind_schema(kind));
    }
    put(definitions, "object", map_of(choice_by("type", one_of_words(types), cases)));
    Data::Map schema{{"$schema", to_data("http://json-schema.org/draft-07/schema#")},
                     {"title", to_data("A Moonbeam level or pack")}};
    const Data::Map file = choice_by("format", {{"enum", names({"moonbeam-level", "moonbeam-pack"})}},
                                     {when("format", constant(to_data("moonbeam-level")), reference("level")),
                                      when("format", constant(to_data("moonbeam-pack")), reference("pack"))});
    schema.insert(schema.end(), file.begin(), file.end());
    put(schema, "definitions", map_of(std::move(definitions)));
    return json_page(schema, {});
}

}  // namespace moonbeam
