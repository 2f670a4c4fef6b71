#include "core/level/level.hpp"

#include <utility>

namespace moonbeam {

std::unordered_map<std::string_view, std::size_t> index_by_id(const ObjectList& objects) {
    std::unordered_map<std::string_view, std::size_t> indices(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) indices.emplace(objects[i].id, i);
    return indices;
}

IdMaker::IdMaker(const ObjectList& objects) {
    for (const Object& object : objects) claim(object.id);
}

IdMaker::Slot& IdMaker::slot_for(std::uint32_t hash, std::string_view id) {
    for (std::size_t i = hash;; ++i) {
        Slot& slot = slots_[i & (slots_.size() - 1)];
        if (slot.number == 0 || (slot.hash == hash && taken_[slot.number - 1] == id)) return slot;
    }
}

bool IdMaker::claim(std::string_view id) {
    if (2 * taken_.size() >= slots_.size()) {
        const std::vector<Slot> crowded = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        for (const Slot& slot : crowded) {
            if (slot.number != 0) slot_for(slot.hash, taken_[slot.number - 1]) = slot;
        }
    }
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(id));
    Slot& slot = slot_for(hash, id);
    if (slot.number != 0) return false;
    taken_.emplace_back(id);
    slot = {hash, static_cast<std::uint32_t>(taken_.size())};
    return true;
}

std::string IdMaker::make(std::string_view model) {
    const std::string stem(model.substr(0, model.find_last_not_of("0123456789") + 1));
    std::size_t& number = last_number_[stem];
    while (true) {
        std::string id = stem + std::to_string(++number);
        if (claim(id)) return id;
    }
}

double tidy(double value) {
    // Beyond this size, doubles are further apart than 1e-9 anyway.
    return std::abs(value) > 8e6 ? value : std::round(value * 1e9) / 1e9 + 0.0;
}

}  // namespace moonbeam
