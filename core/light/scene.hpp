#pragma once

#include <functional>

#include "core/collision/index/spatial_index.hpp"
#include "core/level/level.hpp"
#include "core/light/heaps.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

/// What a beam needs to know of a piece of glass, which would be slow to work out at each hit.
struct GlassPiece {
    ObjectIndex object = 0;
    double area = 0;
    Bounds bounds;
    std::size_t points = 0;  ///< Of its outline.
};

/// From how far along a ray the nearest surface may touch it, and from how far any other may.
struct Sighting {
    const Surface* nearest = nullptr;
    double first = infinity;
    double second = infinity;
};

/// The surfaces of a level, indexed for tracing. Objects that changed since the last full build go into a
/// small second layer, so that following a drag costs little more than the objects being dragged.
class Scene {
public:
    explicit Scene(const Level& level, Indexing indexing = Indexing::grid);

    /// Afterwards the scene gives the same light as `Scene(level)`.
    void update(const Level& level);

    const ObjectList& objects() const { return objects_; }
    const Bounds& bounds() const { return bounds_; }
    Indexing indexing() const { return indexing_; }

    /// The lights on the board, in file order.
    const std::vector<ObjectIndex>& lights() const { return lights_; }
    /// The houses, in file order.
    const std::vector<ObjectIndex>& houses() const { return houses_; }

    /// The sleepers, checkpoints and switches, in file order.
    const std::vector<ObjectIndex>& sensors() const { return sensors_; }
    /// The glass on the board, in file order.
    const std::vector<GlassPiece>& glass_pieces() const { return glass_pieces_; }

    /// Where legs are slow to cast.
    const std::vector<Heap>& heaps() const { return heaps_; }

    /// Calls `visit(surface)` for what may lie on `ray` within `reach`, which the visitor may lower.
    template <class Visit>
    void walk(const Ray& ray, const double& reach, const Visit& visit) const {
        SpatialIndex::Walker walker;
        for (const Layer* layer : layers()) {
            if (layer->index.has_one_cell() && layer->surfaces.size() <= slow_cell) {
                visit_items(*layer, layer->index.all_items(), visit);
                continue;
            }
            for (bool more = walker.start(layer->index, ray, reach); more; more = walker.advance(reach)) {
                if (walker.items().size() > slow_cell) stop_if_asked();
                visit_items(*layer, walker.items(), visit);
            }
        }
    }

    /// What `ray` may touch first, other than `left_out`. It may be a surface that is no longer current.
    template <class Lanes>
    [[gnu::always_inline]] Sighting sight(const Ray& ray, const Surface* left_out) const {
        Sifted found = settled_->index.sift<Lanes>(ray, settled_->item_of(left_out));
        const Surface* surfaces = settled_->surfaces.data();
        if (!changed_.surfaces.empty()) {
            const Sifted changed = changed_.index.sift<Lanes>(ray, changed_.item_of(left_out));
            const bool is_nearer = changed.first < found.first;
            surfaces = is_nearer ? changed_.surfaces.data() : surfaces;
            found.item = is_nearer ? changed.item : found.item;
            found.second = std::min({std::max(changed.first, found.first), changed.second, found.second});
            found.first = std::min(changed.first, found.first);
        }
        return {std::isinf(found.first) ? nullptr : surfaces + found.item, found.first, found.second};
    }
    bool is_current(const Surface& surface) const {
        return changed_objects_.empty() || !outdated_[surface.object] || changed_.item_of(&surface) != ~0U;
    }

    /// Calls `visit(surface)` once for each surface that touches `point`.
    template <class Visit>
    void visit_touching(Vec2 point, const Visit& visit) const {
        for (const Layer* layer : layers()) {
            const SpatialIndex::Items items = layer->index.items_at(point);
            if (items.size() > slow_cell) stop_if_asked();
            visit_items(*layer, items, [&](const Surface& surface) {
                if (surface.is_near_course(point) && surface.touches(point)) visit(surface);
            });
        }
    }

    /// Calls `visit(surface)`, perhaps more than once, for each surface that may pass through `area`.
    template <class Visit>
    void visit_near(const Bounds& area, const Visit& visit) const {
        for (const Layer* layer : layers()) {
            layer->index.visit_cells(
                area, [&](const Bounds&, SpatialIndex::Items items) { visit_items(*layer, items, visit); });
        }
    }

    /// Calls `visit(surface)` once for each surface.
    template <class Visit>
    void visit_all(const Visit& visit) const {
        for (const Surface& surface : settled_->surfaces) {
            if (!outdated_[surface.object]) visit(surface);
        }
        for (const Surface& surface : changed_.surfaces) visit(surface);
    }

    /// Calls `visit(cell bounds, items)` for the index cells in `area`.
    template <class Visit>
    void visit_cells(const Bounds& area, const Visit& visit) const {
        for (const Layer* layer : layers()) layer->index.visit_cells(area, visit);
    }

private:
    friend class Stage;

    /// A cell with more surfaces than this takes long enough to be worth a chance to stop.
    static constexpr std::size_t slow_cell = 256;

    struct Layer {
        std::vector<Surface> surfaces;
        SpatialIndex index;
        std::size_t weight = 0;

        /// A number that is no item if the surface is not in this layer.
        std::uint32_t item_of(const Surface* surface) const {
            const bool here = std::greater_equal()(surface, surfaces.data()) &&
                              std::less()(surface, surfaces.data() + surfaces.size());
            return here ? static_cast<std::uint32_t>(surface - surfaces.data()) : ~0U;
        }
    };

    template <class Visit>
    void visit_items(const Layer& layer, SpatialIndex::Items items, const Visit& visit) const {
        const bool all_current = &layer == &changed_ || changed_objects_.empty();
        for (const std::uint32_t item : items) {
            const Surface& surface = layer.surfaces[item];
            if (all_current || !outdated_[surface.object]) visit(surface);
        }
    }

    std::array<const Layer*, 2> layers() const { return {&changed_, settled_.get()}; }
    void rebuild(const Level& level);
    void index_surfaces(Layer& layer);
    void find_heaps();
    /// Whether its kind is one of those that the scene keeps lists of.
    static bool is_listed(const Object& object) {
        return object.facts().goal != GoalRole::none || object.is<Light>() ||
               object.facts().material == Material::glass;
    }
    void list_by_kind(ObjectIndex index, bool listed);
    void measure_glass(ObjectIndex index);
    bool is_most_of_scene(const std::vector<ObjectIndex>& members) const;

    Indexing indexing_;
    Bounds bounds_;
    ObjectList objects_;
    std::vector<ObjectIndex> lights_;
    std::vector<ObjectIndex> houses_;
    std::vector<ObjectIndex> sensors_;
    std::vector<GlassPiece> glass_pieces_;
    std::shared_ptr<Layer> settled_;  ///< Copies of the scene share it, so it is changed only when none does.
    Layer changed_;
    std::vector<ObjectIndex> changed_objects_;
    std::vector<bool> outdated_;  ///< By object: its surfaces in `settled_` no longer count.
    HeapSurvey settled_heaps_;
    std::vector<Heap> heaps_;

    // Room to work in.
    Outline outline_;
    std::vector<IndexedSegment> segments_;
};

}  // namespace moonbeam
