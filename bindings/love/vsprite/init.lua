-- vsprite for LÖVE 11: WebM animations with transparency as sprites. The manual is love.md.
--
-- The module is not compiled. LÖVE 11.4's LuaJIT may crash in a compiled `pairs`. Compiled code also lets go of
-- a local whose memory C has yet to read, and cannot be called back, as the log is.
jit.off(true, true)
local ffi = require "ffi"
local here = (...):gsub("[./]init$", "") .. "."
local check = require(here .. "check")
local clips = require(here .. "clip")
local drawing = require(here .. "drawing")
local C = require(here .. "library")
local object = require(here .. "object")
local renderer = require(here .. "renderer")
local sound = require(here .. "sound")
local sprites = require(here .. "sprite")

local vsprite = {newClip = clips.new, batch = drawing.batch}

function vsprite.newSprite(source, settings)
  local soundSettings = check.settings({}, sound.SETTINGS, settings)
  local clip = type(source) == "table" and source or clips.new(source)
  renderer.open()
  local sprite = sprites.new(clip)
  sound.attach(sprite, unpack(soundSettings, 1, 4))
  if clip ~= source then
    clip:release()
  end
  return sprite
end

function vsprite.update(dt)
  C.vsp_engine_update(object.engine(), check.time(dt, "dt"))
  sound.feed()
  drawing.update()
  sprites.deliverEvents()
  object.cleanUp()
end

function vsprite.setTimeScale(scale, clock)
  clock = sprites.checkClock(clock or 0)
  C.vsp_engine_set_clock_scale(object.engine(), clock, check.number(scale, "the scale"))
  sound.stoppedClocks[clock] = scale <= 0
end

function vsprite.setExact(isExact)
  C.vsp_engine_set_exact(object.engine(), check.boolean(isExact, "exact"))
end

function vsprite.setCacheBudget(bytes)
  bytes = check.bytes(bytes, "the budget")
  C.vsp_engine_set_cache_budget(object.engine(), bytes > 0 and bytes or C.VSP_NO_CACHE)
end

function vsprite.setMemoryBudget(bytes)
  bytes = (bytes == nil or bytes == math.huge) and 0 or check.bytes(bytes, "the budget")
  C.vsp_engine_set_memory_budget(object.engine(), bytes)
end

function vsprite.purge()
  C.vsp_engine_purge(object.engine())
  drawing.purge()
end

-- LÖVE's handler calls the game's love.lowmemory and collects garbage. A Thread has no handlers.
local onLowMemory = love.handlers and love.handlers.lowmemory
if onLowMemory then
  function love.handlers.lowmemory(...)
    onLowMemory(...)
    vsprite.purge()
  end
end

function vsprite.getStats()
  local stats = check.sized("vsp_stats")
  C.vsp_engine_get_stats(object.engine(), stats)
  local gpu = renderer.getStats()
  return {sprites = stats.players, decoders = stats.decoders, decodes = tonumber(stats.decodes),
          lateFrames = tonumber(stats.late_frames), cacheBytes = tonumber(stats.cache_bytes),
          totalBytes = tonumber(stats.total_bytes), uploadedBytes = tonumber(gpu.uploaded_bytes),
          textureBytes = tonumber(gpu.plane_bytes + gpu.target_bytes + gpu.cache_bytes)}
end

function vsprite.getVersion()
  return ffi.string(C.vsp_version())
end

return vsprite
