-- Plays the scene that its argument names, while OpenAL records.
local vsprite = require "vsprite"

local isWhole = arg[2] == "whole"
local sprite = vsprite.newSprite("clips/talk.webm", isWhole and {leads = true, language = "fr"} or nil)
local steps = isWhole and {
  function() sprite:play() end,
  function() return sprite:isPlaying() end,
} or {
  function() sprite:play({loops = math.huge}) end,
  function() sprite:pause() end,
  function() sprite:resume() end,
  function() sprite:setLanguage("fr") end,
  function() sprite:setSpeed(2) end,
  function() sprite:release() end,
}
local waited = 0

-- A step that returns true is taken again.
function love.update(dt)
  waited = waited + math.min(dt, 0.05)
  if waited > 0.7 and #steps == 0 then
    love.event.quit()
  elseif waited > 0.7 and not steps[1]() then
    table.remove(steps, 1)
    waited = 0
  end
  vsprite.update(dt)
end
