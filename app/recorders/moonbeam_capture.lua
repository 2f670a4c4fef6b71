-- Records a game's collisions for Moonbeam. It runs on LÖVE 11, LuaJIT, and Lua 5.1 or later.
--
--     local moonbeam = require("moonbeam_capture")
--     local capture = moonbeam.stream("game.jsonl", moonbeam.love_options())  -- or moonbeam.keep_last(600, ...)
--     capture:name(hero_fixture, "hero")  -- optional
--     capture:update(world, dt)           -- in place of world:update(dt)
--
-- A game with its own collision code gives every shape on every frame, with the keys of the capture format:
--
--     capture:shape({id = "hero", points = {0, 0, 16, 0, 16, 32, 0, 32}, position = {x, y}})
--     capture:contact("floor", "hero", {0, -1}, depth)
--     capture:end_frame()
--
-- Give the poses for which the contacts were found, before the shapes are pushed apart. Moving the second shape by
-- depth times normal parts the two. Angles are degrees, and y runs down, unless the options say otherwise. Mark
-- floors and walls as `static`, a jump as `teleport`, and a one-way platform with the direction that it is `facing`.
--
-- A failure sets `capture.error` and ends the recording. It is never raised.

-- luacheck: read globals love
local moonbeam = {}

local Capture = {}
Capture.__index = Capture

---- JSON ----

local function number_text(value)
  if value ~= value then return '"NaN"' end
  if value == math.huge then return '"Infinity"' end
  if value == -math.huge then return '"-Infinity"' end
  if value == 0 then return 1 / value < 0 and "-0.0" or "0" end
  local text = string.format("%.15g", value)
  if tonumber(text) ~= value then text = string.format("%.17g", value) end
  -- Plain Lua writes the locale's decimal sign.
  return (text:gsub("[^0-9e+-]+", "."))
end

local function whole_text(value)
  return string.format(math.type and math.type(value) == "integer" and "%d" or "%.0f", value)
end

-- The well-formed characters of more than one byte.
local UTF8_FORMS = {
  "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

local function escape_byte(byte)
  return string.format("\\u%04x", byte:byte())
end

-- A byte that is not UTF-8 is taken as Latin-1.
local function escape_character(bytes)
  local valid = ""
  for _, form in ipairs(UTF8_FORMS) do valid = bytes:match(form) or valid end
  return valid .. bytes:sub(#valid + 1):gsub(".", escape_byte)
end

local function string_text(text)
  return '"' .. text:gsub('[%z\1-\31"\\]', escape_byte):gsub("[\128-\255][\128-\191]*", escape_character) .. '"'
end

local function id_text(id)
  if id == nil then return "null" end
  return string_text(type(id) == "number" and number_text(id):gsub('"', "") or tostring(id))
end

local function point_text(point, first)
  return "[" .. number_text(point[first or 1]) .. "," .. number_text(point[(first or 1) + 1]) .. "]"
end

local function list_text(items)
  return "[" .. table.concat(items, ",") .. "]"
end

local function points_text(points)
  local items = {}
  for i = 1, #points - 1, 2 do items[#items + 1] = point_text(points, i) end
  return list_text(items)
end

local function ids_text(ids)
  local items = {}
  for i, id in ipairs(ids) do items[i] = id_text(id) end
  return list_text(items)
end

---- Shapes, and what changed on them ----

-- Each key of a shape, how it is written, and what is written when a shape stops giving it.
local KEYS = {
  {"points", points_text, "[]"}, {"radius", number_text, "0"}, {"skin", number_text, "0"},
  {"chain", tostring, "false"}, {"one_sided", tostring, "false"}, {"static", tostring, "false"},
  {"sensor", tostring, "false"}, {"body", id_text, "null"}, {"category", whole_text, "1"},
  {"mask", whole_text, "18446744073709551615"}, {"group", whole_text, "0"}, {"facing", point_text, "null"},
  {"position", point_text, "[0,0]"}, {"angle", number_text, "0"},
}

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for i = 1, math.max(#a, #b) do
    if a[i] ~= b[i] then return false end
  end
  return true
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for i = 1, #value do result[i] = value[i] end
  return result
end

-- `texts` holds the JSON of some keys.
local function shape_text(id, texts)
  local parts = {'{"id":' .. id}
  for _, key in ipairs(KEYS) do
    if texts[key[1]] then parts[#parts + 1] = '"' .. key[1] .. '":' .. texts[key[1]] end
  end
  if texts.teleport then parts[#parts + 1] = '"teleport":true' end
  return table.concat(parts, ",") .. "}"
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

local function member(key, items)
  return #items > 0 and ',"' .. key .. '":' .. list_text(items) or ""
end

local function line_text(frame, removed, changes)
  local shapes = {}
  for i, id in ipairs(sorted_keys(changes)) do shapes[i] = shape_text(id, changes[id]) end
  return '{"frame":' .. whole_text(frame.number) .. member("removed", removed) .. member("shapes", shapes)
    .. frame.answers .. "}\n"
end

local function replay(shapes, frame)
  for _, id in ipairs(frame.removed) do shapes[id] = nil end
  for id, texts in pairs(frame.changes) do
    shapes[id] = shapes[id] or {}
    for _, key in ipairs(KEYS) do shapes[id][key[1]] = texts[key[1]] or shapes[id][key[1]] end
  end
end

---- A capture ----

local function start_frame(capture)
  capture.changes, capture.contacts, capture.rays, capture.ignored, capture.notes = {}, {}, {}, {}, {}
end

local function fail(capture, message)
  capture.error, capture.recording = message, false
end

-- Whatever goes wrong in `work` ends the recording, and not the game.
local function guarded(capture, work, ...)
  if not capture.recording then return end
  local done, result = pcall(work, capture, ...)
  if done then return result end
  fail(capture, tostring(result))
end

local function read_options(capture, options)
  capture.lists_contacts = options.lists_contacts ~= false
  capture.header = string.format(
    '{"format":"moonbeam-capture","version":1,"y_up":%s,"radians":%s,"tolerance":%s,"margin":%s}\n',
    tostring(options.y_up == true), tostring(options.radians == true), number_text(options.tolerance or 0.0001),
    number_text(options.margin or 0))
end

local function new_capture(options)
  local capture = setmetatable({
    frame = 0, recording = true, latest = {},
    -- For love.physics.
    fixtures = {}, ids = {}, copies = {}, unnamed_count = 0, disabled = {},
  }, Capture)
  start_frame(capture)
  guarded(capture, read_options, options or {})
  return capture
end

local function write(capture, text)
  local written, message = capture.file:write(text)
  if written then written, message = capture.file:flush() end
  if not written then fail(capture, message) end
end

-- Starts a capture that writes each frame as it ends. `options` may have the keys of the format's header, and
-- `lists_contacts = false` for a game that records only shapes and rays.
function moonbeam.stream(path, options)
  local capture = new_capture(options)
  guarded(capture, function()
    local file, message = io.open(path, "wb")
    capture.file = file
    if file then write(capture, capture.header) else fail(capture, message) end
  end)
  return capture
end

-- Starts a capture that keeps the last frames in memory for `save`.
function moonbeam.keep_last(frames, options)
  local capture = new_capture(options)
  capture.limit, capture.kept, capture.first, capture.oldest = frames, {}, 0, {}
  if type(frames) ~= "number" or frames < 1 then fail(capture, "at least one frame must be kept") end
  return capture
end

-- Says that the shape exists on this frame. Its points are {x, y, x, y, ...}. A shape that a frame does not give
-- is removed.
function Capture:shape(shape)
  if shape.id == nil or not shape.points or #shape.points < 2 then
    return fail(self, "a shape has no id or no points")
  end
  local id = id_text(shape.id)
  local state = self.latest[id] or {values = {}, texts = {}}
  if state.seen_on == self.frame then return fail(self, "two shapes of one frame have the id " .. id) end
  local changed = {teleport = state.seen_on and shape.teleport or nil}
  self.latest[id], state.seen_on = state, self.frame
  for _, key in ipairs(KEYS) do
    local name, to_text, default = key[1], key[2], key[3]
    local value = shape[name] or nil
    if not same(value, state.values[name]) then
      local text = value and to_text(value) or default
      if text ~= (state.texts[name] or default) then changed[name] = text end
      state.values[name], state.texts[name] = copy(value), text
    end
  end
  if next(changed) then self.changes[id] = changed end
end

-- Moving `b` by depth times the normal {x, y} parts the two. Either may be nil.
function Capture:contact(a, b, normal, depth)
  table.insert(self.contacts, '{"a":' .. id_text(a) .. ',"b":' .. id_text(b)
    .. (normal and ',"normal":' .. point_text(normal) or "") .. (depth and ',"depth":' .. number_text(depth) or "")
    .. "}")
end

-- Takes {from = {x, y}, to = {x, y}, hit = id, point = {x, y}, mask = bits, ignore = {id, ...}}.
function Capture:ray(ray)
  table.insert(self.rays, '{"from":' .. point_text(ray.from) .. ',"to":' .. point_text(ray.to) .. ',"hit":'
    .. id_text(ray.hit or nil) .. (ray.hit and ray.point and ',"point":' .. point_text(ray.point) or "")
    .. (ray.mask and ',"mask":' .. whole_text(ray.mask) or "")
    .. (ray.ignore and #ray.ignore > 0 and ',"ignore":' .. ids_text(ray.ignore) or "") .. "}")
end

-- Says that the game lets the two pass through each other on this frame.
function Capture:ignore(a, b)
  table.insert(self.ignored, ids_text({a, b}))
end

-- Adds a line to this frame's note.
function Capture:note(text)
  table.insert(self.notes, tostring(text))
end

local function end_frame(self)
  local gone = {}
  for id, state in pairs(self.latest) do
    if state.seen_on ~= self.frame then gone[id], self.latest[id] = true, nil end
  end
  local frame = {number = self.frame, removed = sorted_keys(gone), changes = self.changes}
  frame.answers = (self.lists_contacts and #self.contacts == 0 and ',"contacts":[]' or "")
    .. member("contacts", self.contacts) .. member("ignored", self.ignored) .. member("rays", self.rays)
    .. (#self.notes > 0 and ',"note":' .. string_text(table.concat(self.notes, "\n")) or "")
  if self.file then
    write(self, line_text(frame, frame.removed, frame.changes))
  else
    self.kept[self.frame] = frame
    if self.frame - self.first >= self.limit then self.kept[self.first], self.first = nil, self.first + 1 end
    if self.frame == 0 or self.first > 0 then replay(self.oldest, self.kept[self.first]) end
  end
  self.frame = self.frame + 1
  start_frame(self)
end

-- Returns false after a failure.
function Capture:end_frame()
  guarded(self, end_frame)
  return self.recording
end

local function save(self, path)
  local lines = {self.header}
  for number = self.first, self.frame - 1 do
    local frame = self.kept[number]
    lines[#lines + 1] = number == self.first and line_text(frame, {}, self.oldest)
      or line_text(frame, frame.removed, frame.changes)
  end
  local file, open_message = io.open(path, "wb")
  if not file then return nil, open_message end
  local written, write_message = file:write(table.concat(lines))
  local closed, close_message = file:close()
  if written and closed then return true end
  return nil, write_message or close_message
end

-- Writes the kept frames, the first of them with every shape. Returns true, or nil and a message. Recording goes
-- on, even if this fails.
function Capture:save(path)
  if not self.recording then return nil, self.error or "the capture is closed" end
  if not self.kept then return nil, "a streamed capture keeps no frames to save" end
  local done, saved, message = pcall(save, self, path)
  if done then return saved, message end
  return nil, tostring(saved)
end

-- Returns true, or nil and the failure that ended the recording.
function Capture:close()
  if self.file then self.file:close() end
  self.file, self.kept, self.recording = nil, nil, false
  return not self.error or nil, self.error
end

---- love.physics ----

local ALL_CATEGORIES = 0xFFFF

-- The options for love.physics. Call it after love.physics.setMeter.
function moonbeam.love_options()
  local meter = love.physics.getMeter()
  -- Box2D keeps to a face until another is better by a fraction of its slop of 0.005 m. Its skins have square
  -- corners, and two of them meet up to (sqrt(2) - 1) * 0.02 m before round ones.
  return {radians = true, tolerance = meter / 400, margin = meter / 100}
end

-- Gives a fixture its id. A name that is in use gets a number after it.
function Capture:name(fixture, name)
  if self.fixtures[fixture] then self.ids[self.fixtures[fixture].id] = nil end
  local id = name
  while self.ids[id] and not self.ids[id]:isDestroyed() do
    self.copies[name] = (self.copies[name] or 1) + 1
    id = name .. "-" .. self.copies[name]
  end
  -- It counts as a jump, in case the id was another shape's on the frame before.
  self.fixtures[fixture], self.ids[id] = {id = id, jumped = true}, fixture
end

local function known(capture, fixture)
  if not capture.fixtures[fixture] then
    capture.unnamed_count = capture.unnamed_count + 1
    capture:name(fixture, fixture:getShape():getType() .. "-" .. capture.unnamed_count)
  end
  return capture.fixtures[fixture]
end

-- Call this with setPosition, so that the jump is not taken for a tunnel.
function Capture:teleported(body)
  for _, fixture in ipairs(body:getFixtures()) do known(self, fixture).jumped = true end
end

-- Adds the game's answer to a ray that it cast among the poses from which the next `update` starts. It takes what
-- `ray` takes, with fixtures in place of ids.
function Capture:world_ray(world, ray)
  local ignore, x, y = {}, ray.from[1], ray.from[2]
  for i, fixture in ipairs(ray.ignore or {}) do ignore[i] = known(self, fixture).id end
  -- Box2D's rays by design do not see a shape in which they start.
  world:queryBoundingBox(x, y, x, y, function(fixture)
    if fixture:testPoint(x, y) then table.insert(ignore, known(self, fixture).id) end
    return true
  end)
  self:ray({from = ray.from, to = ray.to, hit = ray.hit and known(self, ray.hit).id, point = ray.point,
    mask = ray.mask, ignore = ignore})
end

-- One by one, because getPoints raises an error for a long chain.
local function chain_points(source)
  local points = {}
  for i = 1, source:getVertexCount() do points[2 * i - 1], points[2 * i] = source:getPoint(i) end
  return points
end

local function record_fixture(capture, fixture, pose, body_id)
  local state, source = known(capture, fixture), fixture:getShape()
  local kind = source:getType()
  local category, mask, group = fixture:getFilterData()
  -- LÖVE cannot change a chain once it is made.
  if kind == "chain" and not state.points then state.points = chain_points(source) end
  capture:shape({
    id = state.id, body = body_id, teleport = state.jumped, position = {pose.x, pose.y}, angle = pose.angle,
    points = state.points or kind == "circle" and {source:getPoint()} or {source:getPoints()}, chain = kind == "chain",
    [kind == "circle" and "radius" or "skin"] = source:getRadius(),
    static = fixture:getBody():getType() ~= "dynamic", sensor = fixture:isSensor(),
    category = category, mask = mask ~= ALL_CATEGORIES and mask, group = group,
  })
  state.jumped = false
end

-- Returns the pose of each body.
local function record_shapes(capture, world)
  for fixture, state in pairs(capture.fixtures) do
    if fixture:isDestroyed() then
      capture.fixtures[fixture] = nil
      if capture.ids[state.id] == fixture then capture.ids[state.id] = nil end
    end
  end
  local poses = {}
  for _, body in ipairs(world:getBodies()) do
    poses[body] = {x = body:getX(), y = body:getY(), angle = body:getAngle()}
    local fixtures = body:isActive() and body:getFixtures() or {}
    local body_id = #fixtures > 1 and known(capture, fixtures[1]).id
    for _, fixture in ipairs(fixtures) do record_fixture(capture, fixture, poses[body], body_id) end
  end
  return poses
end

local function is_at(poses, fixture)
  local body = fixture:getBody()
  local pose = poses[body]
  return pose and body:getX() == pose.x and body:getY() == pose.y and body:getAngle() == pose.angle
end

local function is_present(capture, id)
  local state = capture.latest[id_text(id)]
  return state and state.seen_on == capture.frame
end

local function rests(fixture)
  return fixture:getBody():getType() == "static" or not fixture:getBody():isAwake()
end

-- A set of pairs of fixtures is a table from a key to the two ids.
local function pair_key(capture, a, b)
  local first, second = tostring(known(capture, a).id), tostring(known(capture, b).id)
  if second < first then first, second = second, first end
  return first .. "\0" .. second, {first, second}
end

local function filters_allow(a, b)
  if a:getBody() == b:getBody() or a:isSensor() or b:isSensor() then return false end
  local category, mask, group = a:getFilterData()
  local other_category, other_mask, other_group = b:getFilterData()
  if group ~= 0 and group == other_group then return group > 0 end
  local band = require("bit").band
  return band(mask, other_category) ~= 0 and band(other_mask, category) ~= 0
end

-- Box2D has a contact, touching or not, for every pair whose boxes meet, unless a joint or the game's contact
-- filter refused it, or no step has seen the pair since the game moved, activated or unmasked one of the two.
-- Looking for the gaps runs none of the game's code.
local function add_refused_pairs(capture, world, refused)
  local with_contact = {}
  for _, contact in ipairs(world:getContacts()) do with_contact[pair_key(capture, contact:getFixtures())] = true end
  for _, body in ipairs(world:getBodies()) do
    for _, fixture in ipairs(body:getType() == "dynamic" and body:isActive() and body:getFixtures() or {}) do
      for child = 1, fixture:getShape():getChildCount() do
        local left, top, right, bottom = fixture:getBoundingBox(child)
        world:queryBoundingBox(left, top, right, bottom, function(other)
          local key, ids = pair_key(capture, fixture, other)
          if not with_contact[key] and filters_allow(fixture, other) then refused[key] = ids end
          return true
        end)
      end
    end
  end
end

local function add_answer(capture, step, contact, a, b)
  if not step.by_contact[contact] then
    step.by_contact[contact] = {}
    table.insert(step.answers, step.by_contact[contact])
  end
  local answer = step.by_contact[contact]
  answer.key, answer.ids = pair_key(capture, a, b)
  answer.a, answer.b, answer.normal = known(capture, a).id, known(capture, b).id, {contact:getNormal()}
  answer.enabled = contact:isEnabled()
end

-- Returns what is known of the step so far.
local function before_step(capture, world)
  -- A pair that was disabled within the last step may have passed through since the frame before.
  local step = {poses = record_shapes(capture, world), passing = capture.disabled, answers = {}, by_contact = {}}
  capture.disabled = {}
  add_refused_pairs(capture, world, step.passing)
  -- Box2D keeps the contacts of sleeping bodies, and calls nothing for them.
  for _, contact in ipairs(world:getContacts()) do
    local a, b = contact:getFixtures()
    if contact:isTouching() and rests(a) and rests(b) and not a:isSensor() and not b:isSensor() then
      add_answer(capture, step, contact, a, b)
    end
  end
  return step
end

local function within_step(capture, step, a, b, contact)
  -- The sweep against tunnelling calls this again, for poses within the step.
  if is_at(step.poses, a) and is_at(step.poses, b) then add_answer(capture, step, contact, a, b) end
  if not contact:isEnabled() then
    local key, ids = pair_key(capture, a, b)
    capture.disabled[key] = ids
  end
end

local function after_step(capture, step)
  for _, answer in ipairs(step.answers) do
    if answer.enabled then capture:contact(answer.a, answer.b, answer.normal) end
    step.passing[answer.key] = not answer.enabled and answer.ids or nil
  end
  for _, key in ipairs(sorted_keys(step.passing)) do
    local a, b = step.passing[key][1], step.passing[key][2]
    if is_present(capture, a) and is_present(capture, b) then capture:ignore(a, b) end
  end
end

-- Calls world:update(...), and records the poses from which it starts with the contacts that it finds for them.
-- Only preSolve sees those, since afterwards the bodies have moved. LÖVE tells no depths. An error in the game's
-- own callbacks is raised as without a recorder.
function Capture:update(world, ...)
  local step = guarded(self, before_step, world)
  if not self.recording then
    world:update(...)
    return false
  end
  local begin_contact, end_contact, pre_solve, post_solve = world:getCallbacks()
  local function listen(a, b, contact, ...)
    if pre_solve then pre_solve(a, b, contact, ...) end
    guarded(self, within_step, step, a, b, contact)
  end
  world:setCallbacks(begin_contact, end_contact, listen, post_solve)
  world:update(...)
  if not world:isDestroyed() then
    -- A callback may have set others.
    local callbacks = {world:getCallbacks()}
    if callbacks[3] == listen then world:setCallbacks(callbacks[1], callbacks[2], pre_solve, callbacks[4]) end
  end
  guarded(self, after_step, step)
  return self:end_frame()
end

for _, name in ipairs({"shape", "contact", "ray", "ignore", "note", "name", "teleported", "world_ray"}) do
  local work = Capture[name]
  Capture[name] = function(self, ...) guarded(self, work, ...) end
end

return moonbeam
