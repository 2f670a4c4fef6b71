#include "core/paste/words.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/io/text.hpp"

namespace moonbeam::pasted {
namespace {

template <class Meaning>
class Vocabulary {
public:
    /// Each meaning comes with its words, which are parted by spaces.
    Vocabulary(std::initializer_list<std::pair<Meaning, std::string_view>> rows) {
        for (auto [meaning, words] : rows) {
            while (!words.empty()) {
                const std::size_t length = std::min(words.find(' '), words.size());
                meanings_.emplace(words.substr(0, length), meaning);
                words.remove_prefix(std::min(length + 1, words.size()));
            }
        }
    }

    Meaning operator[](std::string_view word) const {
        const auto found = meanings_.find(word);
        return found == meanings_.end() ? Meaning::unknown : found->second;
    }

private:
    std::map<std::string_view, Meaning> meanings_;
};

const Vocabulary<Form>& form_words() {
    static const Vocabulary<Form> words{
        {Form::list, "vec vector vect dvec ivec point pt float array list points vertices verts vertex"},
        {Form::polygon, "polygon poly triangle quad hull"},
        {Form::chain, "chain polyline linestring"},
        {Form::segment, "segment line edge"},
        {Form::circle, "circle disc disk ball"},
        {Form::capsule, "capsule"},
        {Form::rect, "rect recti"},
        {Form::rectangle, "rectangle"},
        {Form::box, "box cuboid"},
        {Form::bounds, "aabb bounds bbox"},
        {Form::unsupported, "ellipse arc bezier curve spline circularstring curvepolygon matrix transform"},
    };
    return words;
}

const Vocabulary<Role>& key_words() {
    static const Vocabulary<Role> words{
        {Role::ignored,
         "id name label tag class properties bbox srid visible enabled color colour fill stroke style layer "
         "frame note contacts rays removed ignored static teleport sensor body category mask group skin "
         "onesided facing isstatic issensor istrigger isinternal index length dtype mass density "
         "friction restitution inertia area velocity linearvelocity angularvelocity normals centroid"},
        {Role::unsupported, "transform matrix skew rx ry ellipse holes"},
        {Role::type, "type kind"},
        {Role::points,
         "points point vertices vertex verts pts coordinates coords path paths d start end from to a b"},
        {Role::shapes, "shape shapes geometry collider colliders fixtures objects"},
        {Role::x, "x"},
        {Role::y, "y"},
        {Role::z, "z"},
        {Role::position, "position pos p translation location"},
        {Role::centre, "center centre"},
        {Role::offset, "offset"},
        {Role::size, "size"},
        {Role::span, "s"},
        {Role::half_size, "extents halfextents halfsize"},
        {Role::min, "min mins lower lowerbound topleft"},
        {Role::max, "max maxs upper upperbound bottomright"},
        {Role::scale, "scale"},
        {Role::centre_x, "cx centerx centrex"},
        {Role::centre_y, "cy centery centrey"},
        {Role::left, "left minx xmin"},
        {Role::top, "top miny ymin"},
        {Role::right, "right maxx xmax"},
        {Role::bottom, "bottom maxy ymax"},
        {Role::width, "width w"},
        {Role::height, "height h"},
        {Role::half_width, "halfwidth hx hw"},
        {Role::half_height, "halfheight hy hh"},
        {Role::radius, "radius r"},
        {Role::diameter, "diameter"},
        {Role::angle, "angle"},
        {Role::rotation, "rotation rot"},
        {Role::degrees, "degrees deg angledegrees rotationdegrees"},
        {Role::radians, "radians angleradians rotationradians"},
        {Role::count, "count vertexcount"},
        {Role::chain, "chain"},
        {Role::closed, "closed loop isloop"},
    };
    return words;
}

/// "b2MakeBox" gives b, make and box.
std::vector<std::string> words_within(std::string_view name) {
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    std::vector<std::string> words;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t start = at++;
        if (!is_letter(name[start])) continue;
        const auto starts_a_word = [&](std::size_t i) {
            return !is_small(name[i]) &&
                   (is_small(name[i - 1]) || (i + 1 < name.size() && is_small(name[i + 1])));
        };
        while (at < name.size() && is_letter(name[at]) && !starts_a_word(at)) ++at;
        words.push_back(lower_case(name.substr(start, at - start)));
    }
    return words;
}

std::string_view without_owner(std::string_view name) {
    return name.substr(name.find_last_of(".:>") + 1);
}

}  // namespace

Form form_of(std::string_view name) {
    if (name.empty()) return Form::unnamed;
    if (const Form whole = form_words()[letters_of(without_owner(name))]; names_a_shape(whole)) return whole;
    Form form = Form::unknown;
    std::string before;
    for (const std::string& word : words_within(name)) {
        const Form next = form_words()[word];
        // "box_vertices" is a list of corners, and not the numbers of a box.
        const bool lists_corners =
            (word == "points" || word == "vertices" || word == "verts") && before != "from";
        if (lists_corners && form >= Form::circle && form != Form::unsupported) form = Form::list;
        before = word;
        if (form != Form::unsupported && (names_a_shape(next) || form == Form::unknown)) form = next;
    }
    // The other words, as in "MinMaxRect", may change what the numbers are.
    return form == Form::rect ? Form::rectangle : form;
}

Role role_of(std::string_view key) {
    key = without_owner(key);
    if (key.starts_with("m_")) key.remove_prefix(2);
    const Role role = key_words()[letters_of(key.substr(0, key.find('[')))];
    // "center1" and "p[0]" are each one point of several.
    const bool numbered = !key.empty() && (is_digit(key.back()) || key.back() == ']');
    return numbered && (role == Role::position || role == Role::centre) ? Role::points : role;
}

std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return !is_letter(c); });
    return letters;
}

bool is_not_finite(std::string_view word) {
    const std::string letters = letters_of(without_owner(word));
    return word.find("∞") != std::string_view::npos || letters.ends_with("infinity") || letters == "inf" ||
           letters == "nan" || letters == "qnan" || letters == "ind";
}

}  // namespace moonbeam::pasted
