#include "core/areas/clipping.hpp"
#include "core/io/exchange/ray_optics/shapes.hpp"
#include "core/level/level.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr double glass_steps_per_unit = 1e9;
// Areas that differ by less than this share are the same: a circle is only approximated here.
constexpr double area_tolerance = 1e-4;
// A cut's work is the product of the two outlines' points, which bounds their crossings.
constexpr double most_work_in_one_cut = 4e6;
constexpr double most_clipping_work = 3e8;

struct GlassRegion {
    StepRing ring;
    Bounds bounds;
    double area = 0;
};

GlassRegion region_of(StepRing ring) {
    const std::vector<Vec2> points = to_units(ring, glass_steps_per_unit);
    return {std::move(ring), bounds_of(points), std::abs(signed_area(points))};
}

GlassRegion region_of(const Object& object) {
    Outline outline = outline_of(object);
    if (outline.arc) {
        outline.points.clear();
        for (int i = 0; i < curve_pieces; ++i)
            outline.points.push_back(outline.arc->at(static_cast<double>(i) / curve_pieces));
    }
    return region_of(to_steps(outline.points, glass_steps_per_unit));
}

bool is_all_of(const GlassRegion& part, const GlassRegion& whole) {
    return part.area >= whole.area * (1 - area_tolerance);
}

class GlassOverlaps {
public:
    explicit GlassOverlaps(std::vector<Object> glass) : pieces_(std::move(glass)), given_(pieces_.size()) {}

    std::optional<std::vector<Object>> multiply() {
        for (std::size_t i = 0; i < given_; ++i) regions_.push_back(region_of(pieces_[i]));
        for (std::size_t i = 0; i < given_ && !gave_up(); ++i) add_crossings(i);
        std::vector<Glass> products;
        for (std::size_t i = 0; i < regions_.size() && !gave_up(); ++i) products.push_back(product_in(i));
        if (gave_up()) return std::nullopt;
        for (std::size_t i = 0; i < products.size(); ++i) {
            if (i >= given_)
                pieces_.push_back(path_shape(to_units(regions_[i].ring, glass_steps_per_unit), true));
            pieces_[i].kind = products[i];
        }
        return pieces_;
    }

private:
    bool gave_up() const { return regions_.size() > max_multiplied_glass || work_ > most_clipping_work; }

    std::vector<GlassRegion> common_parts(const GlassRegion& a, const GlassRegion& b) {
        if (!a.bounds.overlaps(b.bounds)) return {};
        // Even the cut of two triangles takes some time.
        constexpr double least_work = 1000;
        const double work = static_cast<double>(a.ring.size()) * static_cast<double>(b.ring.size());
        work_ += least_work + work;
        if (work > most_work_in_one_cut) work_ += most_clipping_work;
        if (gave_up()) return {};
        std::vector<GlassRegion> parts;
        for (StepRing& ring : intersection_of({a.ring}, {b.ring}, FillRule::even_odd))
            parts.push_back(region_of(std::move(ring)));
        return parts;
    }

    bool lies_in(const GlassRegion& inner, const GlassRegion& outer) {
        if (!is_all_of(outer, inner)) return false;
        return std::ranges::any_of(common_parts(inner, outer),
                                   [&](const GlassRegion& part) { return is_all_of(part, inner); });
    }

    bool is_known(const GlassRegion& part) {
        return std::ranges::any_of(regions_, [&](const GlassRegion& known) {
            return is_all_of(part, known) && lies_in(part, known);
        });
    }

    // Cuts a given piece with the given ones before it, and with all that have come from those.
    void add_crossings(std::size_t piece) {
        const std::size_t count = regions_.size();
        for (std::size_t other = 0; other < count && !gave_up(); ++other) {
            stop_if_asked();
            if (other >= piece && other < given_) continue;
            const double sliver = area_tolerance * std::min(regions_[piece].area, regions_[other].area);
            for (GlassRegion& part : common_parts(regions_[piece], regions_[other])) {
                const bool is_one_of_them =
                    is_all_of(part, regions_[piece]) || is_all_of(part, regions_[other]);
                if (gave_up()) return;
                if (part.area > sliver && !is_one_of_them && !is_known(part))
                    regions_.push_back(std::move(part));
            }
        }
    }

    Glass product_in(std::size_t region) {
        double red = 1;
        double green = 1;
        double blue = 1;
        for (std::size_t i = 0; i < given_; ++i) {
            if (i != region && !lies_in(regions_[region], regions_[i])) continue;
            const auto& glass = std::get<Glass>(pieces_[i].kind);
            red *= glass.index - glass.dispersion;
            green *= glass.index;
            blue *= glass.index + glass.dispersion;
        }
        return {tidy(green), tidy((blue - red) / 2)};
    }

    std::vector<Object> pieces_;
    std::size_t given_;
    std::vector<GlassRegion> regions_;
    double work_ = 0;
};

}  // namespace

std::optional<std::vector<Object>> with_indices_multiplied(std::vector<Object> glass) {
    return GlassOverlaps(std::move(glass)).multiply();
}

}  // namespace moonbeam
