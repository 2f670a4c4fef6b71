#include <fmt/core.h>

#include <charconv>
#include <climits>

#include "core/io/compression/packed_bytes.hpp"
#include "core/io/exchange/tiled/cells.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t bytes_per_cell = 4;

using Cells = tl::expected<std::vector<Gid>, std::string>;

bool is_white_space(char character) {
    return std::string_view(" \t\r\n").find(character) != std::string_view::npos;
}

std::vector<Gid> little_endian_cells(const std::string& bytes) {
    std::vector<Gid> cells(bytes.size() / bytes_per_cell);
    for (std::size_t i = 0; i < cells.size() * bytes_per_cell; ++i)
        cells[i / bytes_per_cell].bits |= std::uint32_t{static_cast<unsigned char>(bytes[i])}
                                          << (CHAR_BIT * (i % bytes_per_cell));
    return cells;
}

Cells base64_cells(const std::string& text, const std::string& compression, std::size_t most) {
    const auto unpack = [&](const std::string& packed) -> Unpacked {
        if (compression.empty()) return packed;
        if (compression == "zlib" || compression == "gzip")
            return from_zlib_or_gzip(packed, most * bytes_per_cell);
        if (compression == "zstd") return from_zstd(packed, most * bytes_per_cell);
        return tl::make_unexpected("its compression is the unknown " + in_quotes(compression));
    };
    return from_base64(text).and_then(unpack).map(little_endian_cells);
}

// Takes the number of a tile, and the blanks around it, off the front of `text`.
std::optional<Gid> take_gid(std::string_view& text) {
    const auto skip_blanks = [&] {
        while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
    };
    skip_blanks();
    // Some tools write a flipped tile as a negative number with the same bits.
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || number < std::numeric_limits<std::int32_t>::min() ||
        number > std::numeric_limits<std::uint32_t>::max())
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    skip_blanks();
    return Gid{static_cast<std::uint32_t>(number)};
}

Cells not_a_tile(std::size_t index) {
    return tl::make_unexpected(fmt::format("cell {} is not the number of a tile", index + 1));
}

Cells csv_cells(std::string_view text, std::size_t most) {
    std::vector<Gid> cells;
    while (cells.size() < most && !std::ranges::all_of(text, is_white_space)) {
        const std::optional<Gid> gid = take_gid(text);
        if (!gid) return not_a_tile(cells.size());
        cells.push_back(*gid);
        if (text.starts_with(',')) text.remove_prefix(1);
    }
    return cells;
}

Cells listed_cells(const Data::List& list) {
    std::vector<Gid> cells;
    for (const Data& item : list) {
        std::string_view text;
        if (const auto* number = item.as<Data::Number>()) text = number->text;
        if (const auto* quoted = item.as<std::string>()) text = *quoted;
        const std::optional<Gid> gid = take_gid(text);
        if (!gid || !text.empty()) return not_a_tile(cells.size());
        cells.push_back(*gid);
    }
    return cells;
}

// Stops soon after `most` cells.
Cells cells_in(const Data* data, LooseReader& layer, std::size_t most) {
    if (const auto* list = data != nullptr ? data->as<Data::List>() : nullptr) return listed_cells(*list);
    const auto* text = data != nullptr ? data->as<std::string>() : nullptr;
    if (text == nullptr) return tl::make_unexpected("it has no data");
    // So an infinite map writes a layer that has no chunks yet.
    if (std::ranges::all_of(*text, is_white_space)) return {};
    const std::string encoding = layer.text("encoding");
    if (encoding == "base64") return base64_cells(*text, layer.text("compression"), most);
    if (encoding == "csv" || encoding.empty()) return csv_cells(*text, most);
    return tl::make_unexpected("its encoding is the unknown " + in_quotes(encoding));
}

}  // namespace

std::vector<CellBlock> CellReader::read(const Data& layer) {
    LooseReader reader(layer);
    const bool has_chunks = reader.take("chunks") != nullptr;
    std::vector<CellBlock> blocks;
    for (const Data& data : has_chunks ? std::span(reader.take_list("chunks")) : std::span(&layer, 1)) {
        if (log_.refusal()) break;
        if (std::optional<CellBlock> block = read_block(data, reader)) blocks.push_back(std::move(*block));
    }
    return blocks;
}

std::optional<CellBlock> CellReader::read_block(const Data& block, LooseReader& layer) {
    constexpr Range sides{0, std::numeric_limits<std::int32_t>::max()};
    const std::string name = "the tile layer " + in_quotes(layer.text("name"));
    LooseReader reader(block);
    const auto left = static_cast<std::int32_t>(reader.read_or<std::int64_t>("x", 0));
    const auto top = static_cast<std::int32_t>(reader.read_or<std::int64_t>("y", 0));
    const auto width = reader.require<std::int64_t>("width", sides);
    const std::int64_t count = width * reader.require<std::int64_t>("height", sides);
    cells_read_ += count;
    if (cells_read_ > max_tile_cells) {
        log_.refuse(block.line,
                    fmt::format("with {}, the walls pass the limit of {} cells", name, max_tile_cells));
        return std::nullopt;
    }
    const auto expected = static_cast<std::size_t>(count);
    // Room for one more shows whether there are too many.
    Cells cells = cells_in(reader.take("data"), layer, expected + 1);
    if (!cells) {
        reader.fail(cells.error());
    } else if (cells->size() > expected) {
        reader.fail(fmt::format("its data holds more than the {} cells of its size", expected));
    } else if (!cells->empty() && cells->size() < expected) {
        reader.fail(
            fmt::format("its data holds only {} of the {} cells of its size", cells->size(), expected));
    }
    if (!reader.fault()) return CellBlock{left, top, static_cast<std::int32_t>(width), std::move(*cells)};
    const char* part = layer.take("chunks") != nullptr ? "a chunk of " : "";
    log_.note(block.line, fmt::format("skipped {}{}: {}", part, name, *reader.fault()));
    return std::nullopt;
}

}  // namespace moonbeam
