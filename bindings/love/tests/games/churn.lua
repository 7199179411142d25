-- Makes calls at random, from the seed that its argument gives, while finalisers release what they use.
local ffi = require "ffi"
local vsprite = require "vsprite"

local seed, random = tonumber(arg[2]), math.random
local sprites, clips = {}, {}

local function newClip()
  return vsprite.newClip(random(2) == 1 and "clips/talk.webm" or "clips/halfcard.webm", {stream = random(2) == 1})
end

local function any()
  local at = random(8)
  if not sprites[at] or not pcall(sprites[at].getFrame, sprites[at]) then
    sprites[at] = vsprite.newSprite(clips[random(4)] or newClip(), {leads = random(2) == 1})
  end
  return sprites[at]
end

local function releaseWhenCollected(object)
  local function release() object:release() end
  if random(2) == 1 then
    ffi.gc(ffi.new("int[1]"), release)
  else
    getmetatable(newproxy(true)).__gc = release
  end
end

local CALLS = {
  function() clips[random(4)] = random(2) == 1 and newClip() or nil end,
  function() sprites[random(8)] = nil end,
  function() releaseWhenCollected(table.remove(sprites, 1) or any()) end,
  function() releaseWhenCollected(any()) end,
  function() releaseWhenCollected(any():getClip()) end,
  function() any():play({loops = math.huge, fade = random() / 5, reverse = random(4) == 1}) end,
  function() any():play({clip = newClip(), fade = 0.1}) end,
  function() any():queue({clip = clips[random(4)]}) end,
  function() any():draw() end,
  function() vsprite.batch(function() any():draw() any():draw() end) end,
  function() any():getTexture() end,
  function() any():getMaskTexture() end,
  function() any():setMaskColor("team", random(3) > 1 and {random(), random(), random()} or nil) end,
  function() any():fillSlot("portrait", random(2) == 1 and love.image.newImageData(9, 9) or nil) end,
  function() any():fillSlot("portrait", love.graphics.newCanvas(9, 9)) end,
  function() any():getAlpha(1, 1) end,
  function() any():join(any()) end,
  function() any():restore(any():save()) end,
  function() any():getClip():replace(newClip()) end,
  function() any():setHidden(random(3) == 1) end,
  function() any():wait() end,
  function() any().onLoop = any().release end,
  function() newClip():preload() end,
  vsprite.purge,
}

math.randomseed(seed)
collectgarbage("setpause", 105)
collectgarbage("setstepmul", 200 * seed)
for _ = 1, 4000 do
  local isRight, problem = pcall(CALLS[random(#CALLS)])
  assert(isRight or problem:find("vsprite: "), problem)
  if random(4) == 1 then
    vsprite.update(random() / 10)
  end
end
print("the end")
love.event.quit()
