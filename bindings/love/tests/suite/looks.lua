-- Masks and slots look as `vsprite export` and the library's CPU compositor say.
local ffi = require "ffi"
local vsprite = require "vsprite"
local C = require "vsprite.library"
local tools = require "tools"
local graphics = love.graphics
local alike, corner, fails, render, same = tools.alike, tools.corner, tools.fails, tools.render, tools.same

local PLAIN = "vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) { return Texel(image, uv); }"
local RED, BLUE = {1, 0.1, 0.1, 1}, {0.1, 0.3, 1, 0.8}

local function face()
  return love.image.newImageData("clips/face.png")
end

local function canvasOf(data)
  local canvas = graphics.newCanvas(data:getDimensions())
  canvas:renderTo(function() graphics.draw(graphics.newImage(data)) end)
  return canvas
end

-- `vsprite export` can neither recolour nor fade, so the compositor is given a twin of the sprite.
local function twinOf(name, color, isFilled)
  local twin = tools.sprite(name)
  assert(C.vsp_player_recolor(twin._handle[0], "team", color and ffi.new("float[4]", color), nil))
  twin:fillSlot("portrait", isFilled and face() or nil)
  return twin
end

local function composited(twin)
  local pixels = ffi.new("char[?]", 64 * 48 * 4)
  assert(C.vsp_player_composite(twin._handle[0], pixels, 64, 48, 64 * 4, nil, nil))
  return ffi.string(pixels, 64 * 48 * 4)
end

local function throughShader(sprite)
  return render(function() graphics.setShader(graphics.newShader(PLAIN)) sprite:draw(20, 16) end)
end

local function channel(pixels, number)
  return (pixels:gsub("....", function(pixel) return pixel:sub(number, number) end))
end

return function(test)
  test("two armies share one clip, one cache and one draw, and take no texture of their own", function()
    local clip, army, twins = vsprite.newClip("clips/card.webm"), {}, {twinOf("card", RED), twinOf("card", BLUE)}
    for at = 1, 40 do
      army[at] = vsprite.newSprite(clip)
      army[at]:play({loops = math.huge})
      army[at]:setFrame(at % 12)
    end
    tools.warm()
    local before, draws = vsprite.getStats(), nil
    for at, soldier in ipairs(army) do
      soldier:setMaskColor("team", at % 2 == 1 and RED or BLUE)
    end
    vsprite.update(0.1)
    local pixels = render(function()
      draws = graphics.getStats().drawcalls
      vsprite.batch(function()
        for at, soldier in ipairs(army) do
          soldier:draw(20, 48 * at - 32)
        end
      end)
      draws = graphics.getStats().drawcalls - draws
    end, 64, 48 * #army)
    local after = vsprite.getStats()
    same({draws, after.uploadedBytes, after.decodes}, {1, before.uploadedBytes, before.decodes})
    assert(after.textureBytes <= before.textureBytes)
    for at, soldier in ipairs(army) do
      local twin = twins[2 - at % 2]
      twin:setFrame(soldier:getFrame())
      twin:wait()
      alike(pixels:sub((at - 1) * 64 * 48 * 4 + 1, at * 64 * 48 * 4), composited(twin), 3)
      soldier:release()
    end
  end)

  test("one sprite is drawn in several colours in a batch, and leaves the next its own", function()
    local sprite, other = tools.sprite("card"), tools.sprite("card")
    local expected = composited(twinOf("card", RED)) .. composited(twinOf("card", BLUE)) .. tools.exported("card", 0)
    local function drawAll()
      sprite:setMaskColor("team", unpack(RED))
      sprite:draw(20, 16)
      sprite:setMaskColor("team", BLUE)
      sprite:draw(20, 64)
      other:draw(20, 112)
      sprite:getTexture()
    end
    for _ = 1, 2 do -- The second time, it has a texture.
      alike(render(function() vsprite.batch(drawAll) end, 64, 144), expected, 3)
    end
    same({sprite:getMaskColor("team")}, BLUE)
    sprite:setMaskColor("team")
    assert(sprite:getMaskColor("team") == nil)
    alike(corner(sprite), tools.exported("card", 0), 3)
  end)

  test("to change each sprite as it is drawn takes no more work a sprite in a larger crowd", function()
    local clip, shader = vsprite.newClip("clips/card.webm"), graphics.newShader(PLAIN)
    local function countCalls(size)
      local crowd, calls = {}, 0
      for at = 1, size do
        crowd[at] = vsprite.newSprite(clip)
        crowd[at]:getTexture()
      end
      vsprite.update(0)
      debug.sethook(function() calls = calls + 1 end, "c")
      local pixels = render(function()
        graphics.setShader(shader)
        for _, sprite in ipairs(crowd) do
          graphics.clear()
          sprite:setMaskColor("team", RED)
          sprite:draw(20, 16)
        end
      end)
      debug.sethook()
      alike(pixels, composited(twinOf("card", RED)), 3)
      for _, sprite in ipairs(crowd) do
        sprite:release()
      end
      return calls / size
    end
    assert(countCalls(80) < 1.5 * countCalls(10))
  end)

  test("a colour is applied once, as a shader comes and goes", function()
    local sprite, expected = tools.sprite("card"), composited(twinOf("card", BLUE))
    sprite:setMaskColor("team", BLUE)
    alike(throughShader(sprite), expected, 3)
    for _ = 1, 35 do
      vsprite.update(0)
      alike(corner(sprite), expected, 3)
    end
  end)

  -- At half density the batch stretches planes, and the CPU colours. That shows at hard edges, most with 4:2:0 chroma.
  for name, tolerance in pairs({card = 4, halfcard = 8, roughcard = 28}) do
    test("each kind of picture fills a slot as vsprite export does, in " .. name, function()
      for _, make in ipairs({face, function(data) return graphics.newImage(data) end, canvasOf}) do
        local sprite, picture = tools.sprite(name), make(face())
        sprite:fillSlot("portrait", picture)
        picture:release()
        collectgarbage()
        sprite:play()
        for frame = 0, 11 do
          alike(corner(sprite), tools.exported(name .. "-filled", frame), tolerance)
          vsprite.update(0.1)
        end
        alike(throughShader(sprite), tools.exported(name .. "-filled", 11), tolerance)
        sprite:fillSlot("portrait")
        alike(corner(sprite), tools.exported(name, 11), tolerance)
      end
    end)

    test("colours and slots match the compositor through a fade, cached or not, in " .. name, function()
      for _, case in ipairs({{RED}, {BLUE, true}, {nil, true}, {RED, true, true}}) do
        local sprite, twin = tools.sprite(name), twinOf(name, case[1], case[2])
        sprite:setMaskColor("team", case[1])
        sprite:fillSlot("portrait", case[2] and graphics.newImage(face()))
        sprite:play({loops = math.huge})
        twin:play({loops = math.huge})
        if case[3] then
          tools.warm()
        end
        sprite:play("attack", {fade = 0.3})
        twin:play("attack", {fade = 0.3})
        for _ = 1, 6 do
          vsprite.update(0.07)
          alike(corner(sprite), composited(twin), tolerance)
        end
        sprite:release()
        twin:release()
      end
    end)

    test("a shader reads the masks that vsprite export writes, in " .. name, function()
      local sprite = tools.sprite(name)
      local shader = graphics.newShader([[
        uniform Image masks;
        vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) {
          return vec4(Texel(masks, uv).rg, Texel(image, uv).a, 1.0);
        }]])
      shader:send("masks", sprite:getMaskTexture())
      sprite:play()
      for frame = 0, 11 do
        local pixels, compared = render(function() graphics.setShader(shader) sprite:draw(20, 16) end), 0
        local alpha = channel(pixels, 3)
        for number, mask in ipairs(sprite:getClip():getMasks()) do
          local got = channel(pixels, number)
          local expected = love.filesystem.read(("clips/%s.%s"):format(name, mask)):sub(frame * 64 * 48 + 1)
          for at in alpha:gmatch("()[\100-\255]") do
            alike(got:sub(at, at), expected:sub(at, at), 3)
            compared = compared + 1
          end
        end
        assert(compared > 1000)
        vsprite.update(0.1)
      end
      assert(not channel(tools.sprite():getMaskTexture():newImageData():getString(), 1):find("%Z"))
    end)
  end

  test("a Canvas in a paused sprite's slot is read again in each update", function()
    local sprite, canvas = tools.sprite("card"), graphics.newCanvas(face():getDimensions())
    sprite:fillSlot("portrait", canvas)
    alike(corner(sprite), tools.exported("card", 0), 3)
    canvas:renderTo(function() graphics.draw(graphics.newImage(face())) end)
    vsprite.update(0)
    alike(corner(sprite), tools.exported("card-filled", 0), 4)
  end)

  test("ImageData of 16 bits, and pictures in the other alpha mode, fill a slot the same", function()
    local sprite, data = tools.sprite("card"), face()
    local deep = love.image.newImageData(data:getWidth(), data:getHeight(), "rgba16")
    deep:mapPixel(function(x, y) return data:getPixel(x, y) end)
    local premultiplied = canvasOf(data):newImageData()
    local image = graphics.newImage(premultiplied)
    for _, fill in ipairs({{deep}, {premultiplied, "premultiplied"}, {image, "premultiplied"}}) do
      sprite:fillSlot("portrait", unpack(fill))
      alike(corner(sprite), tools.exported("card-filled", 0), 4)
    end
  end)

  test("a look survives setMode and a hot reload", function()
    local expected = composited(twinOf("card", RED, true))
    for _, picture in ipairs({face(), graphics.newImage(face())}) do
      local sprite = tools.sprite("halfcard")
      sprite:setMaskColor("team", RED)
      sprite:fillSlot("portrait", picture)
      corner(sprite)
      sprite:getClip():replace(vsprite.newClip("clips/card.webm"))
      assert(love.window.setMode(love.window.getMode()))
      vsprite.update(0)
      alike(corner(sprite), expected, 4)
    end
  end)

  test("a slot lets go of its texture", function()
    local sprite = tools.sprite("card")
    for _, letGo in ipairs({function() sprite:fillSlot("portrait") end, function() sprite:release() end}) do
      local canvas = graphics.newCanvas(1024, 1024)
      sprite:fillSlot("portrait", canvas)
      canvas:release()
      corner(sprite)
      local before = graphics.getStats().texturememory
      letGo()
      collectgarbage()
      assert(graphics.getStats().texturememory <= before - 4 * 1024 * 1024)
    end
  end)

  test("masks and slots are listed, and found through a placement", function()
    local sprite = tools.sprite("card")
    same(sprite:getClip():getMasks(), {"team", "cover"})
    same(sprite:getClip():getSlots(), {"portrait"})
    same({sprite:getMask("team", 84, 50, 100, 50, 0, 2), sprite:getMask("team", 84, 50, 100, 50, 0, -2),
          sprite:getMask("absent", -8, 0), sprite:getMask("team", -500, 0)}, {1, 0, 0, 0})
    same(sprite:getSlot("portrait", 100, 50, 0, 2), {108, 30, 172, 30, 172, 78, 108, 78})
    assert(sprite:getSlot("absent") == nil and sprite:getAlpha(55, 27, 20, 16) == 0)
    sprite:fillSlot("portrait", face())
    assert(sprite:getAlpha(55, 27, 20, 16) > 0.5)
  end)

  test("a wrong name, colour or picture is named, and changes nothing", function()
    local sprite = tools.sprite("card")
    sprite:fillSlot("portrait", graphics.newImage(face()))
    fails('no mask "tean"', sprite.setMaskColor, sprite, "tean", RED)
    fails("blue must be a number, not nil", sprite.setMaskColor, sprite, "team", 1, 1)
    fails('no slot "name"', sprite.fillSlot, sprite, "name", face())
    fails("an Image, a Canvas or ImageData, not face.png", sprite.fillSlot, sprite, "portrait", "face.png")
    fails("of the type 2d", sprite.fillSlot, sprite, "portrait", graphics.newCanvas(4, 4, {format = "stencil8"}))
    fails("there is no alpha mode 'straight'", sprite.fillSlot, sprite, "portrait", face(), "straight")
    alike(corner(sprite), tools.exported("card-filled", 0), 4)
  end)
end
