local vsprite = require "vsprite"
local tools = require "tools"
local same = tools.same

local function listen(sprite)
  local heard = {}
  for _, callback in ipairs({"onStart", "onLoop", "onFinish", "onEvent"}) do
    sprite[callback] = function(self, name, frame)
      assert(self == sprite)
      heard[#heard + 1] = ("%s %s%s"):format(callback, tostring(name), frame or "")
    end
  end
  return heard
end

return function(test)
  test("a clip tells what it holds", function()
    local clip = vsprite.newClip("clips/hero.webm")
    same({clip:getFrameCount(), clip:getDuration(), clip:type(), clip:typeOf("Clip"), clip:getPivot()},
         {12, 1.2, "Clip", true, 20, 16})
    local attack, hit = clip:getSegments()[2], clip:getEvents()[1]
    same({attack.name, attack.first, attack.count, hit.name, hit.frame}, {"attack", 6, 6, "hit", 8})
    assert(#clip:getAudioTracks() == 0 and not clip:isStreamed() and not vsprite.newSprite(clip):getSource())
    assert(vsprite.getVersion():match("^%d+%.%d+%.%d+$"))
  end)

  test("a clip comes from Data or a File, and takes segments and events", function()
    local data = love.data.newByteData(love.filesystem.read("clips/hero.webm") .. "")
    local sprite = vsprite.newSprite(vsprite.newClip(data, {segments = {{name = "end" .. #"a", first = 10, count = 2}},
                                                            events = {{name = "last", frame = 11}}, cache = "never"}))
    data:release()
    local heard = listen(sprite)
    sprite:play("end1")
    vsprite.update(1)
    same(heard, {"onStart end1", "onEvent last11", "onFinish end1"})
    assert(vsprite.newClip(love.filesystem.newFile("clips/hero.webm")):getFrameCount() == 12)
  end)

  test("a segment loops as its clip or the game's list says, unless the call says", function()
    local clip = vsprite.newClip("clips/card.webm", {segments = {{name = "twice", first = 0, count = 2, loops = 2}}})
    local sprite, loops = vsprite.newSprite(clip), {}
    for _, segment in ipairs(clip:getSegments()) do
      loops[segment.name] = segment.loops
    end
    same({loops.idle, loops.twice, loops.attack == nil}, {math.huge, 2, true})
    local heard = listen(sprite)
    sprite:play("twice")
    sprite:queue("idle", {loops = 1})
    sprite:queue("idle")
    vsprite.update(1.7)
    same(heard, {"onStart twice", "onLoop twice", "onFinish twice", "onStart idle", "onFinish idle", "onStart idle",
                 "onLoop idle"})
    sprite:release()
  end)

  test("the subtitle is that of the playhead, after a seek, a loop and a restore", function()
    local sprite = tools.sprite("card")
    local clip = sprite:getClip()
    same({#clip:getSubtitleTracks(), clip:hasSubtitles("ja"), clip:hasSubtitles("fr"), sprite:getSubtitle()},
         {2, true, false, ""})
    assert(clip:hasSubtitles(clip:getSubtitleTracks()[2].language))
    sprite:play("idle")
    sprite:seek(0.3)
    same({sprite:getSubtitle(), sprite:getSubtitle("ja"), sprite:getSubtitle("fr")}, {"Halt!\n100% <3", "止まれ", ""})
    local state = sprite:save()
    vsprite.update(0.25)
    same({sprite:getSubtitle("ja")}, {""})
    vsprite.update(0.3)
    same({sprite:getSubtitle("ja")}, {"止まれ"})
    sprite:stop()
    sprite:restore(state)
    same({sprite:getSubtitle("ja"), tools.sprite():getSubtitle()}, {"止まれ", ""})
    sprite:release()
  end)

  test("the queue fires its events in order", function()
    local sprite = tools.sprite()
    local heard = listen(sprite)
    sprite:play("idle", {loops = 2})
    sprite:queue("attack")
    sprite:queue()
    vsprite.update(10)
    same(heard, {"onStart idle", "onLoop idle", "onFinish idle", "onStart attack", "onEvent hit8", "onFinish attack",
                 "onStart nil", "onEvent hit8", "onFinish nil"})
    same({sprite:getState(), sprite:getFrame(), sprite:getSegment() == nil}, {"finished", 11, true})
  end)

  test("a long step counts the events that it loses, and keeps the last", function()
    local sprite, lost = tools.sprite(), 0
    local heard = listen(sprite)
    sprite.onOverflow = function(_, count) lost = count end
    sprite:play("idle", {loops = 100})
    vsprite.update(1000)
    same({lost + #heard, heard[#heard]}, {101, "onFinish idle"})
  end)

  test("pausing, seeking, stepping, speed and direction move the playhead", function()
    local sprite = tools.sprite()
    sprite:play("attack", {reverse = true, offset = 1, count = 4})
    vsprite.update(0.15)
    same({sprite:getFrame(), sprite:getSegment(), sprite:isPlaying()}, {9, "attack", true})
    sprite:play({pingPong = true, loops = math.huge})
    sprite:pause()
    vsprite.update(5)
    sprite:seek(0.45)
    same({sprite:getState(), sprite:getFrame(), sprite:tell()}, {"paused", 4, 0.45})
    sprite:step(2)
    sprite:advance(0.1)
    sprite:resume()
    sprite:setSpeed(2)
    vsprite.update(0.31)
    same({sprite:getFrame(), sprite:getSpeed(), sprite:isReady()}, {9, 2, true})
    sprite:stop()
    same({sprite:getState(), sprite:getFrame()}, {"stopped", 0})
  end)

  test("each clock has its own scale", function()
    local world, menu = tools.sprite(), tools.sprite()
    menu:setClock(1)
    world:play()
    menu:play()
    vsprite.setTimeScale(0)
    vsprite.update(0.35)
    vsprite.setTimeScale(1)
    same({world:getFrame(), menu:getFrame()}, {0, 3})
  end)

  test("points, boxes, bounds and hit tests go through a placement", function()
    local sprite = tools.sprite()
    same({sprite:getPoint("hand")}, {10, -6, math.pi / 2})
    same({sprite:getPoint("hand", 100, 50, 0, 2, -2)}, {120, 62, -math.pi / 2})
    same({sprite:getBox("hurt", 100, 50, math.pi / 2)}, {92, 38, 16, 24})
    same({sprite:getBounds(20, 16)}, {0, 8, 48, 32})
    same({sprite:getAlpha(100, 50, 100, 50), sprite:getAlpha(60, 50, 100, 50, 0, -2, 2), sprite:getAlpha(0, 0, 100, 50),
          sprite:getAlpha(5, 5, 5, 5, 0, 0)}, {1, 128 / 255, 0, 0})
    sprite:setFrame(6)
    sprite:setHidden(true)
    assert(not sprite:getPoint("hand") and not sprite:getBounds() and sprite:getAlpha(0, 0) == 0)
    sprite:setShapeMoment("playhead")
    same({sprite:getPoint("hand")}, {20, 4, 0})
    assert(not sprite:getBox("hurt") and not sprite:getPoint("foot"))
  end)

  test("layers keep step, and a saved state comes back", function()
    local body, glow = tools.sprite(), tools.sprite("fire")
    glow:join(body)
    body:play("attack")
    vsprite.update(0.25)
    tools.alike(tools.corner(glow), tools.exported("fire", 8))
    glow:leave()
    local state = body:save()
    body:stop()
    body:restore(state)
    same({body:getSegment(), body:tell(), body:getState()}, {"attack", 0.25, "playing"})
  end)

  test("a clip preloads, is kept ready and is replaced", function()
    local sprite = tools.sprite()
    local clip = sprite:getClip()
    local deadline = love.timer.getTime() + 100
    while clip:preload("attack") < 1 do
      assert(love.timer.getTime() < deadline)
      vsprite.update(0)
    end
    assert(vsprite.getStats().cacheBytes > 0)
    sprite:keepReady("attack")
    assert(sprite:wait(100))
    sprite:clearReady()
    clip:replace(vsprite.newClip("clips/lossy.webm"))
    vsprite.update(0)
    tools.alike(tools.corner(sprite), tools.exported("lossy", 0))
  end)

  test("the budgets apply", function()
    vsprite.setMemoryBudget(1000)
    local isOpen, message = pcall(vsprite.newClip, "clips/hero.webm")
    vsprite.setMemoryBudget()
    assert(not isOpen and message:find("budget"), message)
    vsprite.setCacheBudget(0)
    local isPreloading = pcall(function() vsprite.newClip("clips/hero.webm"):preload() end)
    vsprite.setCacheBudget(2 ^ 26)
    assert(not isPreloading)
  end)

  test("sound comes with a clip that has it, unless it is refused", function()
    local talk = vsprite.newClip("clips/talk.webm")
    local track, sprite = talk:getAudioTracks()[2], vsprite.newSprite(talk, {mono = true})
    same({track.codec, track.rate, sprite:getSource():getChannelCount()}, {"opus", 48000, 1})
    assert(sprite:setLanguage("fr") and not sprite:setLanguage("ja"))
    assert(not vsprite.newSprite(talk, {audio = false}):getSource())
    sprite:play()
    vsprite.update(0.01)
    assert(sprite:getSource():isPlaying())
    vsprite.setTimeScale(0)
    vsprite.update(0.01)
    vsprite.setTimeScale(1)
    assert(not sprite:getSource():isPlaying())
    sprite:getSource():release()
    vsprite.update(0.01)
  end)

  test("a crowd with sound, playing or paused, leaves Sources for the game", function()
    local talk, crowd = vsprite.newClip("clips/talk.webm"), {}
    local own = love.audio.newSource(love.sound.newSoundData(48000))
    love.audio.stop()
    for at = 1, 70 do
      crowd[at] = vsprite.newSprite(talk)
      crowd[at]:play({loops = math.huge})
    end
    vsprite.update(0.01)
    assert(love.audio.getActiveSourceCount() > 0 and own:play())
    own:stop()
    for _, sprite in ipairs(crowd) do
      sprite:pause()
    end
    local deadline = love.timer.getTime() + 10
    repeat
      assert(love.timer.getTime() < deadline, "paused sprites keep their channels")
      vsprite.update(0.01)
    until love.audio.getActiveSourceCount() == 0
    for _, sprite in ipairs(crowd) do
      sprite:release()
    end
  end)

  test("a Source that the game pauses stays so, until it plays that or the sprite", function()
    local sprite = tools.sprite("talk")
    local source = sprite:getSource()
    for _, goOn in ipairs({love.audio.play, function() sprite:play() end}) do
      sprite:play({loops = math.huge})
      local paused
      repeat -- On a busy machine it may have run dry.
        vsprite.update(0.01)
        paused = love.audio.pause()
      until #paused > 0
      sprite:seek(1)
      for _ = 1, 50 do
        vsprite.update(0.1)
        assert(not source:isPlaying())
      end
      goOn(paused)
      vsprite.update(0.01)
      assert(source:isPlaying())
    end
    sprite:release()
  end)

  test("a silent sprite gets a Source when it queues, restores or is reloaded with sound", function()
    local talk = vsprite.newClip("clips/talk.webm")
    local queuing, restoring, reloaded = tools.sprite(), tools.sprite(), tools.sprite()
    queuing:play()
    assert(not queuing:getSource())
    queuing:queue({clip = talk})
    restoring:restore(queuing:save())
    reloaded:getClip():replace(talk)
    assert(queuing:getSource():typeOf("Source") and restoring:getSource() and reloaded:getSource())
  end)
end
