local vsprite = require "vsprite"
local tools = require "tools"
local fails = tools.fails

return function(test)
  test("a bad file gets the library's own message, and its name", function()
    fails("absent.webm", vsprite.newClip, "absent.webm")
    fails("absent.webm", vsprite.newClip, "absent.webm", {stream = true})
    fails("clips/hero/0000.png: the file is a PNG", vsprite.newSprite, "clips/hero/0000.png")
    love.filesystem.write("empty.webm", "")
    fails("empty.webm", vsprite.newClip, "empty.webm")
  end)

  test("a file that is cut short plays with a warning, even from hot code, unless that is strict", function()
    local bytes = love.filesystem.read("clips/hero.webm")
    local cut, realPrint, warnings = love.filesystem.newFileData(bytes:sub(1, #bytes * 3 / 4), "cut.webm"), print, {}
    rawset(_G, "print", function(text) warnings[#warnings + 1] = text end)
    for _ = 1, 300 do
      vsprite.newClip(cut):release()
    end
    rawset(_G, "print", realPrint)
    assert(#warnings >= 300 and warnings[1]:find("cut.webm"), warnings[1])
    fails("cut.webm", vsprite.newClip, cut, {strict = true})
  end)

  test("a damaged frame is an error in update, or goes to onError", function()
    local bytes = love.filesystem.read("clips/lossy.webm")
    local last = assert(bytes:find("\73\131\66", 1, true)) + 20 -- Past VP9's sync code and the header that is checked.
    local data = love.data.newByteData(bytes:sub(1, last) .. ("\255"):rep(60) .. bytes:sub(last + 61))
    local sprite, message = vsprite.newSprite(data), nil
    fails("frame 0", vsprite.update, 0)
    sprite:release()
    sprite = vsprite.newSprite(data)
    sprite.onError = function(_, text) message = text end
    vsprite.update(0)
    assert(message:find("frame 0"))
    fails("frame 0", sprite.wait, sprite)
    sprite:release()
  end)

  test("a wrong argument is named, at the game's own line", function()
    local sprite = tools.sprite()
    fails('the clip has "idle", "attack"', sprite.play, sprite, "run")
    fails("there is no setting 'loop'; there are: clip, count,", sprite.play, sprite, "idle", {loop = true})
    fails("loops is 0", sprite.play, sprite, {loops = 0})
    fails("fade must be a number, not a string", sprite.queue, sprite, {fade = "1"})
    fails("called with a colon", sprite.play, "idle")
    fails("expected a Clip", sprite.play, sprite, {clip = sprite})
    fails("dt must be a number, not nil", vsprite.update)
    fails("the speed is NaN", sprite.setSpeed, sprite, 0 / 0)
    fails("there is no clock 32", sprite.setClock, sprite, 32)
    fails("a segment's count", vsprite.newClip, "clips/hero.webm", {segments = {{name = "a", first = 0}}})
    fails("vsprite: ", sprite.restore, sprite, "nonsense")
    fails("errors.lua:", function() sprite:play("run") end)
  end)

  test("no argument to any method crashes", function()
    local released = tools.sprite()
    released:release()
    local values = {-1, 0, 1e300, -math.huge, 0 / 0, "", "idle", true, {}, released, tools.sprite(),
                    vsprite.newClip("clips/hero.webm"), love.math.newTransform(), print}
    for _, make in ipairs({tools.sprite, function() return vsprite.newClip("clips/hero.webm") end}) do
      for name, method in pairs(getmetatable(make())) do
        local object = make()
        for at = 0, name:sub(1, 2) ~= "__" and #values or -1 do
          pcall(method, values[at], object)
          pcall(method, object, values[at])
          pcall(method, object, values[at], values[at], values[at])
          vsprite.update(0.01)
        end
      end
    end
    tools.alike(tools.corner(tools.sprite()), tools.exported("hero", 0))
  end)

  test("an error in a callback reaches the game, and the other events still come", function()
    local sprite, hasFinished = tools.sprite(), false
    sprite.onStart = function() error("the game's own") end
    sprite.onFinish = function() hasFinished = true end
    sprite:play()
    fails("the game's own", vsprite.update, 5)
    vsprite.update(0)
    assert(hasFinished)
  end)
end
