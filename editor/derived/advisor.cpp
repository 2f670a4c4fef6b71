#include "editor/derived/advisor.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {
namespace {

void add_walls_and_regions(Advice& advice, const Level& level, Meter meter) {
    for (const Shortcut& shortcut : advice.shortcuts)
        advice.walls.push_back(meter.cancelled() ? std::nullopt
                                                 : blocking_wall(level, *advice.intended, shortcut));
    Trial trial(*advice.puzzle);
    const std::vector<Leeway>& leeways = advice.intended->leeways;
    for (std::size_t i = 1; i < leeways.size(); ++i) {
        if (leeways[i].freedom.way == Freedom::Way::y)
            advice.regions.push_back(map_wins(trial, advice.intended->arrangement,
                                              {leeways[i - 1].freedom, leeways[i].freedom}, level.size / 3,
                                              meter));
    }
    if (meter.cancelled()) advice.regions.clear();
}

}  // namespace

void Advisor::search(const EditedLevel& edited, std::size_t work) {
    version_ = version_of(edited);
    work_ = work;
    chosen_shortcut = 0;
    map_.forget();
    mapped_.reset();
    if (work == 0) return advice_.forget();
    advice_.start([level = edited.document().committed(), work](Job<Advice>::Link& link) {
        Advice advice{
            analyse(level, effort_for(link, work), [&](const Analysis& early) { link.publish({early}); })};
        if (advice.intended) add_walls_and_regions(advice, level, Meter(effort_for(link, work)));
        link.publish(std::move(advice));
    });
}

void Advisor::search_longer(const EditedLevel& edited) {
    search(edited, std::clamp(10 * work_, usual_analysis_work, 1000 * usual_analysis_work));
}

void Advisor::update_map() {
    const std::optional<Advice>& advice = advice_.result();
    if (!advice || !advice->intended || advice->intended->leeways.size() < 2 || mapped_ == map_choice) return;
    const std::vector<Leeway>& leeways = advice->intended->leeways;
    if (std::ranges::max(map_choice.freedoms) >= leeways.size()) map_choice.freedoms = {0, 1};
    mapped_ = map_choice;
    map_.start(
        [puzzle = advice->puzzle, win = advice->intended->arrangement,
         extent = Vec2{leeways[map_choice.freedoms[0]].width(), leeways[map_choice.freedoms[1]].width()} *
                      map_choice.leeways_shown +
                  Vec2{1e-6, 1e-6},
         freedoms = std::array{leeways[map_choice.freedoms[0]].freedom,
                               leeways[map_choice.freedoms[1]].freedom}](Job<WinMap>::Link& link) {
            Trial trial(*puzzle);
            Meter meter(effort_for(link, 0));
            link.publish(map_wins(trial, win, freedoms, extent, meter));
        });
}

bool Advisor::update_pack(std::span<const PackEntry> pack) {
    const bool news = pack_job_.poll();
    if (news && !pack_job_.running()) health_.emplace(judged_, pack_job_.result());
    if (news && pack_job_.failure())
        warnings.push_back(fmt::format("The solver failed on {}: {}.", judged_.first.filename().string(),
                                       *pack_job_.failure()));
    if (pack_job_.running() || advice_.running()) return news;
    const auto next = std::ranges::find_if(pack, [&](const PackEntry& entry) {
        return entry.stage == PackEntry::Stage::done && entry.level &&
               entry.level->objects.size() <= most_objects_unasked &&
               !health_.contains({entry.path, entry.read_at});
    });
    if (next == pack.end()) return news;
    judged_ = {next->path, next->read_at};
    pack_job_.start([level = *next->level](Job<Health>::Link& link) {
        link.publish(moonbeam::health_of(analyse(level, effort_for(link, usual_analysis_work))));
    });
    return news;
}

bool Advisor::update(const EditedLevel* edited, std::span<const PackEntry> pack) {
    const bool changed = edited != nullptr && version_ != version_of(*edited);
    if (changed) {
        const Level& level = edited->document().committed();
        search(*edited,
               level.objects.size() > most_objects_unasked || is_sandbox(level) ? 0 : usual_analysis_work);
    }
    const bool advised = advice_.poll();
    if (advised && advice_.failure())
        warnings.push_back(fmt::format("The solver failed: {}.", *advice_.failure()));
    update_map();
    const bool mapped = map_.poll();
    if (mapped && map_.failure())
        warnings.push_back(fmt::format("The map of wins could not be made: {}.", *map_.failure()));
    return update_pack(pack) || advised || mapped || changed;
}

const Advice* Advisor::advice_for(const EditedLevel& edited) const {
    return is_about(edited) && advice_.result() ? &*advice_.result() : nullptr;
}

const WinMap* Advisor::map_for(const EditedLevel& edited) const {
    return is_about(edited) && mapped_ == map_choice && map_.result() ? &*map_.result() : nullptr;
}

std::optional<double> Advisor::progress_for(const EditedLevel& edited) const {
    if (!is_about(edited) || !advice_.running()) return std::nullopt;
    return advice_.progress();
}

const Health* Advisor::health_of(const PackEntry& entry) const {
    const auto found = health_.find({entry.path, entry.read_at});
    return found != health_.end() && found->second ? &*found->second : nullptr;
}

std::optional<std::string> Advisor::failure_for(const EditedLevel& edited) const {
    return is_about(edited) ? advice_.failure() : std::nullopt;
}

}  // namespace moonbeam::editor
