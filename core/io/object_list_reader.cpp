#include <fmt/format.h>
#include "core/system/files.hpp"

#include "core/io/document_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/text.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::string prefab_named(std::string_view name) {
    return "the prefab " + in_quotes(name);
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

// Prefabs may name each other in any order, so each is measured when it is first needed.
class PrefabsReader {
public:
    PrefabsReader(const Data& list, Findings& findings) : findings_(findings) {
        const auto* entries = list.as<Data::List>();
        if (entries == nullptr || entries->size() > max_prefabs) {
            findings.error = {fmt::format("\"prefabs\" needs a list of at most {}", max_prefabs), list.line};
            return;
        }
        for (const Data& entry : *entries) add(entry);
    }

    void measure(Expansion& expansion) {
        for (std::size_t i = 0; i < prefabs_.size(); ++i) measure(i, expansion);
    }

    /// Once they are measured. They come in the order of the file.
    std::vector<Prefab> finish() {
        for (auto number = inner_first_.begin(); number != inner_first_.end() && !findings_.error; ++number) {
            Prefab& prefab = prefabs_[*number];
            prefab.objects = drafts_[*number].objects.finish(prefabs_, findings_);
            blame(prefab);
            if (prefab.id.empty() && !findings_.error) prefab.id = implied_id(prefab, prefabs_);
        }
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
        reader.read_required("name", name);
        reader.require("objects");
        Draft& draft = drafts_.emplace_back(Draft{.line = entry.line});
        const Data::List& objects = reader.take_list("objects");
        for (const Data& object : objects) draft.objects.add(object);
        if (name.empty() || objects.empty()) reader.fail({}, "a prefab needs a name and at least one object");
        if (!numbers_.emplace(name, prefabs_.size()).second)
            reader.fail("name", prefab_named(name) + " is given twice");
        Prefab& prefab = prefabs_.emplace_back(Prefab{std::move(name)});
        reader.read_fields(prefab, std::tuple{later_field(&Prefab::id, "id", "", "")});
        prefab.unknown_keys = reader.unknown_keys();
    }

    void blame(const Prefab& prefab) {
        if (findings_.error)
            findings_.error->cause = "in " + prefab_named(prefab.name) + ": " + findings_.error->cause;
    }

    void measure(std::size_t number, Expansion& expansion) {
        Draft& draft = drafts_[number];
        if (findings_.error || draft.is_done) return;
        const auto refuse = [&](std::string_view cause) {
            findings_.error = {fmt::format("{} {}", prefab_named(prefabs_[number].name), cause), draft.line};
        };
        if (std::exchange(draft.is_begun, true)) return refuse("contains itself");
        if (++depth_ > max_nesting) return refuse(fmt::format("lies more than {} prefabs deep", max_nesting));
        for (const std::string& name : draft.objects.prefabs_used()) {
            if (const auto inner = numbers_.find(name); inner != numbers_.end())
                measure(inner->second, expansion);
        }
        --depth_;
        if (findings_.error) return;
        Extent extent = draft.objects.plain_extent();
        findings_.error = draft.objects.measure_copies(expansion, extent, copied_objects_);
        blame(prefabs_[number]);
        expansion.define(prefabs_[number].name, extent);
        inner_first_.push_back(number);
        draft.is_done = true;
    }

    Findings& findings_;
    std::vector<Prefab> prefabs_;
    std::vector<Draft> drafts_;
    std::map<std::string, std::size_t> numbers_;
    std::vector<std::size_t> inner_first_;
    std::size_t depth_ = 0;
    std::size_t copied_objects_ = 0;  ///< In all of the prefabs together.
};

// Only files that know of prefabs have a copy anywhere.
bool has_a_copy_within(const Data& prefabs) {
    const auto* list = prefabs.as<Data::List>();
    return list != nullptr && std::ranges::any_of(*list, [](const Data& prefab) {
               const auto* entries = member_as<Data::List>(prefab, "objects");
               return entries != nullptr && std::ranges::any_of(*entries, is_a_copy);
           });
}

}  // namespace

// Parts that the copy does without are counted too, since they are made before they are dropped.
tl::expected<void, std::string> Expansion::take(const Copy& copy, const Data& overrides, Extent& list,
                                                std::size_t& within) {
    const auto found = extents_.find(copy.prefab);
    if (found == extents_.end()) return tl::make_unexpected("is not among the \"prefabs\"");
    const auto [objects, own_bytes] = found->second;
    const std::size_t bytes =
        own_bytes + objects * (copy.id.size() + 1) + (overrides.is_null() ? 0 : json_text(overrides).size());
    list.objects += objects;
    list.bytes += bytes;
    within += objects;
    bytes_ += bytes;
    if (within > max_objects)
        return tl::make_unexpected(fmt::format("expands past the limit of {} objects", max_objects));
    if (bytes_ > max_file_bytes)
        return tl::make_unexpected(
            fmt::format("expands past the limit of {} MiB of objects", max_file_bytes >> 20U));
    return {};
}

CopyEntry read_copy(const Data& entry, Findings& findings) {
    constexpr std::size_t longest_id = 200;  // Every part repeats it.
    MapReader reader(entry, "a copy of a prefab", findings);
    CopyEntry read;
    Copy& copy = read.copy;
    reader.read("id", copy.id);
    reader.blame(copy.id);
    reader.read("prefab", copy.prefab);
    reader.read_fields(copy.placement, Placement::fields());
    reader.read_fields(read.filing, std::tuple_cat(Object::editor_fields(), Object::filing_fields()));
    if (const Data* overrides = reader.take("overrides")) {
        if (overrides->as<Data::Map>() == nullptr)
            reader.fail("overrides", "\"overrides\" needs a JSON object in { }, with a key for each part");
        read.overrides = *overrides;
    }
    copy.unknown_keys = reader.unknown_keys();
    if (copy.id.size() > longest_id)
        reader.fail("id", fmt::format("the id of a copy has at most {} bytes", longest_id));
    return read;
}

void ObjectListReader::claim(const std::string& id, std::uint32_t line) {
    if (ids_.claim(id) || findings_.error) return;
    const std::optional<std::size_t> first = objects_.index_of(id);
    findings_.error = {first ? fmt::format("this id is already used on line {}", lines_[*first])
                             : "this id is already used by a copy of a prefab",
                       line, id};
}

void ObjectListReader::add_copy(const Data& entry) {
    auto [copy, filing, overrides] = read_copy(entry, findings_);
    if (!copy.id.empty()) claim(copy.id + "/", entry.line);
    copies_.push_back(
        {objects_.size(), std::move(copy), std::move(filing), std::move(overrides), entry.line});
}

void ObjectListReader::take_comments(std::vector<Comment> comments) {
    std::size_t copies = 0;
    for (std::size_t entry = 0; entry < comments.size(); ++entry) {
        const std::size_t plain = entry - copies;
        if (copies < copies_.size() && copies_[copies].place == plain) {
            copies_[copies++].copy.comment = std::move(comments[entry]);
        } else if (!comments[entry].empty()) {
            objects_.edit(plain, [&](Object& object) { object.comment = std::move(comments[entry]); });
        }
    }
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
    std::unordered_map<std::string_view, const Data*> overrides;
    if (const auto* map = waiting.overrides.as<Data::Map>()) {
        for (const DataEntry& entry : *map) {
            if (stamp.has_part(entry.key)) {
                overrides.emplace(entry.key, &entry.data);
                continue;
            }
            waiting.copy.unknown_overrides.push_back(entry);
            findings_.warn({fmt::format(R"(the override "{}" is kept but has no effect: it is no part of {})",
                                        shortened(entry.key, 40), prefab_named(waiting.copy.prefab)),
                            entry.data.line, waiting.copy.id});
        }
    }
    const CopyLink link(waiting.copy);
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
}

Extent ObjectListReader::plain_extent() const {
    Extent extent{objects_.size()};
    for (const Object& object : objects_) extent.bytes += json_text(object_data(object)).size();
    return extent;
}

std::optional<FileError> ObjectListReader::measure_copies(Expansion& expansion, Extent& list,
                                                          std::size_t& within) const {
    if (findings_.error) return findings_.error;
    for (const WaitingCopy& waiting : copies_) {
        if (const auto taken = expansion.take(waiting.copy, waiting.overrides, list, within); !taken)
            return FileError{prefab_named(waiting.copy.prefab) + " " + taken.error(), waiting.line,
                             waiting.copy.id};
    }
    return std::nullopt;
}

void ObjectListReader::expand_copies(std::span<const Prefab> prefabs) {
    Stamps stamps(prefabs);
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
        const std::size_t before = list.size();
        expand(waiting, *stamps.of(waiting.copy.prefab), list);
        if (list.size() == before) left_over_ += waiting.copy.comment;
    }
    for (; next < objects_.size(); ++next) list.append(objects_.shared_at(next));
    objects_ = list;
}

ObjectList ObjectListReader::finish(std::span<const Prefab> prefabs, Findings& findings, PageComments* page) {
    if (findings.error) return {};
    for (const std::size_t index : unnamed_) {
        stop_if_asked();
        objects_.edit(index, [&](Object& object) { object.id = ids_.make(name_of(object.kind)); });
    }
    KeyComments* comments = page != nullptr && !findings_.error ? page->find("objects") : nullptr;
    if (comments != nullptr) take_comments(std::exchange(comments->items, {}));
    if (has_copies() && !findings_.error) expand_copies(prefabs);
    if (comments != nullptr) comments->after_items.insert(0, left_over_);
    findings.error = findings_.error;
    findings.warnings.insert(findings.warnings.end(), findings_.warnings.begin(), findings_.warnings.end());
    return objects_;
}

std::vector<Prefab> read_prefabs(MapReader& reader, bool needed, Findings& findings,
                                 const ObjectListReader& objects) {
    const auto measure_objects = [&](Expansion& expansion) {
        Extent list;
        std::size_t count = objects.plain_count();
        return objects.has_copies() ? objects.measure_copies(expansion, list, count) : std::nullopt;
    };
    Expansion expansion;
    if (!reader.has("prefabs") && !findings.error) findings.error = measure_objects(expansion);
    std::vector<Prefab> prefabs;
    reader.read_if_it_fits("prefabs", [&](const Data& list, Findings& own) {
        PrefabsReader drafts(list, own);
        drafts.measure(expansion);
        if (!own.error) own.error = measure_objects(expansion);
        std::vector<Prefab> read = drafts.finish();
        if (!own.error) prefabs = std::move(read);
        if (!findings.error && (needed || has_a_copy_within(list))) findings.error = own.error;
    });
    return prefabs;
}

}  // namespace moonbeam
