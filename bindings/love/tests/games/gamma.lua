local vsprite = require "vsprite"
local tools = require "tools"
local graphics = love.graphics

assert(graphics.isGammaCorrect())
local sprite = tools.sprite("hero", 2)
local plain = graphics.newShader("vec4 effect(vec4 c, Image i, vec2 uv, vec2 p) { return Texel(i, uv) * c; }")

local function onGrey(shader, draw)
  return tools.render(function()
    graphics.clear(0.5, 0.5, 0.5, 1)
    graphics.setColor(0.5, 1, 0.7, 0.6)
    graphics.setShader(shader)
    draw()
  end)
end

local function compare()
  local image = tools.png(sprite:getFrame())
  local expected = onGrey(nil, function() graphics.draw(image) end)
  tools.alike(onGrey(nil, function() sprite:draw(20, 16) end), expected, 2)
  tools.alike(onGrey(plain, function() sprite:draw(20, 16) end), expected, 2)
  tools.alike(onGrey(nil, function() graphics.draw(sprite:getTexture()) end), expected, 2)
end

compare()
vsprite.setExact(true)
sprite:play({loops = math.huge})
tools.warm()
compare()
sprite:play({count = 1, offset = sprite:getFrame(), fade = 0.01}) -- A fade between two of the same is no change.
vsprite.update(0.005)
compare()
love.window.setMode(300, 200)
compare()
love.event.quit()
