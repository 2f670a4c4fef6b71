#include "core/publish/link.hpp"

#include <doctest/doctest.h>

#include "core/io/compression/packed_bytes.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

std::string random_bytes(Random& random, std::size_t count) {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random.below(256));
    return bytes;
}

TEST_CASE("a link that another program has made opens") {
    // From Python: base64.urlsafe_b64encode(zlib.compress(b'{"page": 1}')), without the padding.
    const Linked expected{Linked::Purpose::lab, R"({"page": 1})"};
    CHECK(read_link_fragment("#lab=eJyrVipITE9VslIwrAUAFaADZQ") == expected);
}

TEST_CASE("a link opens after what mail and chat programs do to it") {
    for (const char* fragment :
         {"#lab%3DeJyrVipITE9VslIwrAUAFaADZQ", "#lab%253deJyrVipITE9VslIwrAUAFaADZQ%3D%3D",
          "#lab=eJyrVipITE9VslIwrAUAFaADZQ).", "#lab=eJyrVipITE9VslIwrAUAFaADZQ%3E%22",
          "#lab=eJyrVipITE9V%0D%0A%3E%20slIwrAUAFaADZQ", "#lab=eJyrVipITE9V%E2%80%8BslIwrAUAFaADZQ",
          "#lab=3DeJyrVipITE9V=\r\nslIwrAUAFaADZQ", "#lab=eJyrVipITE9VslIwrAUAFaADZQ?utm_source=mail",
          "#lab=eJyrVipITE9VslIwrAUAFaADZQ&x=12", "#lab=%65JyrVipITE9VslIwrAUAFaADZQ%"}) {
        CAPTURE(std::string(fragment));
        CHECK(read_link_fragment(fragment) == Linked{Linked::Purpose::lab, R"({"page": 1})"});
    }
}

TEST_CASE("a link gives back any bytes and has only characters that are safe in an address") {
    Random random(19);
    for (std::size_t size = 0; size < 200; ++size) {
        const Linked linked{static_cast<Linked::Purpose>(size % 3), random_bytes(random, size)};
        const std::string fragment = link_fragment(linked).value();
        CHECK(fragment.find_first_of("+/=", fragment.find('=') + 1) == std::string::npos);
        CHECK(read_link_fragment(fragment) == linked);
    }
}

TEST_CASE("a link that is cut short or altered is refused") {
    Random random(20);
    const Linked linked{Linked::Purpose::edit, random_bytes(random, 60)};
    const std::string fragment = link_fragment(linked).value();
    for (std::size_t i = fragment.find('=') + 1; i < fragment.size(); ++i) {
        CHECK(mentions(read_link_fragment(fragment.substr(0, i)).error(), "damaged"));
        std::string altered = fragment;
        altered[i] = altered[i] == 'A' ? 'g' : 'A';
        // A few bits only pad.
        CHECK(read_link_fragment(altered).value_or(linked) == linked);
    }
    CHECK(mentions(read_link_fragment("#chapter-2").error(), "does not start with"));
}

TEST_CASE("a link past a limit is neither made nor opened") {
    Random random(21);
    CHECK(mentions(link_fragment({.text = random_bytes(random, max_link_characters)}).error(), "100000"));
    CHECK(mentions(read_link_fragment("#edit=" + std::string(max_link_characters, 'A')).error(), "100000"));
    const std::string too_much(max_bytes_in_link + 1, ' ');
    CHECK(mentions(link_fragment({.text = too_much}).error(), "4 MiB"));
    CHECK(mentions(read_link_fragment("#edit=" + to_base64(to_zlib(too_much))).error(), "4 MiB"));
    CHECK(link_fragment({.text = too_much.substr(1)}).and_then(read_link_fragment).value().text.size() ==
          max_bytes_in_link);
}

}  // namespace
}  // namespace moonbeam::test
