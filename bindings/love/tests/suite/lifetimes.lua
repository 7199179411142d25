local vsprite = require "vsprite"
local tools = require "tools"

local function settle()
  collectgarbage()
  collectgarbage()
  vsprite.update(0)
  vsprite.purge()
  return vsprite.getStats()
end

local function permute(list, count, visit)
  if count == 0 then
    visit(list)
  end
  for at = 1, count do
    list[at], list[count] = list[count], list[at]
    permute(list, count - 1, visit)
    list[at], list[count] = list[count], list[at]
  end
end

return function(test)
  test("the lowmemory event reaches the game, frees the cache and leaves sprites whole", function()
    settle()
    local sprite, gone, calls = tools.sprite("lossy", 3), tools.sprite(), 0
    local clip = gone:getClip()
    gone:play({loops = math.huge})
    tools.warm()
    gone:release()
    vsprite.update(0)
    assert(vsprite.getStats().cacheBytes > 0)
    function love.lowmemory() calls = calls + 1 end
    love.handlers.lowmemory()
    love.lowmemory = nil
    tools.same({calls, vsprite.getStats().cacheBytes}, {1, 0})
    tools.alike(tools.corner(sprite), tools.exported("lossy", 3))
    assert(sprite:release() and clip:release())
  end)

  test("every method of a released object is an error", function()
    for _, object in ipairs({tools.sprite("talk"), vsprite.newClip("clips/hero.webm")}) do
      assert(object:release() and not object:release())
      local arguments = {preload = "idle", getAlpha = 0}
      for name, method in pairs(getmetatable(object)) do
        if not name:find("^__") and not name:find("^type") and name ~= "release" then
          tools.fails("has been released", method, object, arguments[name], arguments[name])
        end
      end
    end
  end)

  test("clips and sprites are released or collected in every order, and leave nothing", function()
    local before = settle()
    vsprite.setExact(false)
    for _, isByHand in ipairs({true, false}) do
      permute({"clip", "guest", "sprite", "layer"}, 4, function(order)
        local held = {clip = vsprite.newClip("clips/talk.webm"), guest = vsprite.newClip("clips/hero.webm")}
        held.sprite, held.layer = vsprite.newSprite(held.clip), vsprite.newSprite(held.clip)
        held.sprite:play({loops = math.huge})
        held.layer:queue("attack", {clip = held.guest})
        for _, name in ipairs(order) do
          vsprite.update(0.3)
          if held.sprite then
            held.sprite:draw()
          end
          assert(not isByHand or held[name]:release())
          held[name] = nil
          collectgarbage()
        end
      end)
    end
    local deadline = love.timer.getTime() + 100
    while settle().totalBytes > before.totalBytes + 4096 do
      assert(love.timer.getTime() < deadline, "memory is left")
    end
    assert(settle().sprites == before.sprites)
  end)

  test("a callback may release its sprite, and update again", function()
    local sprite, calls = tools.sprite(), 0
    function sprite:onStart()
      calls = calls + 1
      self:release()
      vsprite.update(1)
    end
    sprite.onFinish = error
    sprite:play()
    vsprite.update(5)
    assert(calls == 1)
  end)

  test("a sprite that the game's own finaliser brings back still works", function()
    local revived
    do
      local guard, sprite = newproxy(true), tools.sprite("talk")
      getmetatable(guard).__gc = function() revived = sprite end
      sprite:getTexture()
      sprite:play()
      tools.corner(sprite)
    end
    settle()
    revived:setFrame(3)
    vsprite.update(0)
    tools.alike(tools.corner(revived), tools.corner(tools.sprite("talk", 3)))
    assert(revived:getSource():isPlaying() and revived:release())
  end)

  test("a finaliser may release what a call is using, at any instruction", function()
    local bytes = love.filesystem.newFileData("clips/hero.webm")
    local bystander = tools.sprite("hero", 5)
    for name, call in pairs({
      draw = function(sprite) sprite:draw() end,
      getPoint = function(sprite) sprite:getPoint("hand") end,
      play = function(_, guest) vsprite.newSprite(bystander:getClip()):play({clip = guest}) end,
      update = function() vsprite.update(0.1) end,
    }) do
      local instructions = 0
      repeat
        instructions = instructions + 3
        local sprite, guest, hasRun = vsprite.newSprite(bystander:getClip()), vsprite.newClip(bytes), false
        sprite:getTexture()
        sprite:play()
        sprite:wait()
        debug.sethook(function()
          debug.sethook()
          hasRun = sprite:release() and guest:release()
        end, "", instructions)
        local isRight, problem = pcall(call, sprite, guest)
        debug.sethook()
        assert(isRight or name ~= "update" and problem:find("has been released"), problem)
        sprite:release()
        collectgarbage("step")
      until not hasRun
    end
    tools.alike(tools.corner(bystander), tools.exported("hero", 5))
  end)

  test("a collector that never rests takes nothing that is in use", function()
    collectgarbage("setpause", 0)
    vsprite.setExact(false)
    for round = 1, 400 do
      local sprite = vsprite.newSprite(vsprite.newClip("clips/hero.webm",
        {segments = {{name = "part" .. round, first = 6, count = 3}}}))
      sprite:play("part" .. round)
      vsprite.update(0.05)
      sprite:draw()
      assert(sprite:getClip():getSegments()[3].name == "part" .. round)
    end
    collectgarbage("setpause", 200)
  end)
end
