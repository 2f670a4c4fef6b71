-- Plays the script that verify.js describes into the current folder, and then provokes each failure.
local moonbeam = require("moonbeam_capture")

local FRAMES, MOVERS = 40, 30
local ODD_TEXT = 'q"b\\n\n\1 é 🌙 \255'

local function play(capture)
  local seed = 1
  local function next_number()
    seed = seed * 48271 % 2147483647
    return (seed - 1073741824) / 1234567 * 2 ^ (seed % 160 - 90)
  end
  -- A game reuses its tables.
  local segment = {0, 0, 3 / 2, 0}
  for frame = 0, FRAMES - 1 do
    segment[4] = frame < 20 and 1 / 4 or 3 / 4
    capture:shape({id = "floor", points = segment, static = true})
    local shape = frame % 10 < 5 and {} or {radius = 1 / 2, skin = 1 / 8, chain = true, one_sided = true, sensor = true,
      body = ODD_TEXT, category = 4, mask = 6, group = -2, facing = {0, 1}}
    shape.id, shape.points, shape.teleport = ODD_TEXT, segment, frame == 37
    capture:shape(shape)
    for i = 0, MOVERS - 1 do
      if (frame + i) % 7 ~= 0 then
        capture:shape({id = "mover-" .. i, points = {0, 0}, position = {next_number(), next_number()},
          angle = next_number()})
      end
    end
    if frame % 3 == 0 then
      capture:contact("floor", ODD_TEXT, {0 / 0, -math.huge}, math.huge)
      capture:contact(ODD_TEXT, "floor")
      capture:ignore("floor", ODD_TEXT)
      capture:ray({from = {1 / 2, 1}, to = {2, 3}})
      capture:ray({from = {1 / 2, 1}, to = {2, 3}, hit = "floor", point = {-1 / math.huge, 1 / 10}, mask = 5,
        ignore = {ODD_TEXT}})
      capture:note(ODD_TEXT)
      capture:note("more")
    end
    capture:end_frame()
  end
end

local function size_of(path)
  local file = assert(io.open(path, "rb"))
  local size = file:seek("end")
  file:close()
  return size
end

assert(os.setlocale(""))
-- LuaJIT formats numbers by itself, and plain Lua asks the C library.
assert(rawget(_G, "jit") or string.format("%.1f", 1 / 2) == "0,5")

local options = {y_up = true, margin = 1 / 2}
local capture = moonbeam.stream("stream.jsonl", options)
play(capture)
local size_while_open = size_of("stream.jsonl")
assert(capture:close())
assert(size_while_open == size_of("stream.jsonl"))

for _, limit in ipairs({1, 7, 39, 40, 100}) do
  capture = moonbeam.keep_last(limit, options)
  play(capture)
  assert(not capture:save("no-folder/last.jsonl"))
  assert(not capture:save("/dev/full"))
  assert(capture:save("last-" .. limit .. ".jsonl"))
end

for _, failed in ipairs({moonbeam.stream("no-folder/a.jsonl"), moonbeam.stream("/dev/full"), moonbeam.keep_last(0)}) do
  play(failed)
  assert(failed.error and not failed:close())
end
capture = moonbeam.keep_last(1)
for _ = 1, 2 do capture:shape({id = "twice", points = {0, 0}}) end
assert(not capture:end_frame() and capture.error)

-- A slip of the game's ends the recording, and is not raised.
for _, slip in ipairs({
  function(each) each:shape() end,
  function(each) each:shape({id = "a", points = {{0, 0}, {1, 1}}}) end,
  function(each) each:contact("a", "b", {x = 0, y = 1}) end,
  function(each) each:ray({from = {0, 0}}) end,
  function(each) each:teleported() end,
}) do
  capture = moonbeam.keep_last(1)
  slip(capture)
  assert(not capture:end_frame() and capture.error)
end
assert(moonbeam.stream().error and moonbeam.keep_last().error and moonbeam.keep_last(1, {margin = {}}).error)
assert(not moonbeam.keep_last(1):save())
