#include <fmt/format.h>

#include "core/io/document_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/text.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::string prefab_named(std::string_view name) {
    constexpr std::size_t longest_name = 60;
    return fmt::format("the prefab \"{}\"", shortened(name, longest_name));
}

bool is_a_copy(const Data& entry) {
    const auto* map = entry.as<Data::Map>();
    return map != nullptr && find_entry(*map, "prefab") != nullptr && find_entry(*map, "type") == nullptr;
}

Object with_overrides(const Object& part, const Data& overrides, Findings& findings) {
    const auto* changes = overrides.as<Data::Map>();
    if (changes == nullptr) return read_object(overrides, findings);  // This says what is wrong with it.
    Data data = object_data(part);
    data.line = overrides.line;
    auto& map = std::get<Data::Map>(data.value);
    for (const DataEntry& change : *changes) {
        if (change.key == "id") continue;
        std::erase_if(map, [&](const DataEntry& entry) { return entry.key == change.key; });
        if (!change.data.is_null()) map.push_back(change);
    }
    Object changed = read_object(data, findings);
    changed.copy = part.copy;
    return changed;
}

// Prefabs may name each other in any order, so each is finished when it is first needed.
class PrefabsReader {
public:
    PrefabsReader(const Data& list, Expansion& expansion, Findings& findings)
        : expansion_(expansion), findings_(findings) {
        const auto* entries = list.as<Data::List>();
        if (entries == nullptr || entries->size() > max_prefabs) {
            findings.error = {fmt::format("\"prefabs\" needs a list of at most {}", max_prefabs), list.line};
            return;
        }
        for (const Data& entry : *entries) add(entry);
    }

    /// Finishes them all, in the order of the file.
    std::vector<Prefab> finish() {
        for (std::size_t i = 0; i < prefabs_.size(); ++i) finish(i);
        return std::move(prefabs_);
    }

private:
    struct Draft {
        ObjectListReader objects;
        std::uint32_t line = 0;
        bool is_begun = false;
        bool is_done = false;
    };

    void add(const Data& entry) {
        MapReader reader(entry, "a prefab", findings_);
        std::string name;
        reader.require("name");
        reader.read("name", name);
        reader.require("objects");
        Draft& draft = drafts_.emplace_back(Draft{.line = entry.line});
        const Data::List& objects = reader.take_list("objects");
        for (const Data& object : objects) draft.objects.add(object);
        if (name.empty() || objects.empty()) reader.fail({}, "a prefab needs a name and at least one object");
        if (!numbers_.emplace(name, prefabs_.size()).second)
            reader.fail("name", prefab_named(name) + " is given twice");
        reader.refuse_unknown_keys();
        prefabs_.push_back({std::move(name)});
    }

    void finish(std::size_t number) {
        Draft& draft = drafts_[number];
        if (findings_.error || draft.is_done) return;
        const auto refuse = [&](std::string_view cause) {
            findings_.error = {fmt::format("{} {}", prefab_named(prefabs_[number].name), cause), draft.line};
        };
        if (std::exchange(draft.is_begun, true)) return refuse("contains itself");
        if (++depth_ > max_nesting) return refuse(fmt::format("lies more than {} prefabs deep", max_nesting));
        for (const std::string& name : draft.objects.prefabs_used()) {
            if (const auto inner = numbers_.find(name); inner != numbers_.end()) finish(inner->second);
        }
        --depth_;
        if (findings_.error) return;
        prefabs_[number].objects = draft.objects.finish(prefabs_, expansion_, findings_);
        if (findings_.error)
            findings_.error->cause =
                "in " + prefab_named(prefabs_[number].name) + ": " + findings_.error->cause;
        draft.is_done = true;
    }

    Expansion& expansion_;
    Findings& findings_;
    std::vector<Prefab> prefabs_;
    std::vector<Draft> drafts_;
    std::map<std::string, std::size_t> numbers_;
    std::size_t depth_ = 0;
};

// Only files that know of prefabs have a copy anywhere.
bool has_a_copy_within(const Data& prefabs) {
    const auto* list = prefabs.as<Data::List>();
    return list != nullptr && std::ranges::any_of(*list, [](const Data& prefab) {
               const auto* map = prefab.as<Data::Map>();
               const Data* objects = map != nullptr ? find_entry(*map, "objects") : nullptr;
               const auto* entries = objects != nullptr ? objects->as<Data::List>() : nullptr;
               return entries != nullptr && std::ranges::any_of(*entries, is_a_copy);
           });
}

}  // namespace

bool Expansion::take(const Prefab& prefab) {
    const auto [bytes, is_new] = bytes_of_prefab_.try_emplace(prefab.name);
    for (std::size_t i = 0; is_new && i < prefab.objects.size(); ++i)
        bytes->second += json_text(object_data(prefab.objects[i])).size();
    return (bytes_ += bytes->second) <= max_file_bytes;
}

Copy read_copy(MapReader& reader) {
    Copy copy;
    reader.read("id", copy.id);
    reader.blame(copy.id);
    reader.read("prefab", copy.prefab);
    reader.read_fields(copy.placement, Placement::fields());
    return copy;
}

void ObjectListReader::claim(const std::string& id, std::uint32_t line) {
    if (ids_.claim(id) || findings_.error) return;
    const std::optional<std::size_t> first = objects_.index_of(id);
    findings_.error = {first ? fmt::format("this id is already used on line {}", lines_[*first])
                             : "this id is already used by a copy of a prefab",
                       line, id};
}

void ObjectListReader::add_copy(const Data& entry) {
    constexpr std::size_t longest_id = 200;  // Every part repeats it.
    MapReader reader(entry, "a copy of a prefab", findings_);
    WaitingCopy waiting{.place = objects_.size(), .copy = read_copy(reader), .line = entry.line};
    reader.read_fields(waiting.filing, std::tuple_cat(Object::editor_fields(), Object::filing_fields()));
    if (const Data* overrides = reader.take("overrides")) {
        if (overrides->as<Data::Map>() == nullptr)
            reader.fail("overrides", "\"overrides\" needs a JSON object in { }, with a key for each part");
        waiting.overrides = *overrides;
    }
    waiting.copy.unknown_keys = reader.unknown_keys();
    if (waiting.copy.id.size() > longest_id)
        reader.fail("id", fmt::format("the id of a copy has at most {} bytes", longest_id));
    if (!waiting.copy.id.empty()) claim(waiting.copy.id + "/", entry.line);
    copies_.push_back(std::move(waiting));
}

void ObjectListReader::add(const Data& entry) {
    stop_if_asked();
    if (findings_.error) return;
    if (is_a_copy(entry)) return add_copy(entry);
    Object object = read_object(entry, findings_);
    if (findings_.error) return;
    if (object.id.empty()) {
        unnamed_.push_back(objects_.size());
    } else {
        claim(object.id, entry.line);
    }
    lines_.push_back(entry.line);
    objects_.add(std::move(object));
}

std::vector<std::string> ObjectListReader::prefabs_used() const {
    std::set<std::string> names;
    for (const WaitingCopy& waiting : copies_) names.insert(waiting.copy.prefab);
    return {names.begin(), names.end()};
}

void ObjectListReader::expand(WaitingCopy& waiting, const Stamp& stamp, ObjectList& list) {
    const CopyLink link(waiting.copy);
    std::unordered_map<std::string_view, const Data*> overrides;
    if (const auto* map = waiting.overrides.as<Data::Map>()) {
        for (const DataEntry& entry : *map) overrides.emplace(entry.key, &entry.data);
    }
    for (std::size_t number = 0; number < stamp.size() && !findings_.error; ++number) {
        stop_if_asked();
        Object part = stamp.part(number, link);
        file_like(part, waiting.filing);
        const auto changes = overrides.extract(stamp.prefab().objects[number].id);
        if (changes && changes.mapped()->is_null()) continue;
        if (changes) part = with_overrides(part, *changes.mapped(), findings_);
        if (!is_within_limits(part) && !findings_.error)
            findings_.error = {fmt::format("it comes to lie or reach beyond {}", max_coordinate),
                               waiting.line, part.id};
        claim(part.id, waiting.line);
        list.add(std::move(part));
    }
    if (!overrides.empty() && !findings_.error)
        findings_.error = {fmt::format(R"("overrides" names "{}", which is no part of {})",
                                       shortened(overrides.begin()->first, 40), prefab_named(link->prefab)),
                           overrides.begin()->second->line, link->id};
}

void ObjectListReader::expand_copies(std::span<const Prefab> prefabs, Expansion& expansion) {
    Stamps stamps(prefabs);
    // All copies are measured before any is made, so that too many are refused at once.
    std::size_t count = objects_.size();
    for (const WaitingCopy& waiting : copies_) {
        const Stamp* stamp = stamps.of(waiting.copy.prefab);
        if (stamp != nullptr) count += stamp->size();
        std::string cause;
        if (stamp == nullptr) {
            cause = "is not among the \"prefabs\"";
        } else if (count > max_objects) {
            cause = fmt::format("expands past the limit of {} objects", max_objects);
        } else if (!expansion.take(stamp->prefab())) {
            cause = fmt::format("expands past the limit of {} MiB of objects", max_file_bytes >> 20U);
        }
        if (cause.empty()) continue;
        findings_.error = {prefab_named(waiting.copy.prefab) + " " + cause, waiting.line, waiting.copy.id};
        return;
    }
    ObjectList list;
    std::size_t next = 0;
    std::map<std::string, std::size_t> last_number;
    for (WaitingCopy& waiting : copies_) {
        for (; next < waiting.place; ++next) list.append(objects_.shared_at(next));
        while (waiting.copy.id.empty()) {
            const std::string stem = shortened(waiting.copy.prefab, 40);
            const std::string id = stem + std::to_string(++last_number[stem]);
            if (ids_.claim(id + "/")) waiting.copy.id = id;
        }
        expand(waiting, *stamps.of(waiting.copy.prefab), list);
    }
    for (; next < objects_.size(); ++next) list.append(objects_.shared_at(next));
    objects_ = list;
}

ObjectList ObjectListReader::finish(std::span<const Prefab> prefabs, Expansion& expansion,
                                    Findings& findings) {
    if (findings.error) return {};
    for (const std::size_t index : unnamed_) {
        stop_if_asked();
        objects_.edit(index, [&](Object& object) { object.id = ids_.make(name_of(object.kind)); });
    }
    if (has_copies() && !findings_.error) expand_copies(prefabs, expansion);
    findings.error = findings_.error;
    findings.warnings.insert(findings.warnings.end(), findings_.warnings.begin(), findings_.warnings.end());
    return objects_;
}

std::vector<Prefab> read_prefabs(MapReader& reader, bool needed, Expansion& expansion, Findings& findings) {
    std::vector<Prefab> prefabs;
    reader.read_if_it_fits("prefabs", [&](const Data& list, Findings& own) {
        std::vector<Prefab> read = PrefabsReader(list, expansion, own).finish();
        if (!own.error) prefabs = std::move(read);
        if (!findings.error && (needed || has_a_copy_within(list))) findings.error = own.error;
    });
    return prefabs;
}

}  // namespace moonbeam
