#include "core/solve/prove/roaming/spread.hpp"

#include <numeric>

#include "core/geometry/angle.hpp"
#include "core/light/rules.hpp"
#include "core/light/tracer.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_branches = 600;
constexpr std::size_t most_spreading_steps = 30'000;

Interval common_part(Interval a, Interval b) {
    return {std::max(a.from, b.from), std::min(a.to, b.to)};
}

// Calls `visit(passes, color, headings)` for all that the target may make of light with these headings.
template <class Visit>
void visit_outcomes(const Level& level, const LightTarget& target, Color color, Interval in,
                    const Visit& visit) {
    constexpr double slack = 1e-8;
    for (const auto& [material, turn] : {std::pair{target.front, 0.0}, {target.back, 180.0}}) {
        const Effect effect = effect_of(level.objects, target.object, material, color);
        if (effect.event == Event::absorb) continue;
        // A beam heading α meets the front of an edge at β if the slant α − β is between 0° and 180°.
        const double first = turn + 360 * std::ceil((in.from - target.angles.to - turn - 180 - slack) / 360);
        for (int turns = 0; target.angles.from + first + 360 * turns <= in.to + slack; ++turns) {
            const Interval all{target.angles.from + first + 360 * turns - slack,
                               target.angles.to + first + 360 * turns + slack};
            const Interval slants = common_part({in.from - all.to, in.to - all.from}, {-slack, 180 + slack});
            const Interval met =
                common_part(in, {all.from + slants.from - slack, all.to + slants.to + slack});
            const Interval angles = common_part(all, {in.from - slants.to, in.to - slants.from});
            if (effect.passed != Color::none) visit(true, effect.passed, met);
            if (effect.reflected == Color::none) continue;
            // It leaves heading 2β − α, and each way of writing that gives a bound.
            visit(
                false, effect.reflected,
                Interval{
                    std::max({2 * angles.from - met.to, angles.from - slants.to, met.from - 2 * slants.to}) -
                        slack,
                    std::min({2 * angles.to - met.from, angles.to - slants.from, met.to - 2 * slants.from}) +
                        slack});
        }
    }
}

bool may_be_parallel(Interval first, Interval second) {
    constexpr double most_slant_in_line = 0.01;
    const double most = first.to - second.from + most_slant_in_line;
    return std::floor(most / 180) * 180 >= first.from - second.to - most_slant_in_line;
}

}  // namespace

LightSpread::LightSpread(const Level& level, const RoamingSetting& setting)
    : level_(level),
      setting_(setting),
      edges_(setting.chords),
      in_cell_(setting.floor.cells().size()),
      is_on_path_(setting.floor.cells().size()) {
    for (const LightTarget& target : setting.targets) {
        if (!target.is_in_floor_plan) {
            add_target(target);
        } else {
            targets_.push_back(target);
            for (const FloorPlan::Patch& patch : target.patches)
                targets_.back().hull = joined(targets_.back().hull, patch.region);
        }
    }
}

void LightSpread::clear() {
    for (; targets_.size() > setting_.targets.size(); targets_.pop_back()) {
        for (const FloorPlan::Patch& patch : targets_.back().patches) in_cell_[patch.cell].pop_back();
    }
    edges_.resize(setting_.chords.size());
    steps_ = 0;
    is_lost_ = false;
    too_vague_.reset();
}

std::size_t LightSpread::add_target(LightTarget target) {
    std::vector<FloorPlan::Patch> patches = std::exchange(target.patches, {});
    targets_.push_back(std::move(target));
    set_patches(targets_.size() - 1, std::move(patches));
    return targets_.size() - 1;
}

void LightSpread::set_patches(std::size_t target, std::vector<FloorPlan::Patch> patches) {
    for (std::size_t i = 0; i < patches.size(); ++i) in_cell_[patches[i].cell].emplace_back(target, i);
    steps_ += patches.size();
    for (const FloorPlan::Patch& patch : patches)
        targets_[target].hull = joined(targets_[target].hull, patch.region);
    targets_[target].patches = std::move(patches);
}

bool LightSpread::has_roamer_in(std::span<const Region> regions) const {
    return std::ranges::any_of(targets_.rbegin(), targets_.rend(), [&](const LightTarget& target) {
        return is_roamer(level_.objects[target.object]) &&
               std::ranges::any_of(target.patches, [&](const FloorPlan::Patch& patch) {
                   return may_overlap(patch.region, regions[patch.cell]);
               });
    });
}

void LightSpread::begin(const WayWatch& watch) {
    watch_ = &watch;
    branches_.clear();
    first_ = 0;
}

void LightSpread::add_light(const Object& light, const LooseObject& loose) {
    const WayWatch::State state = watch_->after(watch_->before_the_light(), loose.index);
    const auto& kind = std::get<Light>(light.kind);
    std::vector<FloorPlan::Patch> patches;
    for (std::int64_t beam = 0;
         beam < kind.beams && state != WayWatch::hopeless && branches_.size() <= most_branches; ++beam) {
        const Ray ray = ray_of(light, beam);
        const LoosePoint origin = loose.pose.loosened(ray.origin);
        patches.clear();
        setting_.floor.cut_up(region_round(LooseEdge{loose, origin, origin}), patches);
        Branch& branch =
            branches_.emplace_back(Branch{std::nullopt, loose.index, std::nullopt, state, kind.color});
        const double heading = heading_of(ray.direction);
        for (const FloorPlan::Patch& patch : patches) {
            visit_sectors({heading - loose.pose.swing, heading + loose.pose.swing},
                          [&](std::size_t /*sector*/, Interval part) {
                              branch.sheaves.emplace_back(patch.cell, patch.region, part);
                          });
        }
        if (branch.sheaves.empty()) branches_.pop_back();
    }
}

std::vector<FloorPlan::Patch> LightSpread::first_meeting(std::size_t target, const FloorPlan::Patch* anchor) {
    sought_ = target;
    anchor_ = anchor;
    house_.reset();
    meetings_.clear();
    after_meeting_.clear();
    follow();
    first_ = branches_.size();
    std::ranges::move(after_meeting_, std::back_inserter(branches_));
    return meetings_;
}

std::optional<Vec2> LightSpread::arrival_at(ObjectIndex house, std::span<const Region> lead_there) {
    lead_there_ = lead_there;
    sought_.reset();
    house_ = house;
    follow();
    return arrival_;
}

void LightSpread::follow() {
    arrival_.reset();
    summaries_.clear();
    for (present_ = first_; present_ < branches_.size(); ++present_) {
        stop_if_asked();
        departures_.clear();
        for (const Sheaf& sheaf : branches_[present_].sheaves) {
            landings_.clear();
            views_.clear();
            aim(sheaf);
            for (Landing& landing : landings_) {
                shade(sheaf, landing);
                if (!landing.region.empty()) go_on_from(sheaf, landing);
                if (arrival_) return;
            }
            if (too_vague_) break;
        }
        for (auto next = departures_.begin(); next != departures_.end() && !too_vague_; ++next) {
            if (std::ranges::find(departures_, next->onward, &Departure::onward) == next)
                branch_off(next->onward);
        }
        is_lost_ = too_vague_ || branches_.size() > most_branches || steps_ > most_spreading_steps;
        if (is_lost_) return;
    }
}

void LightSpread::aim(const Sheaf& sheaf) {
    const Branch& branch = branches_[present_];
    if (sought_ && anchor_ == nullptr && !branch.all_light_to)
        return walk(sheaf, sheaf.cell, sheaf.cone.lines, infinity);
    Bundle lines;
    double depth = -infinity;
    const auto aim_at = [&](const Region& region) {
        const Region ahead = region.empty() ? region : sheaf.footprint(sheaf.cone.lines, region);
        if (ahead.empty()) return;
        lines = joined(lines, sheaf.meeting(sheaf.cone.lines, ahead));
        depth = std::max(depth, sheaf.depths_of(ahead).to);
    };
    if (branch.all_light_to) {
        aim_at(targets_[*branch.all_light_to].hull);
    } else {
        if (sought_) aim_at(anchor_->region);
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            const LightTarget& target = targets_[i];
            const bool matters =
                target.front == Material::receiver
                    ? target.object == house_ && (lead_there_.empty() || !lead_there_[sheaf.cell].empty())
                    : !is_summed_up(i);
            if (matters && i != branch.target) aim_at(target.hull);
        }
    }
    ++steps_;
    if (!lines.empty()) walk(sheaf, sheaf.cell, lines, depth);
}

// A straight beam is in each cell only once. The slack could lead its lines round a corner again and again.
void LightSpread::walk(const Sheaf& sheaf, std::size_t cell, const Bundle& lines, double depth) {
    if (is_on_path_[cell] || ++steps_ > most_spreading_steps) return;
    const FloorPlan::Cell& room = setting_.floor.cells()[cell];
    if (sought_ && (anchor_ == nullptr || anchor_->cell == cell))
        land(sheaf, {*sought_, cell, cell, lines, anchor_ != nullptr ? anchor_->region : room.region});
    for (const auto& [target, patch] : in_cell_[cell])
        land(sheaf, {target, cell, cell, lines, targets_[target].patches[patch].region});
    is_on_path_[cell] = true;
    for (const FloorPlan::Face& face : room.faces) {
        if (face.stops_light && face.contacts.empty()) continue;
        if (std::min(sheaf.cone.framed(face.edge.a).x, sheaf.cone.framed(face.edge.b).x) > depth + cone_slack)
            continue;
        const Bundle leaving = sheaf.crossing(lines, face.edge);
        if (leaving.empty()) continue;
        if (!face.stops_light) walk(sheaf, *face.beyond, leaving, depth);
        for (const FloorPlan::Contact& contact : face.contacts)
            land(sheaf,
                 {contact.surface, cell, face.beyond, leaving, region_round(contact.stretch, cone_slack)});
    }
    is_on_path_[cell] = false;
}

void LightSpread::land(const Sheaf& sheaf, const Landing& landing) {
    const Branch& branch = branches_[present_];
    if (landing.target == branch.target || landing.target != branch.all_light_to.value_or(landing.target))
        return;
    Region region = sheaf.footprint(landing.lines, landing.region);
    if (region.empty()) return;
    const Bundle lines = sheaf.meeting(landing.lines, region);
    if (!lines.empty()) region = sheaf.footprint(lines, region);
    if (lines.empty() || region.empty()) return;
    steps_ += 2;
    for (Landing& known : landings_) {
        if (known.target != landing.target || known.cell != landing.cell || known.behind != landing.behind)
            continue;
        known.lines = joined(known.lines, lines);
        known.region = joined(known.region, region);
        return;
    }
    landings_.push_back({landing.target, landing.cell, landing.behind, lines, region});
}

void LightSpread::shade(const Sheaf& sheaf, Landing& landing) {
    if (edges_.empty()) return;
    if (views_.empty()) {
        const Bounds box = bounds_of(sheaf.cone.lines.corners());
        for (const LooseEdge& edge : edges_) {
            const EdgeView view(sheaf.cone, {box.min.x, box.max.x}, edge);
            if (view.may_be_in(sheaf.cone)) views_.push_back(view);
        }
        steps_ += edges_.size() / 2;
    }
    parts_.assign(1, landing.lines);
    const Interval depths{sheaf.cone.start.to, sheaf.depths_of(landing.region).from};
    for (const EdgeView& view : views_) view.cast_shadow(depths, parts_);
    landing.lines = {};
    for (const Bundle& part : parts_) landing.lines = joined(landing.lines, part);
    landing.region = parts_.empty() ? Region{} : sheaf.footprint(landing.lines, landing.region);
}

void LightSpread::go_on_from(const Sheaf& sheaf, const Landing& landing) {
    Branch& branch = branches_[present_];
    const LightTarget& target = targets_[landing.target];
    if (std::ranges::count(branch.touched, target.object) == 0) branch.touched.push_back(target.object);
    const Object& object = level_.objects[target.object];
    if (target.object == house_ && watch_->may_end(branch.state) &&
        (branch.color & wanted_color(object.kind).value_or(branch.color)) == branch.color)
        arrival_ = middle_of(landing.region);
    if (!object.facts().steers_light() || watch_->after(branch.state, target.object) == WayWatch::hopeless)
        return;
    visit_outcomes(level_, target, branch.color, sheaf.headings_of(landing.lines),
                   [&](bool passes, Color color, Interval headings) {
                       if (landing.target == sought_) add_to_patches(meetings_, landing.cell, landing.region);
                       if (landing.target == sought_ && anchor_ == nullptr) return;
                       if (landing.target != sought_) note_if_too_vague(landing.target);
                       const Onward onward{landing.target, passes, color};
                       if (!passes) return depart(onward, landing.cell, landing.region, headings);
                       if (landing.behind) depart(onward, *landing.behind, landing.region, headings);
                       if (landing.behind != landing.cell) return;
                       // A piece that lies on a fixed splitter or filter can let light through in its place.
                       for (const FloorPlan::Face& face : setting_.floor.cells()[landing.cell].faces) {
                           for (const FloorPlan::Contact& contact : face.contacts) {
                               const LightTarget& under = targets_[contact.surface];
                               if (!face.beyond || under.front <= Material::receiver ||
                                   !may_be_parallel(target.angles, under.angles))
                                   continue;
                               const Region on_it = near_to(landing.region, contact.stretch);
                               if (!on_it.empty()) depart(onward, *face.beyond, on_it, headings);
                           }
                       }
                   });
}

// Between mirrors that may face nearly any way, all light goes everywhere, and it is slow to follow.
void LightSpread::note_if_too_vague(std::size_t target) {
    constexpr double vaguest_angle = 30;
    const Branch* at = &branches_[present_];
    while (at->parent && at->target != target) at = &branches_[*at->parent];
    if (at->target != target) return;
    for (const std::size_t end : {branches_[present_].target.value(), target}) {
        if (!too_vague_ && targets_[end].angles.to - targets_[end].angles.from > vaguest_angle)
            too_vague_ = targets_[end].object;
    }
}

void LightSpread::depart(const Onward& onward, std::size_t cell, const Region& region, Interval headings) {
    visit_sectors(headings, [&](std::size_t sector, Interval part) {
        ++steps_;
        for (Departure& known : departures_) {
            if (known.onward != onward || known.cell != cell || known.sector != sector) continue;
            known.region = joined(known.region, region);
            known.headings = {std::min(known.headings.from, part.from), std::max(known.headings.to, part.to)};
            return;
        }
        departures_.push_back({onward, cell, sector, region, part});
    });
}

void LightSpread::branch_off(const Onward& onward) {
    std::array<double, 8> widths{};
    Bounds lit;
    for (const Departure& departure : departures_) {
        if (departure.onward != onward) continue;
        lit.add(bounds_of(departure.region.corners()));
        widths[departure.sector] =
            std::max(widths[departure.sector], departure.headings.to - departure.headings.from);
    }
    const bool is_meeting = onward.target == sought_;
    if (!is_meeting && sum_up_echo(onward.target, std::accumulate(widths.begin(), widths.end(), 0.0), lit))
        return;
    const ObjectIndex object = targets_[onward.target].object;
    Branch branch{present_, object, onward.target, watch_->after(branches_[present_].state, object),
                  onward.color};
    for (const Departure& departure : departures_) {
        if (departure.onward == onward)
            branch.sheaves.emplace_back(departure.cell, departure.region, departure.headings);
    }
    if (is_meeting) {
        after_meeting_.push_back(std::move(branch));
    } else {
        branches_.push_back(std::move(branch));
    }
}

bool LightSpread::is_summed_up(std::size_t target) const {
    const Branch& branch = branches_[present_];
    return std::ranges::any_of(summaries_, [&](std::size_t summary) {
        const Branch& other = branches_[summary];
        return other.all_light_to == target && other.target == branch.target && other.state == branch.state &&
               other.color == branch.color;
    });
}

// Light can go back and forth between two mirrors for ever, and its sheaves get wider each time.
bool LightSpread::sum_up_echo(std::size_t target, double width, const Bounds& lit) {
    constexpr double widest_return = 90;
    constexpr double widest_echo = 30;
    constexpr int most_echoes = 24;
    const Branch& branch = branches_[present_];
    if (!branch.target || branch.all_light_to) return false;
    if (is_summed_up(target)) return true;
    bool returns = false;
    int echoes = 0;
    for (const Branch* at = &branch; at->parent; at = &branches_[*at->parent]) {
        returns = returns || at->target == target;
        echoes += at->target == target && branches_[*at->parent].target == branch.target ? 1 : 0;
    }
    const bool is_too_wide = (returns && width > widest_return) || (echoes > 0 && width > widest_echo);
    // Once it covers most of the mirror, further rounds only repeat this one.
    constexpr double most_of = 0.6;
    constexpr int rounds = 6;
    const bool fills_it =
        echoes >= rounds &&
        length(lit.size()) > most_of * length(bounds_of(targets_[target].hull.corners()).size());
    if (!is_too_wide && !fills_it && echoes < most_echoes) return false;

    Branch all{present_, branch.object, branch.target, branch.state, branch.color, {}, target};
    const LightTarget& from = targets_[*branch.target];
    const bool is_one_sided_mirror = from.front == Material::mirror && from.back == Material::wall;
    const Interval headings = is_one_sided_mirror
                                  ? Interval{from.angles.from - 180 - 1e-6, from.angles.to + 1e-6}
                                  : Interval{0, 360};
    for (const FloorPlan::Patch& patch : from.patches)
        visit_sectors(headings, [&](std::size_t /*sector*/, Interval part) {
            all.sheaves.emplace_back(patch.cell, patch.region, part);
        });
    summaries_.push_back(branches_.size());
    branches_.push_back(std::move(all));
    return true;
}

}  // namespace moonbeam
