#include "core/light/scene.hpp"

#include <numeric>

#include "core/geometry/angle.hpp"

namespace moonbeam {

Scene::Scene(const Level& level, Indexing indexing) : indexing_(indexing) {
    rebuild(level);
}

void Scene::update(const Level& level) {
    const std::size_t count = level.objects.size();
    if (level.bounds() != bounds_ || count < objects_.size()) return rebuild(level);

    bool kinds_changed = count != objects_.size();
    outdated_.resize(count, true);
    std::vector<ObjectIndex> changed;
    std::size_t moving = count - objects_.size();
    for (ObjectIndex i = 0; i < count; ++i) {
        if (i < objects_.size() && level.objects.shared()[i] != objects_.shared()[i]) {
            outdated_[i] = true;
            ++moving;
            kinds_changed = kinds_changed || level.objects[i].kind.index() != objects_[i].kind.index() ||
                            level.objects[i].on_board() != objects_[i].on_board();
        }
        if (outdated_[i]) changed.push_back(i);
    }
    // What has come to rest is merged back, because one layer traces faster than two.
    if (merges_ && (moving > count / 2 || changed.size() - moving > count / 16)) return rebuild(level);
    objects_ = level.objects;
    changed_ = make_layer(changed);
    if (kinds_changed) list_by_kind();
}

void Scene::rebuild(const Level& level) {
    bounds_ = level.bounds();
    objects_ = level.objects;
    std::vector<ObjectIndex> everything(objects_.size());
    std::iota(everything.begin(), everything.end(), 0U);
    settled_ = make_layer(everything);
    changed_ = {};
    outdated_.assign(objects_.size(), false);
    list_by_kind();
}

Scene::Layer Scene::make_layer(const std::vector<ObjectIndex>& members) const {
    Layer layer;
    for (const ObjectIndex member : members) add_surfaces(objects_[member], member, layer.surfaces);
    std::vector<IndexedSegment> segments;
    segments.reserve(layer.surfaces.size());
    for (std::uint32_t i = 0; i < layer.surfaces.size(); ++i) {
        const std::optional<Arc>& arc = layer.surfaces[i].arc;
        arc ? add_chords(*arc, i, segments) : segments.push_back({layer.surfaces[i].segment, i});
    }
    constexpr std::size_t few = 8;
    layer.index = SpatialIndex(segments, bounds_, layer.surfaces.size() <= few ? Indexing::none : indexing_);
    return layer;
}

void Scene::list_by_kind() {
    for (std::vector<ObjectIndex>* list : {&lights_, &houses_, &sensors_, &glass_}) list->clear();
    for (ObjectIndex i = 0; i < objects_.size(); ++i) {
        const Object& object = objects_[i];
        if (object.is<Light>() && object.on_board()) lights_.push_back(i);
        if (object.is<Glass>() && object.on_board()) glass_.push_back(i);
        if (object.is<House>()) houses_.push_back(i);
        if (object.is<Sleeper>() || object.is<Checkpoint>() || object.is<Switch>()) sensors_.push_back(i);
    }
}

}  // namespace moonbeam
