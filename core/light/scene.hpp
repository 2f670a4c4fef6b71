#pragma once

#include "core/collision/index_walker.hpp"
#include "core/level/level.hpp"
#include "core/light/surface.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

/// What a beam needs to know of a piece of glass, which would be slow to work out at each hit.
struct GlassPiece {
    ObjectIndex object = 0;
    double area = 0;
    Bounds bounds;
    std::size_t points = 0;  ///< Of its outline.
};

/// The surfaces of a level, indexed for tracing. Objects that changed since the last full build go into a
/// small second layer, so that following a drag costs little more than the objects being dragged.
class Scene {
public:
    explicit Scene(const Level& level, Indexing indexing = Indexing::grid);

    /// Afterwards the scene gives the same light as `Scene(level)`.
    void update(const Level& level);
    /// Keeps whatever changes from now on in the second layer for good, for a caller that changes the same
    /// few objects again and again.
    void stop_merging() { merges_ = false; }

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
    const std::vector<ObjectIndex>& glass() const { return glass_; }
    /// The same with their measures.
    const std::vector<GlassPiece>& glass_pieces() const { return glass_pieces_; }

    /// Calls `visit(surface)` for what may lie on `ray` within `reach`, which the visitor may lower.
    /// Each cell and each surface takes one from `tests_left`; without enough, the walk stops and returns
    /// false.
    template <class Visit>
    bool walk(const Ray& ray, const double& reach, std::size_t& tests_left, const Visit& visit) const {
        SpatialIndex::Walker walker;
        for (const Layer* layer : {changed_.get(), settled_.get()}) {
            for (bool more = walker.start(layer->index, ray, reach); more; more = walker.advance(reach)) {
                if (walker.items().size() >= tests_left) return false;
                tests_left -= walker.items().size() + 1;
                visit_items(*layer, walker.items(), visit);
            }
        }
        return true;
    }

    /// The same through a sieve, which leaves out most of what the ray cannot touch. Gives how many tests
    /// that took.
    template <class Sieve, class Visit>
    std::size_t sift(const Ray& ray, const Surface* left_out, const double& reach, const Visit& visit) const {
        const bool all_settled = changed_objects_.empty();
        std::size_t tests = 0;
        for (const Layer* layer = all_settled ? settled_.get() : changed_.get();; layer = settled_.get()) {
            const bool holds_it = left_out != nullptr &&
                                  (all_settled || outdated_[left_out->object] == (layer != settled_.get()));
            tests += sift_index<Sieve>(
                layer->index, ray,
                holds_it ? static_cast<std::uint32_t>(left_out - layer->surfaces.data()) : ~0U, reach,
                [&](std::uint32_t item) {
                    const Surface& surface = layer->surfaces[item];
                    if (all_settled || layer == changed_.get() || !outdated_[surface.object]) visit(surface);
                });
            if (layer == settled_.get()) return tests;
        }
    }

    /// Calls `visit(surface)` once for each surface that touches `point`.
    template <class Visit>
    void visit_touching(Vec2 point, const Visit& visit) const {
        for (const Layer* layer : {changed_.get(), settled_.get()}) {
            const SpatialIndex::Items items = layer->index.items_at(point);
            if (items.size() > slow_cell) stop_if_asked();
            visit_items(*layer, items, [&](const Surface& surface) {
                if (surface.touches(point)) visit(surface);
            });
        }
    }

    /// Calls `visit(surface)`, perhaps more than once, for each surface that may pass through `area`.
    template <class Visit>
    void visit_near(const Bounds& area, const Visit& visit) const {
        for (const Layer* layer : {changed_.get(), settled_.get()}) {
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
        for (const Surface& surface : changed_->surfaces) visit(surface);
    }

    /// Calls `visit(cell bounds, items)` for the index cells in `area`.
    template <class Visit>
    void visit_cells(const Bounds& area, const Visit& visit) const {
        for (const Layer* layer : {settled_.get(), changed_.get()}) layer->index.visit_cells(area, visit);
    }

private:
    /// A cell with more surfaces than this takes long enough to be worth a chance to stop.
    static constexpr std::size_t slow_cell = 256;

    struct Layer {
        std::vector<Surface> surfaces;
        SpatialIndex index;
    };

    template <class Visit>
    void visit_items(const Layer& layer, SpatialIndex::Items items, const Visit& visit) const {
        for (const std::uint32_t item : items) {
            const Surface& surface = layer.surfaces[item];
            if (&layer == changed_.get() || !outdated_[surface.object]) visit(surface);
        }
    }

    void rebuild(const Level& level);
    std::shared_ptr<const Layer> make_layer(const std::vector<ObjectIndex>& members) const;
    void list_by_kind(ObjectIndex index, bool listed);
    void measure_glass(ObjectIndex index);
    bool is_most_of_scene(const std::vector<ObjectIndex>& members) const;

    Indexing indexing_;
    bool merges_ = true;
    Bounds bounds_;
    ObjectList objects_;
    std::vector<ObjectIndex> lights_;
    std::vector<ObjectIndex> houses_;
    std::vector<ObjectIndex> sensors_;
    std::vector<ObjectIndex> glass_;
    std::vector<GlassPiece> glass_pieces_;
    std::shared_ptr<const Layer> settled_;
    std::shared_ptr<const Layer> changed_;
    std::vector<ObjectIndex> changed_objects_;
    std::vector<bool> outdated_;  ///< By object: its surfaces in `settled_` no longer count.
};

}  // namespace moonbeam
