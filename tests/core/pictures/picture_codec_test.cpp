#include "core/pictures/picture_codec.hpp"

#include <doctest/doctest.h>

#include "core/io/compression/packed_bytes.hpp"
#include "core/io/file_type.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

using namespace std::string_literals;

bool is_red_at(const Picture& picture, int x, int y) {
    return picture.rgba[static_cast<std::size_t>(y * picture.width + x) * 4] > 128;
}

std::string number_as_bytes(std::size_t number, int bytes) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
    return text;
}

// Its checksum is left at zero, which the reader does not mind.
std::string png_chunk(const std::string& type, const std::string& data) {
    return number_as_bytes(data.size(), 4) + type + data + number_as_bytes(0, 4);
}

std::string with_chunk(std::string png, const std::string& chunk) {
    constexpr std::size_t after_the_header = 33;
    return png.insert(after_the_header, chunk);
}

// With four bytes a pixel. Each row starts with a byte for its filter.
std::string png_of_rows(std::size_t width, std::size_t height, const std::string& rows) {
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR", number_as_bytes(width, 4) + number_as_bytes(height, 4) + "\x08\x06\0\0\0"s) +
           png_chunk("IDAT", to_zlib(rows)) + png_chunk("IEND", "");
}

std::string jpeg_segment(char marker, const std::string& data) {
    return "\xFF"s + marker + number_as_bytes(data.size() + 2, 2) + data;
}

// Little-endian, unlike that of `jpeg_of`, and with another entry first.
std::string exif_saying(std::uint8_t orientation) {
    return "II*\0\x08\0\0\0\x02\0\x0F\x01\x02\0\x04\0\0\0cam\0\x12\x01\x03\0\x01\0\0\0"s +
           static_cast<char>(orientation) + "\0\0\0\0\0\0\0secret"s;
}

}  // namespace

TEST_CASE("a photograph is turned as its camera noted and goes out upright") {
    // Where the first row and column of the file come to lie, by the Exif standard's table.
    const std::array<std::pair<bool, bool>, 8> right_and_bottom{{{false, false},
                                                                 {true, false},
                                                                 {true, true},
                                                                 {false, true},
                                                                 {false, false},
                                                                 {true, false},
                                                                 {true, true},
                                                                 {false, true}}};
    for (std::uint8_t orientation = 1; orientation <= 8; ++orientation) {
        CAPTURE(orientation);
        const std::string jpeg = jpeg_of(64, 32, red_pixel, blue_pixel, orientation);
        for (const std::string& file :
             {jpeg, std::string(jpeg).insert(2, jpeg_segment('\xFE', "a comment comes first")),
              with_chunk(png_of(64, 32, red_pixel, blue_pixel),
                         png_chunk("eXIf", exif_saying(orientation)))}) {
            const Picture read = decode_picture(file).value();
            const std::string sent = pixels_alone(read);
            CHECK(type_of_bytes(sent) == type_of_bytes(file));
            CHECK_FALSE(mentions(sent, "Exif"));
            CHECK_FALSE(mentions(sent, "eXIf"));
            for (const Picture& picture : {read, decode_picture(sent).value()}) {
                CHECK(picture.size() == (orientation < 5 ? Vec2{64, 32} : Vec2{32, 64}));
                const auto [right, bottom] = right_and_bottom[orientation - 1U];
                CHECK(is_red_at(picture, right ? picture.width - 3 : 2, bottom ? picture.height - 3 : 2));
                CHECK_FALSE(
                    is_red_at(picture, right ? 2 : picture.width - 3, bottom ? picture.height - 3 : 2));
            }
        }
    }
}

TEST_CASE("a picture goes out with the same pixels and none of its file's notes") {
    std::string jpeg = grainy_jpeg(80);
    jpeg.insert(jpeg.size() - 2, jpeg_segment('\xFE', "secret after the pixels"));
    jpeg.insert(2, jpeg_segment('\xE1', "Exif\0\0"s + exif_saying(1)) + jpeg_segment('\xED', "secret"));
    const std::string png = with_chunk(png_of(9, 9, red_pixel, blue_pixel),
                                       png_chunk("tEXt", "secret") + png_chunk("iCCP", "secret"));
    for (const std::string& file : {jpeg + "secret tail", png + "secret tail"}) {
        const Picture read = decode_picture(file).value();
        const std::string sent = pixels_alone(read);
        CHECK_FALSE(mentions(sent, "secret"));
        CHECK(sent.size() < file.size());
        CHECK(decode_picture(sent)->rgba == read.rgba);
    }
}

TEST_CASE("what was erased from a picture does not go out with it") {
    const Picture read = decode_picture(png_of_rows(3, 1, "\0abc\0def\0ghi\x01"s)).value();
    CHECK(decode_picture(pixels_alone(read))->rgba ==
          std::vector<std::uint8_t>{0, 0, 0, 0, 0, 0, 0, 0, 'g', 'h', 'i', 1});
}

TEST_CASE("a photograph that has to be turned stays about as large as it was") {
    for (const int quality : {40, 75, 97}) {
        const std::string file =
            grainy_jpeg(quality).insert(2, jpeg_segment('\xE1', "Exif\0\0"s + exif_saying(6)));
        CHECK(pixels_alone(decode_picture(file).value()).size() < 2 * file.size());
    }
}

TEST_CASE("a picture that holds far more than its size says is refused") {
    constexpr std::size_t bytes_of_8_by_8 = std::size_t{8} * (1 + 8 * 4);
    CHECK(decode_picture(png_of_rows(8, 8, std::string(bytes_of_8_by_8, '\0'))));
    CHECK(mentions(decode_picture(png_of_rows(8, 8, std::string(1'000'000, '\0'))).error(),
                   "far more than its 8 by 8 pixels"));

    std::string jpeg = jpeg_of(8, 8, red_pixel, red_pixel);
    const std::size_t start = jpeg.find("\xFF\xDA");
    const std::string scan = jpeg.substr(start, jpeg.size() - 2 - start);
    for (int i = 0; i < 100; ++i) jpeg.insert(start, scan);
    CHECK(mentions(decode_picture(jpeg).error(), "100 scans"));
}

TEST_CASE("a picture that is cut short or altered anywhere is read or refused") {
    for (const std::string& file :
         {jpeg_of(8, 8, red_pixel, blue_pixel, 6),
          with_chunk(png_of(8, 8, red_pixel, blue_pixel), png_chunk("eXIf", exif_saying(6)))}) {
        for (std::size_t i = 0; i < file.size(); ++i) {
            for (const std::string& broken : {file.substr(0, i), std::string(file).replace(i, 1, "\xFF")}) {
                const tl::expected<Picture, std::string> read = decode_picture(broken);
                CHECK((read ? decode_picture(pixels_alone(*read)).value().size() == read->size()
                            : read.error().starts_with("it ")));
            }
        }
    }
}

TEST_CASE("clear pixels take the colour of the nearest one that shows") {
    const Picture picture{3, 2, {9, 8, 7, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 5, 6, 255}};
    CHECK(with_colors_spread(picture) == std::vector<std::uint8_t>{9, 8, 7, 1, 9, 8, 7, 0, 4, 5, 6, 0,
                                                                   9, 8, 7, 0, 4, 5, 6, 0, 4, 5, 6, 255});
}

TEST_CASE("a halved picture takes no colour from what is clear") {
    const Picture half = halved({3, 1, {200, 0, 0, 255, 0, 255, 0, 0, 1, 2, 3, 255}});
    CHECK(half.size() == Vec2{2, 1});
    CHECK(half.rgba == std::vector<std::uint8_t>{200, 0, 0, 127, 1, 2, 3, 255});
}

}  // namespace moonbeam::test
