#include "core/level/level.hpp"

namespace moonbeam {

std::unordered_map<std::string_view, std::size_t> index_by_id(const ObjectList& objects) {
    std::unordered_map<std::string_view, std::size_t> indices(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) indices.emplace(objects[i].id, i);
    return indices;
}

IdMaker::IdMaker(const ObjectList& objects) : taken_(objects.size()) {
    for (const Object& object : objects) taken_.insert(object.id);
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
