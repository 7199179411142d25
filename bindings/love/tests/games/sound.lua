-- Plays the scene that its argument names, while OpenAL records.
local vsprite = require "vsprite"

local sprite = vsprite.newSprite("clips/talk.webm", arg[2] == "whole" and {leads = true, language = "fr"} or nil)
local paused
local steps = ({
  whole = {
    function() sprite:play() end,
    function() return sprite:isPlaying() end,
  },
  commands = {
    function() sprite:play({loops = math.huge}) end,
    function() sprite:pause() end,
    function() sprite:resume() end,
    function() sprite:setLanguage("fr") end,
    function() sprite:setSpeed(2) end,
    function() sprite:release() end,
  },
  interrupted = {
    function() sprite:play() end,
    function() sprite:pause() end,
    function() sprite:resume() end,
    function() sprite:pause() end,
    function() sprite:resume() end,
    function() return sprite:isPlaying() end,
  },
  muted = {
    function() sprite:play({loops = math.huge}) end,
    function() paused = love.audio.pause() end,
    function() sprite:setLanguage("fr") end,
    function() love.audio.play(paused) end,
    function() sprite:release() end,
  },
})[arg[2]]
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
