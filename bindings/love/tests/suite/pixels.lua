-- Sprites look as `vsprite export` says, and as LÖVE's own Image of the same frame does in every state.
local vsprite = require "vsprite"
local tools = require "tools"
local graphics, alike, corner, exported, render = love.graphics, tools.alike, tools.corner, tools.exported, tools.render

local PLAIN = "vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) { return Texel(image, uv); }"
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
  -- This shows straight colour however faint it is, and at an alpha of 10 a premultiplied texture has 11 levels of it.
  {"screening", function() graphics.setBlendMode("screen") end, 8},
  {"culling", function() graphics.setMeshCullMode("back") graphics.translate(70, 0) graphics.scale(-1, 1) end},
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
  -- This comes first, while no other test's sprite waits for the collector.
  test("a cached crowd is one draw and no upload, looks as it does singly, and gives its textures back", function()
    local function memory()
      collectgarbage()
      vsprite.update(0)
      vsprite.purge()
      graphics.points(0, 0) -- LÖVE holds on to the last texture that it drew.
      return graphics.getStats().texturememory
    end
    local function play(crowd)
      local clips = {vsprite.newClip("clips/lossy.webm"), vsprite.newClip("clips/half.webm")}
      for at = 1, 200 do
        crowd[at] = vsprite.newSprite(clips[at % 2 + 1])
        crowd[at]:play({loops = math.huge})
        crowd[at]:setFrame(at % 12)
      end
      tools.warm()
      return crowd
    end
    render(function() end, 600, 400) -- LÖVE keeps its stencil buffer.
    local before, crowd, draws = memory(), play({}), nil
    local function drawAll()
      for at, sprite in ipairs(crowd) do
        graphics.push()
        graphics.translate(at % 20 * 30, math.floor(at / 20) * 40)
        graphics.scale(1, 0.75)
        graphics.setColor(1, at / 200, 1, 0.9)
        sprite:draw(10, 10, at, 1, 1, nil, nil, 0.2)
        graphics.pop()
      end
    end
    local batched = render(function()
      draws = graphics.getStats().drawcalls
      vsprite.batch(drawAll)
      draws = graphics.getStats().drawcalls - draws
    end, 600, 400)
    tools.same({draws}, {1})
    alike(batched, render(drawAll, 600, 400), 3)
    assert(batched:find("%Z") and memory() > before)
    for _, sprite in ipairs(crowd) do
      sprite:release()
    end
    tools.same({memory()}, {before})
  end)

  test("every frame is what vsprite export writes, light too", function()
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
      alike(scene(state[2], function() sprite:draw(30, 20) end), expected, state[3] or 2)
      alike(scene(state[2], function() vsprite.batch(sprite.draw, sprite, 30, 20) end), expected, state[3] or 2)
      assert(expected ~= scene(state[2], function() end))
    end)
  end

  test("the premultiplied modes take premultiplied pixels and colours", function()
    local sprite = tools.sprite("hero", 3)
    local image = graphics.newImage(love.image.newImageData(64, 48, "rgba8", exported("hero", 3)))
    for _, mode in ipairs({"alpha", "add", "screen", "multiply", "lighten", "darken"}) do
      for _, opacity in ipairs({0, 0.6}) do
        local function setUp()
          graphics.setBlendMode(mode, "premultiplied")
          graphics.setColor(0.8, 0.4, 0.2, opacity)
        end
        alike(scene(setUp, function() sprite:draw(20, 16) end), scene(setUp, function() graphics.draw(image) end), 2)
      end
    end
  end)

  test("a sprite's first draw may be a mask in love.graphics.stencil", function()
    local mask = graphics.newShader([[
      vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) {
        if (Texel(image, uv).a < 0.9) discard;
        return vec4(1.0);
      }]])
    local function masked(draw, value, ...)
      local arguments = {...}
      return scene(function() end, function()
        graphics.stencil(function() graphics.setShader(mask) draw() graphics.setShader() end, unpack(arguments))
        graphics.setStencilTest("equal", value)
        graphics.setColor(1, 0, 0)
        graphics.rectangle("fill", 0, 0, 20, 96)
      end)
    end
    for _, case in ipairs({{1}, {7, "replace", 7}, {255, "invert"}}) do
      local sprite, image = tools.sprite("hero", 3), tools.png(3)
      alike(masked(function() sprite:draw(20, 16) end, unpack(case)),
            masked(function() graphics.draw(image) end, unpack(case)))
    end
  end)

  test("a stretched edge keeps its colour, with a shader or without", function()
    local sprite = tools.sprite("hero", 3)
    for _, shader in ipairs({false, graphics.newShader(PLAIN)}) do
      local pixels = render(function() graphics.setShader(shader or nil) sprite:draw(20, 16.5) end)
      local green, _, alpha = pixels:byte(4 * (8 * 64 + 20) + 2, 4 * (8 * 64 + 20) + 4)
      assert(math.abs(alpha - 128) <= 1 and math.abs(green - 100) <= 2, green)
    end
  end)

  test("a filter for shrinking and another for growing each apply", function()
    local sprite = tools.sprite("hero", 3)
    local function at(scale, ...)
      sprite:setFilter(...)
      return render(function() graphics.scale(scale) sprite:draw(20.3, 16.3) end)
    end
    assert(at(2, "linear", "nearest") == at(2, "nearest") and at(2, "nearest") ~= at(2, "linear"))
    assert(at(0.6, "linear", "nearest") == at(0.6, "linear") and at(0.6, "nearest") ~= at(0.6, "linear"))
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

  test("a cached loop survives a setMode that changes nothing, with no blink", function()
    local sprite = tools.sprite()
    local texture = sprite:getTexture("premultiplied")
    sprite:play({loops = math.huge})
    tools.warm()
    sprite:pause()
    vsprite.setExact(false)
    assert(love.window.setMode(love.window.getMode()))
    vsprite.update(0)
    alike(texture:newImageData():getString(), exported("hero", sprite:getFrame()))
    alike(corner(sprite), exported("hero", sprite:getFrame()))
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

  test("cached frames are drawn from their planes, and through a shader, as the library composites them", function()
    local sprite = tools.sprite("lossy")
    local plain = graphics.newShader(PLAIN)
    sprite:play({loops = math.huge})
    tools.warm()
    for _ = 1, 12 do
      vsprite.update(0.1)
      alike(corner(sprite), exported("lossy", sprite:getFrame()), 3)
      alike(render(function() graphics.setShader(plain) sprite:draw(20, 16) end), corner(sprite), 2)
    end
  end)

  test("a batch keeps its order across blend modes and shaders, and ends at an error", function()
    local sprite, swap = tools.sprite(), graphics.newShader(SWAP)
    local function drawAll()
      sprite:draw(20, 16)
      graphics.setBlendMode("add")
      sprite:draw(24, 18)
      graphics.setBlendMode("alpha")
      graphics.setShader(swap)
      sprite:draw(28, 20)
      graphics.setShader()
      vsprite.batch(sprite.draw, sprite, 32, 22)
    end
    alike(render(function() vsprite.batch(drawAll) end), render(drawAll))
    tools.fails("the game's own", vsprite.batch, error, "the game's own")
    alike(corner(sprite), exported("hero", 0))
  end)

  test("a sprite that changes between two draws of a batch shows both frames", function()
    local sprite = tools.sprite()
    local function drawTwice()
      sprite:draw(20, 16)
      sprite:setFrame(7)
      sprite:wait()
      sprite:draw(20, 64)
    end
    alike(render(function() vsprite.batch(drawTwice) end, 64, 96), exported("hero", 0) .. exported("hero", 7))
  end)

  test("a cross-fade mixes two frames, and leaves the plain ones alone", function()
    local clip = vsprite.newClip("clips/hero.webm")
    local fading, plain = vsprite.newSprite(clip), vsprite.newSprite(clip)
    plain:setFrame(6)
    fading:play({count = 1})
    vsprite.update(0.2)
    fading:play("attack", {fade = 0.1})
    vsprite.update(0.05)
    local from, to = exported("hero", 0), exported("hero", 6)
    local mean = from:gsub("().", function(at) return string.char((from:byte(at) + to:byte(at)) / 2) end)
    alike(corner(fading), mean, 2)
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
