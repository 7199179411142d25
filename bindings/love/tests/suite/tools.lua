-- What the tests share. The clips are 64 by 48, at ten frames a second, with their pivot at (20, 16).
local vsprite = require "vsprite"

local tools = {}

function tools.sprite(name, frame)
  local sprite = vsprite.newSprite("clips/" .. (name or "hero") .. ".webm")
  sprite:setFrame(frame or 0)
  sprite:wait()
  return sprite
end

-- The bytes of a canvas after `draw`.
function tools.render(draw, width, height)
  local canvas = love.graphics.newCanvas(width or 64, height or 48)
  love.graphics.push("all")
  love.graphics.setCanvas({canvas, stencil = true})
  draw()
  love.graphics.pop()
  return canvas:newImageData():getString()
end

function tools.corner(sprite)
  return tools.render(function() sprite:draw(20, 16) end)
end

function tools.exported(name, frame)
  local size = 64 * 48 * 4
  return love.filesystem.read("clips/" .. name .. ".rgba"):sub(frame * size + 1, (frame + 1) * size)
end

function tools.png(frame)
  return love.graphics.newImage(("clips/hero/%04d.png"):format(frame))
end

-- A GPU may round differently from the library, by a level.
function tools.alike(got, expected, tolerance)
  assert(#got == #expected and #got > 0, "the sizes differ")
  for at = 1, #got do
    if math.abs(got:byte(at) - expected:byte(at)) > (tolerance or 1) then
      error(("byte %d is %d, not %d"):format(at - 1, got:byte(at), expected:byte(at)), 2)
    end
  end
end

-- Plays all sprites until a whole loop needs no upload.
function tools.warm()
  local quiet, deadline = 0, love.timer.getTime() + 100
  while quiet < 24 do
    assert(love.timer.getTime() < deadline, "the uploads do not end")
    local before = vsprite.getStats().uploadedBytes
    vsprite.update(0.1)
    quiet = vsprite.getStats().uploadedBytes == before and quiet + 1 or 0
  end
end

-- Numbers are equal to within a thousandth.
function tools.same(got, expected)
  for at = 1, math.max(#got, #expected) do
    local a, b = got[at], expected[at]
    if a ~= b and not (type(a) == "number" and type(b) == "number" and math.abs(a - b) < 1e-3) then
      error(("value %d is %s, not %s"):format(at, tostring(a), tostring(b)), 2)
    end
  end
end

function tools.fails(part, ...)
  local isRight, message = pcall(...)
  if isRight or not message:find(part, 1, true) then
    error(("expected an error with '%s', and got %s"):format(part, tostring(message)), 2)
  end
end

return tools
