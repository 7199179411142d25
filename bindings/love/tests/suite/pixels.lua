-- Sprites look as `vsprite export` says, and as LÖVE's own Image of the same frame does in every state.
local vsprite = require "vsprite"
local tools = require "tools"
local graphics, alike, corner, exported, render = love.graphics, tools.alike, tools.corner, tools.exported, tools.render

local SWAP = [[
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) {
    vec4 texel = Texel(image, uv);
    return vec4(1.0 - texel.bgr, texel.a * uv.x) * color;
  }]]

local STATES = {
  {"the transform", function() graphics.translate(60, 5) graphics.rotate(0.6) graphics.scale(1.5, 0.8) end},
  {"the colour", function() graphics.setColor(1, 0.5, 0.25, 0.6) end},
  {"the scissor", function() graphics.setScissor(20, 14, 25, 20) end},
  {"the colour mask", function() graphics.setColorMask(true, false, true, true) end},
  {"a shader", function() graphics.setShader(graphics.newShader(SWAP)) graphics.setColor(1, 1, 0.5, 0.8) end},
  {"the stencil", function()
    graphics.stencil(function() graphics.circle("fill", 30, 20, 12) end)
    graphics.setStencilTest("greater", 0)
  end},
  {"adding", function() graphics.setBlendMode("add") graphics.setColor(1, 1, 1, 0.5) end},
  {"subtracting", function() graphics.setBlendMode("subtract") end},
  {"screening", function() graphics.setBlendMode("screen") end},
  {"replacing", function() graphics.setBlendMode("replace") end},
}

local function scene(setUp, draw)
  return render(function()
    graphics.clear(0.2, 0.4, 0.6, 1)
    setUp()
    draw()
    graphics.rectangle("fill", 0, 0, 5, 5) -- In the state that the draw left.
  end, 128, 96)
end

return function(test)
  test("every frame is exactly what vsprite export writes, light too", function()
    for _, name in ipairs({"hero", "lossy", "fire"}) do
      local sprite = tools.sprite(name)
      sprite:play()
      for frame = 0, 11 do
        alike(corner(sprite), exported(name, frame))
        vsprite.update(0.1)
      end
    end
  end)

  for _, state in ipairs(STATES) do
    test("a sprite obeys " .. state[1] .. " as an Image does", function()
      graphics.setDefaultFilter("nearest")
      local sprite, image = tools.sprite("hero", 3), tools.png(3)
      graphics.setDefaultFilter("linear")
      local expected = scene(state[2], function() graphics.draw(image, 30, 20, 0, 1, 1, 20, 16) end)
      alike(scene(state[2], function() sprite:draw(30, 20) end), expected, 2)
      assert(expected ~= scene(state[2], function() end))
    end)
  end

  test("multiplying takes premultiplied pixels", function()
    local sprite = tools.sprite("hero", 3)
    local image = graphics.newImage(love.image.newImageData(64, 48, "rgba8", exported("hero", 3)))
    local function multiply() graphics.setBlendMode("multiply", "premultiplied") end
    alike(scene(multiply, function() sprite:draw(20, 16) end), scene(multiply, function() graphics.draw(image) end))
  end)

  test("draw takes love.graphics.draw's arguments, or a Transform", function()
    local sprite, image = tools.sprite(), tools.png(0)
    sprite:setFilter("nearest")
    image:setFilter("nearest")
    tools.same({sprite:getFilter()}, {"nearest", "nearest"})
    alike(render(function() sprite:draw(40, 9, 0.5, -1, 1.25, 3, 4, 0.1, 0.2) end),
          render(function() graphics.draw(image, 40, 9, 0.5, -1, 1.25, 3, 4, 0.1, 0.2) end), 2)
    alike(render(function() sprite:draw(love.math.newTransform(30, 20, 0, 2)) end),
          render(function() graphics.draw(image, 30, 20, 0, 2, 2, 20, 16) end), 2)
  end)

  test("pixels that are not square are drawn at their display size", function()
    local sprite = tools.sprite("wide")
    tools.same({sprite:getClip():getDimensions()}, {128, 48})
    alike(render(function() sprite:draw(0, 0, 0, 0.5, 1, 0, 0) end), exported("wide", 0))
  end)

  test("sprites, paused ones and textures survive setMode", function()
    local paused, playing = tools.sprite("hero", 4), tools.sprite("lossy")
    local texture = paused:getTexture("premultiplied")
    playing:play()
    for step, settings in ipairs({{msaa = 4}, {resizable = true}, {msaa = 0, depth = 24}}) do
      corner(paused)
      assert(love.window.setMode(300 + 20 * step, 240, settings))
      alike(corner(paused), exported("hero", 4))
      alike(render(function() graphics.setBlendMode("alpha", "premultiplied") graphics.draw(texture) end),
            exported("hero", 4))
      vsprite.update(0.1)
      alike(corner(playing), exported("lossy", step))
    end
  end)

  test("a texture follows its sprite on a mesh, and clears when that is hidden", function()
    local sprite = tools.sprite()
    local mesh = graphics.newMesh({{0, 0, 0, 0}, {64, 0, 1, 0}, {64, 48, 1, 1}, {0, 48, 0, 1}})
    mesh:setTexture(sprite:getTexture())
    sprite:play()
    vsprite.update(0.5)
    alike(render(function() graphics.draw(mesh) end), exported("hero", 5), 2)
    sprite:setHidden(true)
    vsprite.update(0)
    assert(sprite:isHidden() and not render(function() graphics.draw(mesh) sprite:draw() end):find("%Z"))
  end)

  test("a crowd shares its pictures, and gives them back", function()
    collectgarbage()
    local before, clip, crowd = graphics.getStats().images, vsprite.newClip("clips/hero.webm"), {}
    for at = 0, 29 do
      crowd[at] = vsprite.newSprite(clip)
      crowd[at]:play("idle", {loops = math.huge})
      crowd[at]:setFrame(at % 6)
    end
    for step = 1, 8 do
      vsprite.update(0.1)
      for at = 0, 29, step == 8 and 1 or 7 do
        alike(corner(crowd[at]), exported("hero", (at + step) % 6))
      end
    end
    assert(graphics.getStats().images - before <= 7)
    for at = 0, 29 do
      crowd[at]:release()
    end
    assert(graphics.getStats().images <= before)
  end)

  test("a sprite that changes between two draws of one batch shows both frames", function()
    local sprite = tools.sprite()
    alike(render(function()
      graphics.setBlendMode("alpha", "premultiplied")
      sprite:draw(20, 16)
      sprite:setFrame(7)
      sprite:wait()
      sprite:draw(20, 64)
    end, 64, 96), exported("hero", 0) .. exported("hero", 7))
  end)

  test("a cross-fade mixes two frames, and leaves the plain ones alone", function()
    local clip = vsprite.newClip("clips/hero.webm")
    local fading, plain = vsprite.newSprite(clip), vsprite.newSprite(clip)
    plain:setFrame(6)
    fading:play({count = 1})
    vsprite.update(0.2)
    fading:play("attack", {fade = 0.1})
    vsprite.update(0.05)
    local red = corner(fading):byte(4 * (16 * 64 + 20) + 1)
    assert(math.abs(red - (20 + 140) / 2) <= 2, red)
    alike(corner(plain), exported("hero", 6))
  end)

  test("a sprite plays from a clip of another size", function()
    local sprite, small = tools.sprite(), vsprite.newClip("clips/small.webm")
    corner(sprite)
    sprite:getTexture()
    sprite:play("idle", {clip = small})
    vsprite.update(0)
    assert(sprite:getClip() == small)
    tools.same({sprite:getTexture():getDimensions()}, {32, 24})
    alike(corner(sprite), corner(tools.sprite("small")))
  end)
end
