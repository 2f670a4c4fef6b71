#pragma once

#include <map>
#include <set>
#include <tl/expected.hpp>

#include "core/level/level.hpp"

// A level in memory lists the parts of each copy as plain objects. Wherever a part differs from what its
// prefab would give, that field is overridden: no other record of overrides is kept.
namespace moonbeam {

/// The parts of one copy, as positions in a list.
struct CopyRun {
    std::size_t first = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - first; }
};

/// Just the object itself, unless it is a part of a copy.
CopyRun run_at(const ObjectList& objects, std::size_t index);
bool starts_a_copy(const ObjectList& objects, std::size_t index);

/// The object's comment, or that of the copy which it starts.
Comment comment_above(const ObjectList& objects, std::size_t index);
/// Those of the copies too.
void remove_comments(ObjectList& objects);

const Prefab* find_prefab(std::span<const Prefab> prefabs, std::string_view name);
/// The version of `prefab` that is among `prefabs`, under any name. Null if there is none.
const Prefab* find_version_of(std::span<const Prefab> prefabs, const Prefab& prefab);
/// That, or else one that only has its name.
const Prefab* find_counterpart(std::span<const Prefab> prefabs, const Prefab& prefab);
/// Whether their copies are alike. What the prefabs within them are called does not count.
bool has_same_parts(const Prefab& a, const Prefab& b);
/// Whether the prefab `outer` is `inner` or has a copy of it at any depth.
bool contains_prefab(std::span<const Prefab> prefabs, const std::string& outer, const std::string& inner);

/// The channel of a switch or a gate, even of one that is scenery. Null for any other kind.
template <class AnyObject>
auto* channel_in(AnyObject& object) {
    if (auto* control = std::get_if<Switch>(&object.kind)) return &control->channel;
    auto* gate = std::get_if<Gate>(&object.kind);
    return gate != nullptr ? &gate->channel : nullptr;
}

/// Gives `object` the layer, the group and the editor's flags of `model`, which no prefab has a say in.
void file_like(Object& object, const Object& model);

/// Makes the parts of one prefab's copies.
class Stamp {
public:
    explicit Stamp(Prefab prefab);

    const Prefab& prefab() const { return prefab_; }
    std::size_t size() const { return prefab_.objects.size(); }
    /// A channel that has both a switch and a gate in the prefab becomes the copy's own.
    Object part(std::size_t number, const CopyLink& copy) const;
    bool has_part(std::string_view id) const { return numbers_.contains(id); }
    /// Which part an object of a copy is, by its id.
    std::optional<std::size_t> number_of(const Object& part) const;

private:
    Prefab prefab_;
    std::set<std::string> own_channels_;
    std::unordered_map<std::string_view, std::size_t> numbers_;
};

/// A stamp for each of a level's prefabs, made when it is first asked for.
class Stamps {
public:
    explicit Stamps(std::span<const Prefab> prefabs);
    /// Null if there is no such prefab.
    const Stamp* of(const std::string& name);

private:
    std::unordered_map<std::string_view, const Prefab*> prefabs_;
    std::map<std::string, Stamp> made_;
};

/// The reverse of `Stamp::part`, for a part as it is now.
Object as_in_prefab(Object part);

/// `result`, but with the value of `instead` in each field in which `mine` differs from `base`. The id, the
/// copy and what `file_like` sets stay those of `result`.
Object merged(const Object& base, const Object& mine, Object result, const Object& instead);

/// Puts a copy elsewhere or gives it another id. Its overrides go with it.
void move_copy(ObjectList& objects, CopyRun run, const Stamp& stamp, const Copy& to);

/// Gives a prefab of the level other objects. Its copies follow, also within other prefabs, and keep their
/// overrides. Fails with the reason, and then leaves the level alone.
tl::expected<void, std::string> redefine(Level& level, const Prefab& prefab);

}  // namespace moonbeam
