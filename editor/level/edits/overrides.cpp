#include "editor/level/edits/prefab_edits.hpp"

#include <functional>

// The ways in which a copy differs from its prefab, one by one.
namespace moonbeam::editor {
namespace {

// Goes through the fields in which a part differs from what its prefab gives, and resets those that are
// chosen.
class OverrideWalk {
public:
    using Choose = std::function<bool(const std::string& field)>;

    explicit OverrideWalk(Choose choose) : choose_(std::move(choose)) {}

    void object(Object& part, const Object& given) const {
        // A light or a note has no shape, so the shape cannot be parted from such a change of kind.
        const bool takes_shape_along = has_shape(part.kind) != has_shape(given.kind);
        alternative(part.kind, given.kind, "type");
        if (takes_shape_along) {
            if (part.kind == given.kind) part.shape = given.shape;
        } else if (std::holds_alternative<PathShape>(part.shape)) {
            value(part.shape, given.shape, "shape");  // Its points and its holes fit only each other.
        } else {
            alternative(part.shape, given.shape, "shape");
        }
        fields(part, given,
               std::tuple_cat(Object::pose_fields(), Object::intent_fields(), Object::scenery_fields()));
        record(part.player, given.player, "player.");
        record(part.motion, given.motion, "motion.");
        fields(part.look, given.look, Look::fields());
        value(part.properties, given.properties, "properties");
        value(part.unknown_keys, given.unknown_keys, "unknown keys");
    }

private:
    template <class Value>
    void value(Value& own, const Value& given, const std::string& name) const {
        if (own != given && choose_(name)) own = given;
    }

    template <class Owner, class Fields>
    void fields([[maybe_unused]] Owner& own, [[maybe_unused]] const Owner& given, const Fields& list,
                [[maybe_unused]] const std::string& prefix = {}) const {
        std::apply(
            [&](const auto&... each) {
                (value(own.*each.member, given.*each.member, prefix + std::string(each.key)), ...);
            },
            list);
    }

    template <class Record>
    void record(Record& own, const Record& given, const std::string& prefix) const {
        fields(own, given, Record::fields(), prefix);
        value(own.unknown_keys, given.unknown_keys, prefix + "unknown keys");
    }

    template <class Variant>
    void alternative(Variant& own, const Variant& given, const std::string& name) const {
        if (own.index() != given.index()) return value(own, given, name);
        std::visit(
            [&]<class Chosen>(Chosen& chosen) { fields(chosen, std::get<Chosen>(given), Chosen::fields()); },
            own);
    }

    Choose choose_;
};

// `visit(number, index, is_there)`, where `index` is the place that the part has or would have.
void for_each_part(const ObjectList& objects, CopyRun run, const Stamp& stamp,
                   const std::function<void(std::size_t, std::size_t, bool)>& visit) {
    std::size_t next = run.first;
    for (std::size_t number = 0; number < stamp.size(); ++number) {
        const bool is_there = next < run.end && stamp.number_of(objects[next]) == number;
        visit(number, next, is_there);
        if (is_there) ++next;
    }
}

}  // namespace

std::vector<Override> overrides_in(const Level& level, CopyRun run) {
    const CopyLink& copy = level.objects[run.first].copy;
    const Stamp stamp(*find_prefab(level.prefabs, copy->prefab));
    std::vector<Override> found;
    for_each_part(level.objects, run, stamp, [&](std::size_t number, std::size_t index, bool is_there) {
        const std::string& name = stamp.prefab().objects[number].id;
        if (!is_there) return found.push_back({name, {}});
        Object part = level.objects[index];
        OverrideWalk([&](const std::string& field) {
            found.push_back({name, field});
            return false;
        }).object(part, stamp.part(number, copy));
    });
    return found;
}

void reset_override(Level& level, CopyRun run, const Override& which) {
    const ObjectList before = level.objects;
    const Object& first = before[run.first];
    const Stamp stamp(*find_prefab(level.prefabs, first.copy->prefab));
    for_each_part(before, run, stamp, [&](std::size_t number, std::size_t index, bool is_there) {
        if (stamp.prefab().objects[number].id != which.part) return;
        Object given = stamp.part(number, first.copy);
        if (is_there) {
            const OverrideWalk walk([&](const std::string& field) { return field == which.field; });
            return level.objects.edit(index, [&](Object& part) { walk.object(part, given); });
        }
        file_like(given, first);
        std::vector<ObjectList::Shared> all = before.shared();
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(index), std::make_shared<const Object>(given));
        level.objects = ObjectList(std::move(all));
    });
}

}  // namespace moonbeam::editor
