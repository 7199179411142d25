-- LÖVE's graphics state: borrowing it from the game, and noticing that its context is new.
jit.off(true, true) -- init.lua says why.

local state = {}

local canary = require("love.math").newTransform()

-- When the game ends, a finaliser may run after LÖVE's modules have gone. Their objects go first.
function state.hasWindow()
  return love.graphics ~= nil and pcall(canary.reset, canary) and love.graphics.isActive()
end

-- love.window.setMode empties every Canvas, and LÖVE does not tell. But it also makes a Font forget its glyphs,
-- and only then does this one find "b" in a fallback that came after it had looked.
function state.newLossTest()
  require "love.font"
  local pixels = require("love.image").newImageData(3, 1)
  pixels:setPixel(1, 0, 1, 1, 1, 1)
  local font = love.graphics.newImageFont(pixels, "a")
  local width = font:getWidth("b")
  font:setFallbacks(love.graphics.newImageFont(pixels, "b"))
  return function() return font:getWidth("b") ~= width end
end

-- love.graphics.stencil turns colour off in a way that no call reads or restores, but for another call of it
-- that an error cuts short. That needs the arguments of the one that is under way.
local function resumeStencil()
  local level, caller = 2, debug.getinfo(2, "f")
  while caller and caller.func ~= love.graphics.stencil do
    level = level + 1
    caller = debug.getinfo(level, "f")
  end
  if caller then
    local action, value = select(2, debug.getlocal(level, 2)), select(2, debug.getlocal(level, 3))
    pcall(love.graphics.stencil, error, type(action) == "string" and action or nil, tonumber(value), true)
  end
end

-- Calls `work`, whose draws are plain, whatever the game has set.
function state.borrow(work)
  local graphics = love.graphics
  graphics.push("all")
  graphics.setColor(1, 1, 1, 1)
  graphics.setColorMask()
  graphics.setStencilTest()
  graphics.setDepthMode()
  graphics.setMeshCullMode("none")
  graphics.setWireframe(false)
  work()
  graphics.pop()
  resumeStencil()
end

-- Draws replace what they cover, unless it `blends`. LÖVE has no viewport, so a transform and the scissor stand for it.
function state.aim(canvas, viewport, blends)
  local graphics = love.graphics
  graphics.setCanvas(canvas)
  graphics.setBlendMode(blends and "alpha" or "replace", "premultiplied")
  graphics.origin()
  if viewport then
    graphics.setScissor(viewport.x, viewport.y, viewport.width, viewport.height)
    graphics.translate(viewport.x + viewport.width / 2, viewport.y + viewport.height / 2)
    graphics.scale(viewport.width / 2, viewport.height / 2)
  else
    graphics.setScissor()
  end
end

return state
