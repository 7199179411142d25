-- A sprite: its life, its playhead and its events. drawing.lua, look.lua and sound.lua add their own methods.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("sprite$", "")
local check = require(here .. "check")
local clips = require(here .. "clip")
local C = require(here .. "library")
local object = require(here .. "object")

local byAddress = setmetatable({}, {__mode = "v"})
local status, event = check.sized("vsp_player_status"), check.sized("vsp_event")

local function addressOf(player)
  return tonumber(ffi.cast("uintptr_t", player))
end

local function cleanUp(sprite, player)
  byAddress[addressOf(player)] = nil
  for key, copy in pairs(sprite._copies) do
    sprite._copies[key] = nil
    if copy.age then -- The game may still use those that it was given.
      copy.canvas:release()
    end
  end
  for slot, kept in pairs(sprite._fills) do
    sprite._fills[slot] = nil
    if kept.holder then
      kept.holder:release()
    end
  end
  if sprite._voice then
    sprite._voice:release()
  end
  C.vsp_player_destroy(player)
end

local Clip = clips.Clip
local Sprite, playerOf = object.class("Sprite", cleanUp)

local function statusOf(sprite)
  C.vsp_player_get_status(playerOf(sprite), status)
  return status
end

local sprites = {class = {Sprite, playerOf, statusOf}}

function sprites.new(clip)
  local player = object.try(C.vsp_player_create(clips.pointerOf(clip), nil, object.problem))
  local sprite = setmetatable({_view = C.vsp_player_get_view(player), _copies = {}, _colors = {}, _fills = {},
                               _min = "linear", _mag = "linear"}, Sprite)
  sprite._handle = object.own(player, C.vsp_player_release, {sprite._copies, sprite._fills})
  if love.graphics then
    sprite._min, sprite._mag = love.graphics.getDefaultFilter()
  end
  byAddress[addressOf(player)] = sprite
  return sprite
end

function sprites.each()
  return pairs(byAddress)
end

-- After whatever may have given a sprite other clips to play.
local function noteClips(sprite)
  if sprite._voice and object.isLive(sprite) then
    sprite._voice:expect()
  end
end

function Clip:replace(other)
  object.try(C.vsp_clip_replace(clips.pointerOf(self), clips.pointerOf(other), object.problem))
  for _, sprite in pairs(byAddress) do
    noteClips(sprite)
  end
end

local PLAY_SETTINGS = {
  loops = {"loops", check.loops},
  fade = {"fade_ns", check.time},
  offset = {"frame_offset", check.integer},
  count = {"frame_count", check.integer},
  pingPong = {"ping_pong", check.boolean},
  reverse = {"reverse", check.boolean},
  unlessPlaying = {"unless_playing", check.boolean},
  unlessFinished = {"unless_finished", check.boolean},
  fromNextUpdate = {"from_next_update", check.boolean},
  clip = {},
}

for method, call in pairs({
  play = C.vsp_player_play,
  queue = C.vsp_player_queue,
  keepReady = C.vsp_player_keep_ready,
}) do
  Sprite[method] = function(self, segment, settings)
    if type(segment) == "table" and settings == nil then
      segment, settings = nil, segment
    end
    local options = check.settings(check.sized("vsp_play_options"), PLAY_SETTINGS, settings)
    if settings and settings.clip ~= nil then
      options.clip = clips.pointerOf(settings.clip)
    end
    object.try(call(playerOf(self), check.optionalText(segment, "the segment"), options, object.problem))
    noteClips(self)
  end
end

-- Those that only pass their argument on, if they have one.
for method, entry in pairs({
  stop = {C.vsp_player_stop},
  clearQueue = {C.vsp_player_clear_queue},
  clearReady = {C.vsp_player_clear_ready},
  isReady = {C.vsp_player_is_ready},
  seek = {C.vsp_player_seek_time, check.time, "the time"},
  advance = {C.vsp_player_advance, check.time, "the time"},
  setFrame = {C.vsp_player_seek, check.integer, "the frame"},
  step = {C.vsp_player_step, check.integer, "the number of frames"},
  setSpeed = {C.vsp_player_set_speed, check.number, "the speed"},
  setPriority = {C.vsp_player_set_priority, check.integer, "the priority"},
  setUpdateRate = {C.vsp_player_set_update_rate, check.number, "the rate"},
}) do
  local call, convert, name = unpack(entry)
  Sprite[method] = function(self, value)
    if convert then
      return call(playerOf(self), convert(value, name))
    end
    return call(playerOf(self))
  end
end

function Sprite:pause()
  C.vsp_player_set_paused(playerOf(self), true)
end

function Sprite:resume()
  C.vsp_player_set_paused(playerOf(self), false)
end

function Sprite:setHidden(isHidden)
  C.vsp_player_set_hidden(playerOf(self), check.boolean(isHidden, "hidden"))
end

function Sprite:isHidden()
  return C.vsp_player_get_view(playerOf(self)).hidden ~= 0
end

function sprites.checkClock(clock)
  if check.integer(clock, "the clock") < 0 or clock >= C.VSP_CLOCKS then
    check.fail("there is no clock %s; they are 0 to %d", clock, C.VSP_CLOCKS - 1)
  end
  return math.floor(clock)
end

function Sprite:setClock(clock)
  C.vsp_player_set_clock(playerOf(self), sprites.checkClock(clock))
end

function Sprite:wait(seconds)
  local timeout = (seconds == nil or seconds == math.huge) and C.VSP_FOREVER or
    math.max(check.time(seconds, "the time-out"), 0)
  local isReady = C.vsp_player_wait(playerOf(self), timeout, object.problem)
  if not isReady and object.problem.code == C.VSP_ERROR_TIMEOUT then
    return false
  end
  return object.try(isReady)
end

function Sprite:join(other)
  object.try(C.vsp_player_join(playerOf(self), playerOf(other), object.problem))
end

function Sprite:leave()
  object.try(C.vsp_player_leave(playerOf(self), object.problem))
end

function Sprite:save()
  local size = C.vsp_player_save(playerOf(self), nil, 0)
  local state = ffi.new("char[?]", size)
  return ffi.string(state, C.vsp_player_save(playerOf(self), state, size))
end

function Sprite:restore(state)
  object.try(C.vsp_player_restore(playerOf(self), check.type("string", state, "the state"), #state, object.problem))
  noteClips(self)
end

local STATES = {[C.VSP_STATE_STOPPED] = "stopped", [C.VSP_STATE_PLAYING] = "playing", [C.VSP_STATE_PAUSED] = "paused",
                [C.VSP_STATE_FINISHED] = "finished"}

local function segmentName(name)
  return name ~= nil and name[0] ~= 0 and ffi.string(name) or nil
end

function Sprite:getState()
  return STATES[tonumber(statusOf(self).state)]
end

function Sprite:isPlaying()
  return self:getState() == "playing"
end

function Sprite:getFrame()
  return statusOf(self).frame
end

function Sprite:tell()
  return tonumber(statusOf(self).time_ns) / 1e9
end

function Sprite:getSpeed()
  return statusOf(self).speed
end

function Sprite:getSegment()
  return segmentName(statusOf(self).segment)
end

function Sprite:getClip()
  return clips.find(statusOf(self).clip)
end

function Sprite:getSubtitle(language)
  return ffi.string(C.vsp_player_get_subtitle(playerOf(self), check.optionalText(language, "the language")))
end

local SEGMENT_CALLBACKS = {[C.VSP_EVENT_STARTED] = "onStart", [C.VSP_EVENT_LOOPED] = "onLoop",
                           [C.VSP_EVENT_FINISHED] = "onFinish"}

local function raise(_, message)
  check.fail("%s", message)
end

-- A callback may do anything, so all is read from `event` before it runs.
local function deliver(sprite)
  local kind = tonumber(event.type)
  local callback = SEGMENT_CALLBACKS[kind] and sprite[SEGMENT_CALLBACKS[kind]]
  if callback then
    callback(sprite, segmentName(event.name))
  elseif kind == C.VSP_EVENT_FRAME and sprite.onEvent then
    sprite:onEvent(ffi.string(event.name), event.frame)
  elseif kind == C.VSP_EVENT_OVERFLOW and sprite.onOverflow then
    sprite:onOverflow(tonumber(event.lost))
  elseif kind == C.VSP_EVENT_ERROR then
    (sprite.onError or raise)(sprite, ffi.string(event.name))
  end
end

function sprites.deliverEvents()
  while C.vsp_engine_poll_event(object.engine(), event) do
    local sprite = byAddress[addressOf(event.player)]
    if sprite and object.isLive(sprite) then
      deliver(sprite)
    end
  end
end

return sprites
