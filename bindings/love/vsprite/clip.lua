-- A clip: an opened file, which any number of sprites play.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("clip$", "")
local archive = require(here .. "archive")
local check = require(here .. "check")
local C = require(here .. "library")
local object = require(here .. "object")

local Clip, pointerOf = object.class("Clip", function(_, pointer) C.vsp_clip_release(pointer) end)
local clips = {Clip = Clip, pointerOf = pointerOf}
local byId = setmetatable({}, {__mode = "v"})

local POLICIES = {auto = C.VSP_CACHE_AUTO, always = C.VSP_CACHE_ALWAYS, never = C.VSP_CACHE_NEVER}
local SETTINGS = {
  strict = {"strict", check.boolean},
  alphaSnap = {"alpha_snap", check.integer},
  cache = {"cache", function(value) return check.choice(POLICIES, value, "cache policy") end},
  stream = {},
  segments = {},
  events = {},
}

local function listOf(items, count, describe)
  local list = {}
  for at = 1, count do
    list[at] = describe(items[at - 1])
  end
  return list
end

-- Takes over a reference. All that is told later is copied now, as the collector may free a clip at any time.
local function wrap(pointer)
  local info = C.vsp_clip_get_info(pointer)
  local clip = setmetatable({
    _handle = object.own(pointer, C.vsp_clip_release),
    _info = ffi.new("vsp_clip_info", info[0]),
    _segments = listOf(info.segments, info.segment_count, function(segment)
      return {name = ffi.string(segment.name), first = segment.first_frame, count = segment.frame_count,
              loops = segment.loops == C.VSP_FOREVER and math.huge or segment.loops > 0 and segment.loops or nil}
    end),
    _events = listOf(info.events, info.event_count, function(event)
      return {name = ffi.string(event.name), frame = event.frame}
    end),
    _tracks = listOf(info.audio_tracks, info.audio_track_count, function(track)
      return {language = ffi.string(track.language), name = ffi.string(track.name), rate = track.rate,
              channels = track.channels, codec = track.codec == C.VSP_AUDIO_OPUS and "opus" or "vorbis"}
    end),
    _subtitles = listOf(info.subtitle_tracks, info.subtitle_track_count, function(track)
      return {language = ffi.string(track.language), name = ffi.string(track.name)}
    end),
    _masks = listOf(info.masks, info.mask_count, ffi.string),
    _slots = listOf(info.slots, info.slot_count, ffi.string),
  }, Clip)
  byId[tonumber(info.id)] = clip
  return clip
end

-- The object for a clip that a player holds.
function clips.find(pointer)
  local clip = byId[tonumber(C.vsp_clip_get_info(pointer).id)]
  return clip and object.isLive(clip) and clip or wrap(C.vsp_clip_retain(pointer))
end

local function arrayOf(struct, list, name, describe)
  local array = ffi.new(struct .. "[?]", #check.type("table", list, name))
  for at = 1, #list do
    array[at - 1] = ffi.new(struct, describe(check.type("table", list[at], "each of " .. name)))
  end
  return array, #list
end

local function open(source, options, isStreamed)
  if isStreamed and type(source) == "string" then
    local file, offset, size = archive.locate(source)
    if file then
      return C.vsp_clip_open_range(object.engine(), file, offset, size, options, object.problem)
    end
  end
  local data, problem = source
  if type(source) == "string" or source:typeOf("File") then
    data, problem = love.filesystem.newFileData(source)
  end
  if not data then
    check.fail("%s", problem)
  end
  local clip = C.vsp_clip_open_memory(object.engine(), data:getPointer(), data:getSize(), options, object.problem)
  if data ~= source then
    data:release()
  end
  return clip
end

local function nameOf(source)
  if type(source) ~= "userdata" or not (source:typeOf("Data") or source:typeOf("File")) then
    return check.text(source, "a clip's file name")
  end
  return source.getFilename and source:getFilename() or "the Data"
end

function clips.new(source, settings)
  local options = check.settings(check.sized("vsp_clip_options"), SETTINGS, settings)
  settings = settings or {}
  local name = nameOf(source)
  local segments, segmentCount = arrayOf("vsp_segment", settings.segments or {}, "segments", function(segment)
    return check.text(segment.name, "a segment's name"), check.integer(segment.first, "a segment's first"),
      check.integer(segment.count, "a segment's count"),
      segment.loops ~= nil and check.loops(segment.loops, "a segment's loops") or 0
  end)
  local events, eventCount = arrayOf("vsp_clip_event", settings.events or {}, "events", function(event)
    return check.text(event.name, "an event's name"), check.integer(event.frame, "an event's frame")
  end)
  options.name, options.segments, options.events = name, segments, events
  options.segment_count, options.event_count = segmentCount, eventCount
  local pointer = open(source, options, settings.stream)
  if pointer == nil then
    check.fail("%s: %s", name, ffi.string(object.problem.message))
  end
  local clip = wrap(pointer)
  if settings.stream and clip._info.streamed == 0 then
    print(("vsprite: %s is loaded whole: only a file in a folder, or uncompressed in the game's .love, streams")
          :format(name))
  end
  return clip
end

local function infoOf(clip)
  pointerOf(clip)
  return clip._info
end

function Clip:getDimensions()
  return infoOf(self).display_width, infoOf(self).display_height
end

function Clip:getPivot()
  local info = infoOf(self)
  return info.pivot_x * info.display_width / info.width, info.pivot_y * info.display_height / info.height
end

function Clip:getFrameCount()
  return infoOf(self).frame_count
end

function Clip:getDuration()
  return tonumber(infoOf(self).duration_ns) / 1e9
end

function Clip:isStreamed()
  return infoOf(self).streamed ~= 0
end

local function copyOf(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = copyOf(item)
  end
  return copy
end

for method, list in pairs({getSegments = "_segments", getEvents = "_events", getAudioTracks = "_tracks",
                           getSubtitleTracks = "_subtitles", getMasks = "_masks", getSlots = "_slots"}) do
  Clip[method] = function(self)
    pointerOf(self)
    return copyOf(self[list])
  end
end

function Clip:hasSubtitles(language)
  return C.vsp_clip_find_subtitles(pointerOf(self), check.optionalText(language, "the language")) >= 0
end

function Clip:preload(segment)
  local progress = ffi.new("float[1]")
  segment = check.optionalText(segment, "the segment")
  object.try(C.vsp_clip_preload(pointerOf(self), segment, progress, object.problem))
  return progress[0]
end

return clips
