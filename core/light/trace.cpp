#include "core/light/trace.hpp"

namespace moonbeam {

std::string_view name_of(Event event) {
    switch (event) {
        case Event::reflect: return "reflect";
        case Event::absorb: return "absorb";
        case Event::edge: return "edge";
        case Event::corner: return "corner";
        case Event::loop: return "loop";
        case Event::limit: return "limit";
        case Event::split: return "split";
        case Event::pass: return "pass";
        case Event::refract: return "refract";
    }
    return "";
}

const Reception* Trace::light_on(ObjectIndex object) const {
    for (const std::vector<Reception>* list : {&houses, &sensors}) {
        const auto found = std::ranges::lower_bound(*list, object, {}, &Reception::object);
        if (found != list->end() && found->object == object) return &*found;
    }
    return nullptr;
}

bool Trace::is_whole() const {
    return !cut_short && std::ranges::none_of(beams, [&](const Beam& beam) {
        return legs_of(beam).back().event == Event::limit;
    });
}

bool Trace::all_houses_lit() const {
    return !houses.empty() && std::ranges::all_of(houses, &Reception::lit);
}

}  // namespace moonbeam
