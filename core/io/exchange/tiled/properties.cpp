#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/exchange/tiled/object.hpp"
#include "core/io/level_file.hpp"
#include "core/io/object_list_file.hpp"

namespace moonbeam {
namespace {

/// Whether a property was taken, or why not.
using Taken = tl::expected<void, std::string>;

Taken not_taken(std::string cause) {
    return tl::make_unexpected(std::move(cause));
}

// Each name once, in the place of its first mention and with the value of its last.
TiledProperties overridden(const TiledProperties& properties) {
    TiledProperties distinct;
    std::unordered_map<std::string_view, std::size_t> place_of;
    for (const TiledProperty& property : properties) {
        const auto [place, is_new] = place_of.try_emplace(property.name, distinct.size());
        if (is_new) distinct.emplace_back();
        distinct[place->second] = property;
    }
    return distinct;
}

// The members of a class-valued "player" or "motion" mean the same as "player.rotate" and the like.
TiledProperties with_records_opened(const TiledProperties& properties) {
    TiledProperties opened;
    for (const TiledProperty& property : properties) {
        const auto* members = property.value.as<Data::Map>();
        if (members == nullptr || (property.name != "player" && property.name != "motion")) {
            opened.push_back(property);
            continue;
        }
        for (const DataEntry& member : *members)
            opened.push_back({property.name + "." + member.key, member.data});
    }
    return opened;
}

std::size_t nesting_of(const Data& data) {
    std::size_t deepest = 0;
    if (const auto* list = data.as<Data::List>()) {
        for (const Data& item : *list) deepest = std::max(deepest, 1 + nesting_of(item));
    } else if (const auto* map = data.as<Data::Map>()) {
        for (const DataEntry& entry : *map) deepest = std::max(deepest, 1 + nesting_of(entry.data));
    }
    return deepest;
}

tl::expected<Data, std::string> json_in(const Data& value) {
    // It comes to lie at most in a record, in an object, in the list of objects, in the level.
    constexpr std::size_t levels_above = 4;
    const auto* text = value.as<std::string>();
    if (text == nullptr) return value;
    auto parsed = parse_json(*text);
    if (!parsed) return tl::make_unexpected("it needs JSON: " + parsed.error().cause);
    if (nesting_of(parsed->root) + levels_above >= max_nesting)
        return tl::make_unexpected("it is nested too deeply");
    return std::move(parsed->root);
}

Taken take_json_object(const Data& value, Data::Map& entries) {
    return json_in(value).and_then([&](const Data& parsed) -> Taken {
        if (parsed.as<Data::Map>() == nullptr) return not_taken("it needs a JSON object in { }");
        entries = *parsed.as<Data::Map>();
        return {};
    });
}

// Nothing if none of `fields` has this key.
template <class Owner, class Fields>
std::optional<Taken> take_field(Owner& owner, const Fields& fields, [[maybe_unused]] std::string_view key,
                                [[maybe_unused]] const Data& value) {
    std::optional<Taken> taken;
    [[maybe_unused]] const auto try_field = [&](const auto& field) {
        if (field.key != key) return;
        taken = read_loosely(key, value, owner.*field.member, field.range);
        // This is how Tiled writes a colour or a text that has not been set.
        if (value == Data{std::string()}) taken = Taken{};
    };
    std::apply([&](const auto&... each) { (try_field(each), ...); }, fields);
    return taken;
}

template <class Record>
Taken take_in_record(Record& record, std::string_view key, const Data& value) {
    if (std::optional<Taken> taken = take_field(record, Record::fields(), key, value)) return *taken;
    // An export writes lists and records as JSON text.
    const tl::expected<Data, std::string> parsed = json_in(value);
    const bool nests = parsed && (parsed->as<Data::List>() != nullptr || parsed->as<Data::Map>() != nullptr);
    record.unknown_keys.push_back({std::string(key), nests ? *parsed : value});
    return {};
}

Taken take_copy(Object& part, const Data& value) {
    return json_in(value).and_then([&](const Data& parsed) -> Taken {
        Findings findings;
        CopyEntry entry = read_copy(parsed, findings);
        if (findings.error) return not_taken(findings.error->cause);
        if (find_entry(entry.copy.unknown_keys, "type") != nullptr)
            return not_taken("a copy has no \"type\"");
        if (const auto* overrides = entry.overrides.as<Data::Map>())
            entry.copy.unknown_overrides = *overrides;
        part.copy = CopyLink(std::move(entry.copy));
        return {};
    });
}

std::optional<Taken> take_own(Object& object, std::string_view name, const Data& value) {
    const std::string_view member = name.substr(name.find('.') + 1);
    if (name.starts_with("player.")) return take_in_record(object.player, member, value);
    if (name.starts_with("motion.")) return take_in_record(object.motion, member, value);
    if (name == "locked") return take_field(object, Object::editor_fields(), name, value);
    if (name == copy_property) return take_copy(object, value);
    if (name == "layer") return std::nullopt;  // Tiled's own layers say that.
    if (std::optional<Taken> taken = take_field(object, Object::later_fields(), name, value)) return taken;
    if (std::optional<Taken> taken = take_field(object.look, Look::fields(), name, value)) return taken;
    return std::visit([&](auto& kind) { return take_field(kind, kind.fields(), name, value); }, object.kind);
}

Taken take_solution(Level& level, const Data& value) {
    return json_in(value).and_then([&](const Data& moves) -> Taken {
        const Data holder{Data::Map{{"solution", moves}}};
        Findings findings;
        MapReader reader(holder, "a solution", findings);
        std::vector<Move> solution = read_moves(reader, "solution", max_solution_moves, findings);
        if (findings.error) return not_taken(findings.error->cause);
        level.solution = std::move(solution);
        return {};
    });
}

Taken take_prefabs(Level& level, const Data& value) {
    return json_in(value).and_then([&](const Data& prefabs) -> Taken {
        const Data holder{Data::Map{{"prefabs", prefabs}}};
        Findings findings;
        MapReader reader(holder, "the prefabs", findings);
        level.prefabs = read_prefabs(reader, /*needed=*/true, findings);
        return findings.error ? not_taken(findings.error->cause) : Taken{};
    });
}

std::optional<Taken> take_own(Level& level, std::string_view name, const Data& value) {
    static constexpr std::tuple header_fields{field(&LevelHeader::id, "id", "", ""),
                                              field(&LevelHeader::name, "name", "", ""),
                                              field(&LevelHeader::gravity, "gravity", "", "")};
    if (name == "solution") return take_solution(level, value);
    if (name == "prefabs") return take_prefabs(level, value);
    if (name == "theme") return take_field(level.theme, ThemeChoice::fields(), "base", value);
    if (name.starts_with("theme."))
        return take_in_record(level.theme, name.substr(name.find('.') + 1), value);
    return take_field(level, std::tuple_cat(header_fields, LevelHeader::plain_fields()), name, value);
}

// `Owner` is an object or a level. `blame` is the id that notes name.
template <class Owner>
AppliedProperties apply_to(Owner& owner, const TiledProperties& properties, std::uint32_t line,
                           const std::string& blame, ImportLog& log) {
    AppliedProperties applied;
    Data whole;  // All free properties in one, as an export writes those that nest or clash.
    Data::Map free;
    const auto take = [&](const TiledProperty& property) -> std::optional<Taken> {
        if (property.is_reference) return std::nullopt;
        if (property.name == escaped_property || property.name == base_layer_property) return Taken{};
        if (property.name == exact_property) return take_json_object(property.value, applied.exact);
        if (property.name == unknown_property) return take_json_object(property.value, owner.unknown_keys);
        if (property.name == "properties")
            return json_in(property.value).map([&](const Data& parsed) { whole = parsed; });
        return take_own(owner, property.name, property.value);
    };
    for (TiledProperty& property : overridden(properties)) {
        const std::optional<Taken> taken = take(property);
        if (taken && *taken) continue;
        if (taken)
            log.note(line,
                     fmt::format("kept {} as a free property: {}", in_quotes(property.name), taken->error()),
                     blame);
        if (property.is_reference) applied.references.push_back(free.size());
        free.push_back({std::move(property.name), std::move(property.value)});
    }
    if (!free.empty() && !whole.is_null()) free.push_back({"properties", whole});
    owner.properties = free.empty() ? whole : Data{std::move(free)};
    return applied;
}

}  // namespace

bool is_own_property(std::string_view name, const Kind* kind) {
    if (name == "properties" || name.starts_with("moonbeam.")) return true;
    // Whether the reader answers at all depends on the name alone.
    const auto is_taken_by = [&](auto owner) { return take_own(owner, name, {}).has_value(); };
    return kind != nullptr ? is_taken_by(Object{{}, *kind}) : is_taken_by(Level{});
}

AppliedProperties apply_properties(const TiledProperties& properties, Object& object, std::uint32_t line,
                                   ImportLog& log) {
    return apply_to(object, with_records_opened(properties), line, object.id, log);
}

AppliedProperties apply_properties(const TiledProperties& properties, Level& level, std::uint32_t line,
                                   ImportLog& log) {
    AppliedProperties applied = apply_to(level, properties, line, {}, log);
    if (level.unknown_keys.empty()) return applied;
    // Such a key may have been edited into one that means something.
    const auto reread = parse_level(level_text(level), {});
    if (reread) {
        for (const FileError& warning : reread->warnings) log.note(line, warning.cause);
    } else {
        log.note(line, fmt::format("skipped {}: {}", in_quotes(unknown_property), reread.error().cause));
        level.unknown_keys.clear();
    }
    return applied;
}

bool apply_properties(const TiledProperties& properties, Layer& layer) {
    bool took_all = true;
    for (const TiledProperty& property : properties) {
        if (property.name == escaped_property) continue;
        if (property.name != unknown_property || !take_json_object(property.value, layer.unknown_keys))
            took_all = false;
    }
    return took_all;
}

}  // namespace moonbeam
