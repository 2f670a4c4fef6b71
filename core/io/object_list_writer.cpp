#include <fmt/core.h>

#include "core/game/stable_hash.hpp"
#include "core/io/document_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/to_data.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Whether reading the copy would give these parts in this order.
bool follows_its_prefab(const ObjectList& objects, CopyRun run, const Stamp& stamp) {
    std::size_t least = 0;
    for (std::size_t i = run.first; i < run.end; ++i) {
        const std::optional<std::size_t> number = stamp.number_of(objects[i]);
        if (!number || *number < least) return false;
        least = *number + 1;
    }
    return true;
}

Data::Map differing_keys(const Object& expected, const Object& actual) {
    const Data before = object_data(expected);
    const Data after = object_data(actual);
    Data::Map keys;
    for (const DataEntry& entry : *after.as<Data::Map>()) {
        const Data* earlier = find_entry(*before.as<Data::Map>(), entry.key);
        if (earlier == nullptr || *earlier != entry.data) keys.push_back(entry);
    }
    for (const DataEntry& entry : *before.as<Data::Map>()) {
        if (find_entry(*after.as<Data::Map>(), entry.key) == nullptr) keys.push_back({entry.key, {}});
    }
    return keys;
}

// A picture's folder changes with the place of the file, and an inner prefab's name with the level.
void put_lasting_names(Data& data, std::span<const Prefab> prefabs) {
    auto* map = std::get_if<Data::Map>(&data.value);
    if (map == nullptr) return;
    for (DataEntry& entry : *map) {
        put_lasting_names(entry.data, prefabs);
        auto* text = std::get_if<std::string>(&entry.data.value);
        if (text == nullptr) continue;
        if (entry.key == "picture" || entry.key == "lit_picture") text->erase(0, text->rfind('/') + 1);
        if (const Prefab* inner = entry.key == "prefab" ? find_prefab(prefabs, *text) : nullptr)
            *text = inner->id;
    }
}

std::string id_implied_by(const std::string& name, Data::List entries, std::span<const Prefab> prefabs) {
    for (Data& entry : entries) put_lasting_names(entry, prefabs);
    return fmt::format("{:016x}", hash_of(name + json_text({std::move(entries)})));
}

// Whether a file could give `object` this key without it meaning something there.
bool would_stay_unknown(const Object& object, const DataEntry& entry) {
    Data data = object_data(object);
    auto& map = std::get<Data::Map>(data.value);
    if (find_entry(map, entry.key) != nullptr) return false;
    if (entry.key.starts_with("unused_")) return true;
    map.push_back(entry);
    Findings findings;
    const Object read = read_object(data, findings);
    return !findings.error && find_entry(read.unknown_keys, entry.key) != nullptr;
}

}  // namespace

Object detached(const ObjectList& objects, std::size_t index) {
    Object part = objects[index];
    part.comment = comment_above(objects, index);
    const CopyLink copy = std::exchange(part.copy, {});
    if (!starts_a_copy(objects, index)) return part;
    Data::Map keys = copy->unknown_keys;
    if (!copy->unknown_overrides.empty()) keys.push_back({"overrides", {copy->unknown_overrides}});
    for (DataEntry& entry : keys) {
        stop_if_asked();
        while (!would_stay_unknown(part, entry)) entry.key.insert(0, "unused_");
        part.unknown_keys.push_back(std::move(entry));
    }
    return part;
}

Data::Map copy_entries(const Copy& copy) {
    Data::Map map;
    put(map, "id", copy.id);
    put(map, "prefab", copy.prefab);
    put_fields(map, copy.placement, Placement::fields());
    return map;
}

Data::Map overrides_of(const ObjectList& objects, CopyRun run, const Stamp& stamp) {
    Data::Map overrides;
    const Object& first = objects[run.first];
    std::size_t next = run.first;
    for (std::size_t number = 0; number < stamp.size(); ++number) {
        const std::string& part = stamp.prefab().objects[number].id;
        if (next == run.end || stamp.number_of(objects[next]) != number) {
            overrides.push_back({part, {}});
            continue;
        }
        Object expected = stamp.part(number, first.copy);
        file_like(expected, first);
        const Object& actual = objects[next++];
        if (actual != expected) overrides.push_back({part, {differing_keys(expected, actual)}});
    }
    return overrides;
}

ObjectListWriter::ObjectListWriter(const ObjectList& objects, std::span<const Prefab> prefabs)
    : objects_(objects), stamps_(prefabs) {
    std::unordered_set<std::string_view> written;
    for (std::size_t i = 0; i < objects.size() && objects.census().in_copies > 0;) {
        const CopyRun run = run_at(objects, i);
        const CopyLink& copy = objects[i].copy;
        const Stamp* stamp = copy ? stamps_.of(copy->prefab) : nullptr;
        if (stamp != nullptr && follows_its_prefab(objects, run, *stamp) && written.insert(copy->id).second) {
            runs_.push_back({run, stamp});
            i = run.end;
        }
        // Parts that no entry could stand for are written as the plain objects that they are.
        for (; i < run.end; ++i) runs_.push_back({{i, i + 1}});
    }
}

Data ObjectListWriter::entry(std::size_t number) {
    if (runs_.empty()) return object_data(objects_[number]);
    const auto& [run, stamp] = runs_[number];
    const Object& first = objects_[run.first];
    if (stamp == nullptr) return object_data(first.copy ? detached(objects_, run.first) : first);
    Data::Map map = copy_entries(*first.copy);
    put_fields(map, first, std::tuple_cat(Object::filing_fields(), Object::editor_fields()));
    Data::Map overrides = overrides_of(objects_, run, *stamp);
    for (DataEntry stray : first.copy->unknown_overrides) {
        if (stamp->has_part(stray.key)) stray.key = key_set_aside(stray.key, first.copy->unknown_overrides);
        overrides.push_back(std::move(stray));
    }
    if (!overrides.empty()) map.push_back({"overrides", {std::move(overrides)}});
    put_unknown_keys(map, first.copy->unknown_keys);
    return {std::move(map)};
}

Data::List ObjectListWriter::all() {
    Data::List entries;
    entries.reserve(size());
    for (std::size_t number = 0; number < size(); ++number) entries.push_back(entry(number));
    return entries;
}

std::vector<Comment> ObjectListWriter::comments() const {
    std::vector<Comment> comments;
    for (std::size_t number = 0; number < size(); ++number) {
        Comment comment = comment_above(objects_, runs_.empty() ? number : runs_[number].run.first);
        if (comment.empty()) continue;
        comments.resize(number);
        comments.push_back(std::move(comment));
    }
    return comments;
}

Data prefabs_data(std::span<const Prefab> prefabs) {
    return json_list(prefabs, [&](const Prefab& prefab) {
        Data::List entries = ObjectListWriter(prefab.objects, prefabs).all();
        Data::Map map{{"name", to_data(prefab.name)}};
        if (!prefab.id.empty() && prefab.id != id_implied_by(prefab.name, entries, prefabs))
            put(map, "id", prefab.id);
        map.push_back({"objects", {std::move(entries)}});
        put_unknown_keys(map, prefab.unknown_keys);
        return Data{std::move(map)};
    });
}

std::string implied_id(const Prefab& prefab, std::span<const Prefab> prefabs) {
    return id_implied_by(prefab.name, ObjectListWriter(prefab.objects, prefabs).all(), prefabs);
}

}  // namespace moonbeam
