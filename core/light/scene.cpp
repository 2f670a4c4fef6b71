#include "core/light/scene.hpp"

#include <numeric>
#include <utility>

#include "core/geometry/angle.hpp"

namespace moonbeam {

namespace {

// Puts neighbours near each other in memory, where a beam finds the next one sooner.
void sort_by_place(std::vector<Surface>& surfaces, Vec2 level_size) {
    constexpr std::size_t fit_in_cache = 2000;
    constexpr double per_tile = 64;
    if (surfaces.size() <= fit_in_cache) return;
    const double side = std::ceil(std::sqrt(static_cast<double>(surfaces.size()) / per_tile));
    const auto tile_of = [&](const Surface& surface) {
        const auto slot = [&](double share) {
            return static_cast<std::size_t>(std::clamp(share * side, 0.0, side - 1));
        };
        return slot(surface.segment.a.y / level_size.y) * static_cast<std::size_t>(side) +
               slot(surface.segment.a.x / level_size.x);
    };
    std::vector<std::size_t> next(static_cast<std::size_t>(side * side) + 1);
    for (const Surface& surface : surfaces) ++next[tile_of(surface) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<Surface> sorted(surfaces.size());
    for (Surface& surface : surfaces) {
        const std::size_t place = next[tile_of(surface)]++;
        sorted[place] = std::move(surface);
    }
    surfaces = std::move(sorted);
}

}  // namespace

Scene::Scene(const Level& level, Indexing indexing) : indexing_(indexing) {
    rebuild(level);
}

void Scene::update(const Level& level) {
    const std::size_t count = level.objects.size();
    if (level.bounds() != bounds_ || count < objects_.size()) return rebuild(level);
    std::vector<ObjectIndex> moving;
    objects_.for_each_difference(level.objects,
                                 [&](std::size_t i) { moving.push_back(static_cast<ObjectIndex>(i)); });
    for (std::size_t i = objects_.size(); i < count; ++i) moving.push_back(static_cast<ObjectIndex>(i));
    outdated_.resize(count);
    for (const ObjectIndex i : moving) {
        if (!outdated_[i]) changed_objects_.push_back(i);
        outdated_[i] = true;
    }
    // What has come to rest is merged back, because one layer traces faster than two.
    const std::size_t resting = changed_objects_.size() - moving.size();
    if (merges_ && (is_most_of_scene(moving) || resting > std::min<std::size_t>(count / 16, 2000)))
        return rebuild(level);
    const ObjectList before = std::exchange(objects_, level.objects);
    for (const ObjectIndex i : moving) {
        if (i >= before.size() || before[i].kind.index() != objects_[i].kind.index() ||
            before[i].on_board() != objects_[i].on_board())
            list_by_kind(i, i < before.size());
        measure_glass(i);
    }
    if (!moving.empty()) changed_ = make_layer(changed_objects_);
}

void Scene::rebuild(const Level& level) {
    bounds_ = level.bounds();
    objects_ = level.objects;
    std::vector<ObjectIndex> everything(objects_.size());
    std::iota(everything.begin(), everything.end(), 0U);
    settled_ = make_layer(everything);
    changed_ = std::make_shared<const Layer>();
    changed_objects_.clear();
    outdated_.assign(objects_.size(), false);
    for (std::vector<ObjectIndex>* list : {&lights_, &houses_, &sensors_, &glass_}) list->clear();
    glass_pieces_.clear();
    for (const ObjectIndex i : everything) {
        list_by_kind(i, false);
        measure_glass(i);
    }
}

// One wall of many points can outweigh all the other objects.
bool Scene::is_most_of_scene(const std::vector<ObjectIndex>& members) const {
    constexpr std::size_t quickly_indexed = 256;
    if (members.size() <= outdated_.size() / 2) return false;
    std::size_t kept = 0;
    for (const Surface& surface : settled_->surfaces) kept += outdated_[surface.object] ? 0U : 1U;
    return kept <= std::max(quickly_indexed, settled_->surfaces.size() / 2);
}

void Scene::measure_glass(ObjectIndex index) {
    const Object& object = objects_[index];
    const auto place = std::ranges::lower_bound(glass_pieces_, index, {}, &GlassPiece::object);
    const bool present = place != glass_pieces_.end() && place->object == index;
    if (object.facts().material != Material::glass || !object.on_board()) {
        if (present) glass_pieces_.erase(place);
        return;
    }
    stop_if_asked();
    const Outline outline = outline_of(object);
    const GlassPiece piece{index, std::abs(signed_area(outline.points)), bounds_of(outline),
                           outline.points.size()};
    if (present) {
        *place = piece;
    } else {
        glass_pieces_.insert(place, piece);
    }
}

std::shared_ptr<const Scene::Layer> Scene::make_layer(const std::vector<ObjectIndex>& members) const {
    Layer layer;
    layer.surfaces.reserve(members.size() + members.size() / 4);
    for (const ObjectIndex member : members) {
        stop_if_asked();
        add_surfaces(objects_[member], member, layer.surfaces);
    }
    sort_by_place(layer.surfaces, bounds_.size());
    std::vector<IndexedSegment> segments;
    segments.reserve(layer.surfaces.size());
    for (std::uint32_t i = 0; i < layer.surfaces.size(); ++i) {
        if (const Arc* arc = layer.surfaces[i].arc.get()) {
            stop_if_asked();
            add_chords(*arc, i, segments);
        } else {
            segments.push_back({layer.surfaces[i].segment, i});
        }
    }

    constexpr std::size_t few = 16;
    layer.index = SpatialIndex(segments, bounds_, layer.surfaces.size() <= few ? Indexing::none : indexing_);
    return std::make_shared<const Layer>(std::move(layer));
}

void Scene::list_by_kind(ObjectIndex index, bool listed) {
    const Object& object = objects_[index];
    const KindFacts& facts = object.facts();
    const auto list_in = [&](std::vector<ObjectIndex>& list, bool belongs) {
        if (!belongs && !listed) return;
        const auto place = std::ranges::lower_bound(list, index);
        const bool present = place != list.end() && *place == index;
        if (belongs && !present) list.insert(place, index);
        if (!belongs && present) list.erase(place);
    };
    list_in(lights_, object.is<Light>() && object.on_board());
    list_in(glass_, facts.material == Material::glass && object.on_board());
    list_in(houses_, facts.goal == GoalRole::fill);
    list_in(sensors_, facts.goal != GoalRole::none && facts.goal != GoalRole::fill);
}

}  // namespace moonbeam
