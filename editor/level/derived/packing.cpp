#include "editor/level/derived/packing.hpp"

#include "core/check/check.hpp"

namespace moonbeam {

void Packing<ObjectList>::put(Parcel& parcel, const ObjectList& objects) {
    parcel.put(objects.shared());
}

void Packing<ObjectList>::take(Parcel& parcel, ObjectList& objects) {
    objects = ObjectList(parcel.taken<std::vector<ObjectList::Shared>>());
}

void Packing<CopyLink>::put(Parcel& parcel, const CopyLink& link) {
    parcel.put(link ? std::optional(*link) : std::nullopt);
}

void Packing<CopyLink>::take(Parcel& parcel, CopyLink& link) {
    auto copy = parcel.taken<std::optional<Copy>>();
    link = copy ? CopyLink(std::move(*copy)) : CopyLink();
}

void Packing<std::shared_ptr<const Puzzle>>::put(Parcel& parcel,
                                                 const std::shared_ptr<const Puzzle>& puzzle) {
    parcel.put(puzzle ? std::optional(puzzle->level()) : std::nullopt);
}

void Packing<std::shared_ptr<const Puzzle>>::take(Parcel& parcel, std::shared_ptr<const Puzzle>& puzzle) {
    const auto level = parcel.taken<std::optional<Level>>();
    puzzle = level ? std::make_shared<const Puzzle>(*level) : nullptr;
}

void Packing<std::vector<Problem>>::put(Parcel& parcel, const std::vector<Problem>& problems) {
    parcel.put(problems.size());
    for (const auto& [severity, object, message, where, fix] : problems)
        parcel.put(severity, object, message, where, fix ? std::optional(fix->label) : std::nullopt);
}

void Packing<std::vector<Problem>>::take(Parcel& parcel, std::vector<Problem>& problems) {
    problems.resize(parcel.taken<std::size_t>());
    for (Problem& problem : problems) {
        parcel.take(problem.severity, problem.object, problem.message, problem.where);
        const auto label = parcel.taken<std::optional<std::string>>();
        if (!label) continue;
        problem.fix = {*label, [sought = problem](Level& level) {
                           for (const Problem& found : check_level(level)) {
                               if (found.fix && found.object == sought.object &&
                                   found.message == sought.message && found.where == sought.where)
                                   return found.fix->apply(level);
                           }
                       }};
    }
}

}  // namespace moonbeam
