#include "core/io/exchange/ray_optics/scene.hpp"

#include <fmt/core.h>

#include "core/io/exchange/ray_optics/shapes.hpp"
#include "core/io/note_layout.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::optional<Spectrum> read_spectrum(LooseReader& scene) {
    constexpr Range any_wavelength{1, max_coordinate};
    const double violet = scene.read_or("violetWavelength", Spectrum::usual_violet, any_wavelength);
    const double red = scene.read_or("redWavelength", Spectrum::usual_red, any_wavelength);
    if (!scene.read_or("simulateColors", false)) return std::nullopt;
    if (violet < red) return Spectrum(violet, red);
    scene.fail(R"("violetWavelength" must be less than "redWavelength")");
    return Spectrum(Spectrum::usual_violet, Spectrum::usual_red);
}

// In the file's order, though the lights are read first.
std::vector<SceneElement> read_elements(LooseReader& scene, SkippedLooks& looks, ImportLog& log) {
    std::optional<Spectrum> spectrum = read_spectrum(scene);
    const Data::List& list = scene.take_list("objs");
    std::vector<SceneElement> elements(list.size());
    for (const bool wants_lights : {true, false}) {
        for (std::size_t i = 0; i < list.size() && !log.refusal(); ++i) {
            stop_if_asked();
            if (is_light_source(list[i]) != wants_lights) continue;
            elements[i] = read_scene_element(list[i], spectrum ? &*spectrum : nullptr, looks, log);
            for (const Object& object : elements[i].objects) log.count_object(object, list[i].line);
        }
    }
    return elements;
}

Bounds room_taken_by(const Object& object) {
    if (const auto* light = std::get_if<Light>(&object.kind))
        return bounds_of(object).grown(light->width / 2);
    const auto* note = std::get_if<Note>(&object.kind);
    const Vec2 half = note != nullptr ? note_size(note->text) / 2 : Vec2{};
    const Bounds own = bounds_of(object);
    return {own.min - half, own.max + half};
}

// The plane there is unbounded, and a level starts at (0, 0).
void fit_into(Level& level, std::vector<SceneElement>& elements, ImportLog& log) {
    constexpr double margin = 100;
    Bounds all;
    for (const SceneElement& element : elements) {
        for (const Object& object : element.objects) all.add(room_taken_by(object));
    }
    if (all.empty()) return;
    const Vec2 shift{std::round(margin - all.min.x), std::round(margin - all.min.y)};
    level.size = {std::min(std::ceil(all.size().x + 2 * margin), max_coordinate),
                  std::min(std::ceil(all.size().y + 2 * margin), max_coordinate)};
    log.note(0, moved_note(shift, level.size));
    for (SceneElement& element : elements) {
        for (Object& object : element.objects) object.position = tidy(object.position + shift);
        if (!element.half_plane) continue;
        Object glass =
            half_plane_shape({element.half_plane->a + shift, element.half_plane->b + shift}, level.bounds());
        glass.kind = element.objects.front().kind;
        element.objects = {glass};
    }
}

void multiply_indices(std::vector<SceneElement>& elements, ImportLog& log) {
    std::vector<Object*> places;
    std::vector<Object> glass;
    for (SceneElement& element : elements) {
        if (element.objects.empty() || !element.objects.front().is<Glass>()) continue;
        places.push_back(&element.objects.front());
        glass.push_back(element.objects.front());
    }
    const std::optional<std::vector<Object>> multiplied = with_indices_multiplied(std::move(glass));
    if (!multiplied)
        return log.note(
            0,
            "there is too much glass to multiply the indices where it overlaps; there, the smaller "
            "piece counts");
    SceneElement crossings;
    for (std::size_t i = 0; i < multiplied->size(); ++i) {
        const Object& piece = (*multiplied)[i];
        if (i >= places.size()) {
            log.note(0, "added a piece of glass where others cross, with the product of their indices");
            crossings.objects.push_back(piece);
            continue;
        }
        if (std::get<Glass>(piece.kind).index != tidy(std::get<Glass>(places[i]->kind).index))
            log.note(0, "multiplied the index of a piece of glass by that of the glass around it");
        *places[i] = piece;
    }
    elements.push_back(std::move(crossings));
}

}  // namespace

Level read_ray_optics(const Data& root, ImportLog& log) {
    constexpr double known_version = 5;
    LooseReader scene(root);
    if (scene.read_or("version", 0.0) != known_version)
        log.refuse(
            root.line,
            "only version 5 can be imported; open the scene in Ray Optics Simulation and save it again");
    Level level;
    level.name = scene.text("name");
    SkippedLooks looks;
    std::vector<SceneElement> elements = read_elements(scene, looks, log);
    if (log.refusal()) return {};
    if (scene.fault()) log.note(root.line, "skipped a value of the scene: " + *scene.fault());
    for (const DataEntry* entry : scene.unread_entries()) {
        if (!looks.take({}, entry->key, entry->data))
            log.note(root.line, fmt::format("skipped {} of the scene", in_quotes(entry->key)));
    }
    looks.report(root.line, log);
    fit_into(level, elements, log);
    multiply_indices(elements, log);
    IdMaker ids;
    for (SceneElement& element : elements) {
        for (Object& object : element.objects) {
            object.id = ids.make(name_of(object.kind));
            log.add_if_valid(level, object, element.line);
        }
    }
    return level;
}

}  // namespace moonbeam
