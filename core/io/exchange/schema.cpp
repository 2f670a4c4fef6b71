#include "core/io/exchange/schema.hpp"

#include "core/io/json.hpp"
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

template <class Value>
Data::Map schema_of(const Value& /*any*/, Range range) {
    Data::Map map;
    if constexpr (std::is_same_v<Value, bool>) {
        map = typed("boolean");
    } else if constexpr (std::is_same_v<Value, std::string>) {
        map = typed("string");
    } else if constexpr (std::is_arithmetic_v<Value>) {
        map = typed(std::is_integral_v<Value> ? "integer" : "number");
        if (range.max != any_finite.max) {
            put(map, "minimum", range.min);
            put(map, "maximum", range.max);
        }
    } else if constexpr (std::is_enum_v<Value>) {
        const auto choices = choices_of(Value{});
        put(map, "enum", std::vector(choices.begin(), choices.end()));
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        map = *list_of(map_of(schema_of(0.0, range)), 2).as<Data::Map>();
        put(map, "minItems", 2);
    } else if constexpr (requires(Value value) { value.has_value(); }) {
        map = schema_of(typename Value::value_type{}, range);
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

Data when(std::string_view key, std::string_view value, std::string_view definition) {
    return map_of({{"if", map_of({{"required", names({key})},
                                  {"properties", map_of({{std::string(key), constant(to_data(value))}})}})},
                   {"then", reference(definition)}});
}

Data choice_by(std::string_view key, const std::vector<std::string_view>& values, Data::List cases) {
    return map_of({{"type", to_data("object")},
                   {"required", names({key})},
                   {"properties", map_of({{std::string(key), map_of({{"enum", names(values)}})}})},
                   {"allOf", {std::move(cases)}}});
}

Data kind_schema(const Kind& kind) {
    Data::Map properties{{"type", constant(to_data(name_of(kind)))},
                         {"id", map_of(typed("string"))},
                         {"player", reference("player")},
                         {"motion", reference("motion")},
                         {"properties", to_data(true)}};
    std::visit([&](const auto& each) { add_fields(properties, each, each.fields()); }, kind);
    Data::Map shared;
    Data::List shapes;
    add_fields(shared, Object{}, std::tuple_cat(Object::pose_fields(), Object::editor_fields()));
    for (const Shape& shape : each_alternative(Shape{})) {
        const std::size_t first = shared.size();
        if (has_shape(kind))
            std::visit([&](const auto& each) { add_fields(shared, each, each.fields()); }, shape);
        if (shared.size() > first) shapes.push_back(map_of({{"required", names({shared[first].key})}}));
    }
    properties.insert(properties.end(), shared.begin(), shared.end());
    Data::Map schema = record(std::move(properties));
    if (!shapes.empty()) put(schema, "oneOf", shapes);
    return map_of(std::move(schema));
}

Data::Map file_properties(std::string_view format) {
    return {{"$schema", map_of(typed("string"))},
            {"format", constant(to_data(format))},
            {"version", constant(to_data(1))},
            {"name", map_of(typed("string"))},
            {"properties", to_data(true)}};
}

}  // namespace

std::string schema_text() {
    Data::Map level = file_properties("moonbeam-level");
    Data::Map pack = file_properties("moonbeam-pack");
    put(level, "id", map_of(typed("string")));
    put(level, "size", map_of(schema_of(Vec2{}, level_size_range)));
    put(level, "gravity", map_of(schema_of(Vec2{}, {})));
    put(level, "objects", list_of(reference("object"), max_objects));
    put(level, "solution", list_of(record_of<Move>({"object"}), max_solution_moves));
    add_fields(level, LevelHeader{}, LevelHeader::rule_fields());
    put(pack, "levels", list_of(map_of(typed("string")), max_pack_levels));
    Data::Map definitions{{"level", map_of(record(level, {"version", "size"}))},
                          {"pack", map_of(record(pack, {"version", "levels"}))},
                          {"player", record_of<PlayerRights>()},
                          {"motion", record_of<Motion>()}};
    std::vector<std::string_view> types;
    Data::List cases;
    for (const Kind& kind : each_alternative(Kind{})) {
        types.push_back(name_of(kind));
        cases.push_back(when("type", name_of(kind), name_of(kind)));
        put(definitions, name_of(kind), kind_schema(kind));
    }
    put(definitions, "object", choice_by("type", types, cases));
    Data::Map schema{{"$schema", to_data("http://json-schema.org/draft-07/schema#")},
                     {"title", to_data("A Moonbeam level or pack")}};
    const Data file =
        choice_by("format", {"moonbeam-level", "moonbeam-pack"},
                  {when("format", "moonbeam-level", "level"), when("format", "moonbeam-pack", "pack")});
    schema.insert(schema.end(), file.as<Data::Map>()->begin(), file.as<Data::Map>()->end());
    put(schema, "definitions", map_of(std::move(definitions)));
    return json_page(schema, {});
}

}  // namespace moonbeam
