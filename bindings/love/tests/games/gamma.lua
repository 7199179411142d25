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

-- A slot's picture blends in linear light too, whatever its kind, and masks stay data.
local card, face = tools.sprite("card"), love.image.newImageData("clips/face.png")
local image, canvas = graphics.newImage(face), graphics.newCanvas(face:getDimensions())
canvas:renderTo(function() graphics.draw(image) end)
local function pixelOf(pixels, x, y)
  return pixels:sub(4 * (64 * y + x) + 1, 4 * (64 * y + x) + 4)
end
for _, picture in ipairs({face, image, canvas}) do
  card:fillSlot("portrait", picture)
  tools.alike(pixelOf(onGrey(nil, function() card:draw(20, 16) end), 52, 26),
              pixelOf(onGrey(nil, function() graphics.draw(image, 24, 6, 0, 0.8) end), 52, 26), 2)
end
card:fillSlot("portrait")
card:setMaskColor("team", 0.2, 0.5, 1)
local placed = tools.corner(card)
tools.alike(pixelOf(placed, 12, 16), string.char(40, 100, 200, 255), 4)
card:getTexture()
tools.alike(tools.corner(card), placed, 2)
card:setFrame(11)
card:wait()
local masks = card:getMaskTexture():newImageData():getString()
tools.alike(pixelOf(masks, 12, 20):sub(1, 1), string.char(255 - 11 * 20 / 3), 3)
love.event.quit()
