-- Only physics is used, so the example runs without a screen or sound.
function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = name == "physics" end
end
