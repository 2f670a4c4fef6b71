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
    }
    return "";
}

const HouseLight* Trace::light_on(ObjectIndex house) const {
    const auto found = std::ranges::lower_bound(houses, house, {}, &HouseLight::house);
    return found != houses.end() && found->house == house ? &*found : nullptr;
}

bool Trace::all_houses_lit() const {
    return !houses.empty() && std::ranges::all_of(houses, &HouseLight::lit);
}

}  // namespace moonbeam
