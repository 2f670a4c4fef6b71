-- Two real collision bugs on love.physics, and a minute of healthy play, recorded for Moonbeam.
--
--     love docs/examples/engines/love seam|tunnel|healthy [FILE]
--
-- It prints what happened, and a sum of the final poses that is the same with and without a FILE.

-- luacheck: globals love
-- A game would keep a copy of the recorder beside its main.lua.
package.path = love.filesystem.getSource() .. "/../../../../app/recorders/?.lua;" .. package.path
local moonbeam = require("moonbeam_capture")

local physics = love.physics
local FRAMES_PER_SECOND = 60
local METER = 32 -- in pixels
local GRAVITY = 10 * METER

local world
local capture -- nil when nothing is recorded

local function attach(body, name, shape)
  local fixture = physics.newFixture(body, shape, 1)
  if capture then capture:name(fixture, name) end
  return fixture
end

local function add(name, kind, x, y, shape)
  local body = physics.newBody(world, x, y, kind)
  return body, attach(body, name, shape)
end

-- A frame is the poses from which a step starts.
local function step()
  if capture then capture:update(world, 1 / FRAMES_PER_SECOND) else world:update(1 / FRAMES_PER_SECOND) end
end

local scenarios = {}

-- A box slides along a level floor without friction, so nothing should slow it.
function scenarios.seam()
  local tiles, frames, speed = 6, 100, 85
  for i = 1, tiles do
    add("tile-" .. i, "static", (i - 0.5) * METER, METER / 2, physics.newRectangleShape(METER, METER))
  end
  local hero, fixture = add("hero", "dynamic", 16, -19, physics.newRectangleShape(24, 32))
  hero:setFixedRotation(true)
  fixture:setFriction(0)
  hero:setLinearVelocity(speed, 0)
  for frame = 0, frames - 1 do
    local before = hero:getLinearVelocity()
    step()
    local after = hero:getLinearVelocity()
    if before > speed / 2 and after < speed / 2 then
      print(string.format("seam on frame %d: the hero's speed fell from %g to %g", frame, before, after))
    end
  end
end

-- Box2D sweeps a body against other dynamic bodies only after setBullet(true), which this game forgets.
function scenarios.tunnel()
  local frames = 20
  add("ground", "static", 256, 16, physics.newRectangleShape(576, 32))
  local wall = add("wall", "dynamic", 262, -48.5, physics.newRectangleShape(4, 96))
  local bullet = add("bullet", "dynamic", 0, -64, physics.newCircleShape(4))
  bullet:setLinearVelocity(1500, 0)
  for frame = 0, frames - 1 do
    local was_before = bullet:getX() < wall:getX()
    step()
    if was_before and bullet:getX() > wall:getX() then
      print(string.format("tunnel on frame %d: the bullet is behind the wall at a speed of %g", frame + 1,
        (bullet:getLinearVelocity())))
    end
  end
end

local ROOM, GHOST, EVERYTHING = 2, 4, 0xFFFF

local function build_room()
  local function scenery(name, x, y, shape)
    local _, fixture = add(name, "static", x, y, shape)
    fixture:setFilterData(ROOM, EVERYTHING, 0)
  end
  scenery("room", 0, 0,
    physics.newChainShape(true, -448, 0, -448, -448, 448, -448, 448, 0, 192, 0, 64, 32, -64, 32, -192, 0))
  scenery("ramp", -96, -160, physics.newRectangleShape(0, 0, 192, 16, 0.3))
  scenery("peg", 48, -80, physics.newCircleShape(16))
  scenery("shelf", 112, -192, physics.newEdgeShape(-48, 12, 48, -12))
  local _, gate = add("gate", "static", 0, -16, physics.newRectangleShape(64, 64))
  gate:setSensor(true)
end

local function add_filtered_toys()
  local _, ghost = add("ghost", "dynamic", 160, -32, physics.newCircleShape(19))
  ghost:setFilterData(GHOST, ROOM, 0)
  for _, x in ipairs({288, 296}) do
    local _, twin = add("twin", "dynamic", x, -32, physics.newRectangleShape(24, 24))
    twin:setGroupIndex(-1)
  end
  -- The arm overlaps its hub, and the joint lets it.
  local hub = add("hub", "static", 288, -320, physics.newCircleShape(10))
  local arm = add("arm", "dynamic", 320, -320, physics.newRectangleShape(80, 8))
  physics.newRevoluteJoint(hub, arm, 288, -320, false)
end

local function regular_polygon(corners, radius)
  local points = {}
  for i = 1, corners do
    table.insert(points, radius * math.cos(2 * math.pi * i / corners))
    table.insert(points, radius * math.sin(2 * math.pi * i / corners))
  end
  return physics.newPolygonShape(points)
end

local function spawn(number)
  local name, kind = "toy-" .. number, number % 4
  local shape = kind == 0 and physics.newCircleShape(13) or kind == 1 and physics.newRectangleShape(32, 16)
    or regular_polygon(3 + number % 5, 16)
  local toy, fixture = add(name, "dynamic", number * 37 % 90 * 3.2 - 144, -256, shape)
  if kind == 1 then attach(toy, name .. "-head", physics.newCircleShape(16, 0, 11)) end
  toy:setAngularVelocity(number % 7 - 3)
  fixture:setRestitution(0.3)
  return toy
end

-- Returns whether the ray hit.
local function cast(x, y, dx, dy, mask)
  local ray = {from = {x, y}, to = {x + dx, y + dy}, mask = mask}
  world:rayCast(x, y, x + dx, y + dy, function(fixture, hit_x, hit_y, _, _, fraction)
    if fixture:isSensor() or mask and fixture:getFilterData() ~= mask then return -1 end
    ray.hit, ray.point = fixture, {hit_x, hit_y}
    return fraction
  end)
  if capture then capture:world_ray(world, ray) end
  return ray.hit ~= nil
end

local function teleport(body, x, y)
  body:setPosition(x, y)
  body:setAwake(true)
  if capture then capture:teleported(body) end
end

-- A room in which things fall, roll, stack, sleep, swing, come and go.
function scenarios.healthy()
  local frames_per_spawn, most_spawned = 45, 14
  local ray_hits, sensor_entries, disabled_contacts, sleeping_frames = 0, 0, 0, 0
  build_room()
  add_filtered_toys()
  local top_crate
  for i = 0, 3 do top_crate = add("crate", "dynamic", 384, -18 - 34 * i, physics.newRectangleShape(32, 32)) end
  local platform = add("platform", "static", -384, -64, physics.newRectangleShape(64, 8))
  local lift = add("lift", "kinematic", -288, -32, physics.newRectangleShape(64, 8))
  add("rider", "dynamic", -288, -52, physics.newRectangleShape(24, 24))
  local jumper = add("jumper", "dynamic", -384, -16, physics.newRectangleShape(16, 24))
  local traveller = add("traveller", "dynamic", -160, -224, physics.newCircleShape(13))

  local function begin_contact(a, b)
    if a:isSensor() or b:isSensor() then sensor_entries = sensor_entries + 1 end
  end
  -- The platform holds the jumper only once its feet are above it.
  local function pre_solve(a, b, contact)
    if (a:getBody() == platform or b:getBody() == platform) and jumper:getY() > platform:getY() - 14 then
      contact:setEnabled(false)
      disabled_contacts = disabled_contacts + 1
    end
  end
  world:setCallbacks(begin_contact, nil, pre_solve)

  local spawned = {}
  for frame = 0, 60 * FRAMES_PER_SECOND - 1 do
    if frame % frames_per_spawn == 0 then
      if #spawned == most_spawned then table.remove(spawned, 1):destroy() end
      table.insert(spawned, spawn(frame / frames_per_spawn))
    end
    if frame % (4 * FRAMES_PER_SECOND) == 0 then jumper:setLinearVelocity(0, -8 * METER) end
    if frame % (5 * FRAMES_PER_SECOND) == 0 then
      teleport(jumper, -384, -16)
      teleport(traveller, -176, -212)
      traveller:setLinearVelocity(0, 0)
    end
    lift:setLinearVelocity(0, -math.sin(frame / FRAMES_PER_SECOND) * METER / 2)
    -- One ray sweeps the room, and one looks down from inside the traveller.
    if cast(0, -352, 416 * math.cos(frame / 50), 416 * math.sin(frame / 50)) then ray_hits = ray_hits + 1 end
    cast(traveller:getX(), traveller:getY(), 0, METER, frame % 2 == 1 and ROOM or nil)
    step()
    if not top_crate:isAwake() then sleeping_frames = sleeping_frames + 1 end
  end
  print(string.format("healthy: %d ray hits, %d sensor entries, %d disabled contacts, %d frames of sleep", ray_hits,
    sensor_entries, disabled_contacts, sleeping_frames))
end

local function main(scenario, path)
  if not scenarios[scenario] then
    io.stderr:write("usage: love docs/examples/engines/love seam|tunnel|healthy [FILE]\n")
    return 2
  end
  physics.setMeter(METER)
  world = physics.newWorld(0, GRAVITY)
  capture = path and moonbeam.stream(path, moonbeam.love_options())
  scenarios[scenario]()
  local sum = 0
  for _, body in ipairs(world:getBodies()) do sum = sum + body:getX() + body:getY() + body:getAngle() end
  print(string.format("sum of the final poses: %.17g", sum))
  if not capture or capture:close() then return 0 end
  io.stderr:write(capture.error, "\n")
  return 1
end

function love.run()
  local arguments = love.arg.parseGameArguments(arg)
  return function() return main(arguments[1], arguments[2]) end
end

-- LÖVE's own handler wants a window, and ends with status 0 without one.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
