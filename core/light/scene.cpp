#include "core/light/scene.hpp"

#include <numeric>
#include <utility>

namespace moonbeam {

namespace {

// Puts neighbours near each other in memory, where a beam finds the next one sooner.
void sort_by_place(std::vector<Surface>& surfaces, Vec2 level_size) {
    constexpr std::size_t fit_in_cache = 2000;
    constexpr double per_tile = 64;
    // Only mirrors make a beam long enough to repay the sorting.
    const auto reflects = [](const Surface& surface) { return surface.front == Material::mirror; };
    if (surfaces.size() <= fit_in_cache || std::ranges::none_of(surfaces, reflects)) return;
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
    std::vector<std::uint32_t> order(surfaces.size());
    for (std::uint32_t i = 0; i < surfaces.size(); ++i) order[next[tile_of(surfaces[i])]++] = i;
    std::vector<Surface> sorted;
    sorted.reserve(surfaces.size());
    for (const std::uint32_t i : order) sorted.push_back(surfaces[i]);
    surfaces = std::move(sorted);
}

HeapSurvey survey_of(const Scene& scene) {
    std::vector<const Surface*> surfaces;
    scene.visit_all([&](const Surface& surface) { surfaces.push_back(&surface); });
    return survey_heaps(surfaces);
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
    if (is_most_of_scene(moving) || resting > std::min<std::size_t>(count / 16, 2000)) return rebuild(level);
    const ObjectList before = std::exchange(objects_, level.objects);
    for (const ObjectIndex i : moving) {
        if (i >= before.size() || before[i].kind.index() != objects_[i].kind.index() ||
            before[i].on_board() != objects_[i].on_board() || before[i].scenery != objects_[i].scenery)
            list_by_kind(i, i < before.size());
        measure_glass(i);
    }
    if (moving.empty()) return;
    changed_.surfaces.clear();
    for (const ObjectIndex i : changed_objects_) {
        stop_if_asked();
        add_surfaces(objects_[i], i, changed_.surfaces, outline_);
    }
    index_surfaces(changed_);
    find_heaps();
}

void Scene::rebuild(const Level& level) {
    bounds_ = level.bounds();
    objects_ = level.objects;
    for (std::vector<ObjectIndex>* list : {&lights_, &houses_, &sensors_}) list->clear();
    glass_pieces_.clear();
    // Taking a reference orders the writes after the reads of another thread that has just dropped its own.
    const std::shared_ptr<Layer> own = settled_.use_count() == 1 ? settled_ : std::make_shared<Layer>();
    Layer& layer = *own;
    layer.surfaces.clear();
    layer.surfaces.reserve(objects_.size() + objects_.size() / 4);
    for (ObjectIndex i = 0; i < objects_.size(); ++i) {
        stop_if_asked();
        const Object& object = objects_[i];
        add_surfaces(object, i, layer.surfaces, outline_);
        if (is_listed(object)) {
            list_by_kind(i, false);
            measure_glass(i);
        }
    }
    index_surfaces(layer);
    settled_ = own;
    changed_ = {};
    segments_.clear();
    changed_objects_.clear();
    outdated_.assign(objects_.size(), false);
    settled_heaps_ = survey_of(*this);
    heaps_ = settled_heaps_.heaps;
}

void Scene::find_heaps() {
    heaps_.clear();
    if (settled_heaps_.heaviest + changed_.weight >= lightest_heap) heaps_ = survey_of(*this).heaps;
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
    trace_outline(object, outline_);
    const GlassPiece piece{index, area_of(outline_), bounds_of(outline_), outline_.corner_count()};
    if (present) {
        *place = piece;
    } else {
        glass_pieces_.insert(place, piece);
    }
}

void Scene::index_surfaces(Layer& layer) {
    sort_by_place(layer.surfaces, bounds_.size());
    segments_.clear();
    segments_.reserve(layer.surfaces.size());
    layer.weight = 0;
    for (std::uint32_t i = 0; i < layer.surfaces.size(); ++i) {
        const Surface& surface = layer.surfaces[i];
        layer.weight += weight_of(surface);
        const std::size_t first_part = segments_.size();
        if (surface.arc) {
            stop_if_asked();
            if (layer.surfaces.size() <= SpatialIndex::most_in_one_cell && surface.arc->whole()) {
                segments_.push_back({{surface.arc->centre, surface.arc->centre}, i, surface.arc->radius});
            } else {
                add_chords(*surface.arc, i, segments_);
            }
        } else {
            segments_.push_back({surface.segment, i});
        }
        for (IndexedSegment& part : std::span(segments_).subspan(first_part))
            part.stops_rays = surface.front != Material::sensor;
    }
    layer.index.index_for_rays(segments_, bounds_, indexing_);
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
    list_in(houses_, facts.goal == GoalRole::fill);
    list_in(sensors_, facts.goal != GoalRole::none && facts.goal != GoalRole::fill);
}

}  // namespace moonbeam
