-- Only physics is used, so the test runs without a screen or sound.
-- luacheck: globals love
function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = name == "physics" end
end
