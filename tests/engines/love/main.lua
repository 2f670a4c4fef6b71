-- Ordinary things that games do, which must neither stop the recorder nor raise an alarm. Writes SCENARIO.jsonl.
--     love tests/engines/love SCENARIO
-- luacheck: globals love
local moonbeam = require("moonbeam_capture")
local physics = love.physics

local world, capture

local function add(name, kind, x, y, shape)
  local body = physics.newBody(world, x, y, kind)
  local fixture = physics.newFixture(body, shape, 1)
  capture:name(fixture, name)
  return body, fixture
end

local function hero_over_a_floor(y)
  add("floor", "static", 0, 320, physics.newRectangleShape(400, 40))
  return add("hero", "dynamic", 0, y, physics.newRectangleShape(20, 30))
end

local function play(steps)
  for _ = 1, steps do assert(capture:update(world, 1 / 60), capture.error) end
end

local scenarios = {}

scenarios["long-chain"] = function()
  local points = {}
  for i = 1, 5000 do points[2 * i - 1], points[2 * i] = 8 * i, 300 + 20 * math.sin(i / 20) end
  add("hills", "static", 0, 0, physics.newChainShape(false, points))
  add("ball", "dynamic", 100, 200, physics.newCircleShape(10))
end

function scenarios.respawn()
  local hero = hero_over_a_floor(250)
  for _, place in ipairs({{1000, 0}, {0, 286}}) do
    play(20)
    hero:setPosition(place[1], place[2])
    hero:setLinearVelocity(0, 1)
    capture:teleported(hero)
  end
end

function scenarios.pool()
  local hero = hero_over_a_floor(286)
  hero:setActive(false)
  play(10)
  hero:setActive(true)
end

function scenarios.mask()
  local _, fixture = hero_over_a_floor(250)
  fixture:setMask(1)
  play(32)
  fixture:setMask()
end

function scenarios.destroy()
  local hero = hero_over_a_floor(286)
  world:setCallbacks(nil, nil, function() hero:destroy() end)
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

function love.run()
  physics.setMeter(32)
  world = physics.newWorld(0, 320, true)
  capture = moonbeam.stream(arg[2] .. ".jsonl", moonbeam.love_options())
  scenarios[arg[2]]()
  play(60)
  assert(capture:close())
  os.exit(0)
end
