-- A sprite's sound, fed to a queueable Source after each update.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("sound$", "")
local check = require(here .. "check")
local C = require(here .. "library")
local object = require(here .. "object")
local Sprite, playerOf, statusOf = unpack(require(here .. "sprite").class)

local sound = {stoppedClocks = {}}

local RATE, BUFFER_SAMPLES, BUFFERS = 48000, 1024, 8
local DEVICE_DELAY = 0.04 -- OpenAL Soft's usual two periods of 20 ms. LÖVE does not tell the real one.
local MOST_CHANNELS = 48 -- Of the 64 Sources that LÖVE can play or pause at once. The rest are for the game.
local floats = ffi.new("float[?]", 2 * BUFFER_SAMPLES)
local status, playhead = check.sized("vsp_sound_status"), check.sized("vsp_player_status")
local entry = check.sized("vsp_play_options")
local voices = setmetatable({}, {__mode = "k"})

local Voice = {}
Voice.__index = Voice

-- Whether a clip that is playing or queued has a track.
local function hasSound(player)
  C.vsp_player_get_status(player, playhead)
  for place = 0, playhead.queued do
    local isOther = C.vsp_player_get_entry(player, place, nil, entry) and entry.clip ~= nil
    if C.vsp_clip_get_info(isOther and entry.clip or playhead.clip).audio_track_count > 0 then
      return true
    end
  end
  return false
end

-- A sprite takes no Source until it meets a clip that has sound.
function Voice:expect()
  self.wasAsked = true
  if self.source or not hasSound(self.player[0]) then
    return
  end
  local options = check.sized("vsp_sound_options")
  options.rate, options.channels, options.leads, options.language = RATE, self.channels, self.leads, self.language
  options.latency_ns = (BUFFERS * BUFFER_SAMPLES / RATE + DEVICE_DELAY) * 1e9 -- The first feed fills the queue.
  local source = love.audio.newQueueableSource(RATE, 16, self.channels, BUFFERS)
  local pointer = object.try(C.vsp_sound_create(self.player[0], options, object.problem))
  -- The ring has the last samples that were read. `sent` of those `read` have gone to the Source.
  self.ring, self.read, self.sent = love.data.newByteData(2 * self.channels * BUFFERS * BUFFER_SAMPLES), 0, 0
  self.handle, self.source = object.own(pointer, C.vsp_sound_release, {source, self.ring}), source
  voices[self] = true
end

function Voice:release()
  voices[self] = nil
  if self.source then
    C.vsp_sound_release(object.take(self.handle))
    pcall(self.source.stop, self.source)
  end
end

local function convert(samples, count)
  for at = 0, count - 1 do
    samples[at] = math.max(-1, math.min(floats[at], 1)) * 32767
  end
end
jit.on(convert)

function Voice:queueBuffer(queued)
  local ring, sampleBytes = self.ring:getPointer(), 2 * self.channels
  local start, count = self.sent % (BUFFERS * BUFFER_SAMPLES), BUFFER_SAMPLES - self.sent % BUFFER_SAMPLES
  if self.sent == self.read then
    C.vsp_sound_set_latency(self.handle[0], (queued / RATE + DEVICE_DELAY) * 1e9)
    C.vsp_sound_read(self.handle[0], floats, count)
    convert(ffi.cast("int16_t *", ring) + start * self.channels, count * self.channels)
    self.read = self.read + count
  end
  self.source:queue(ring, start * sampleBytes, count * sampleBytes, RATE, 16, self.channels)
  self.sent = self.sent + count
  return queued + count
end

-- LÖVE's audio thread may take a played buffer off the queue between any two calls.
function Voice:countQueued()
  local total, played
  repeat
    total, played = self.source:getDuration("samples"), self.source:tell("samples")
  until total == self.source:getDuration("samples")
  return math.max(total - played, 0)
end

-- A paused Source would keep its channel. So it is stopped, and what it had yet to play is sent again later.
function Voice:pause()
  if self.source:isPlaying() then
    self.source:pause()
    self.sent = self.sent - self:countQueued()
    self.source:stop()
  end
  self.hasChannel = false
end

function Voice:play()
  local queued = self:countQueued()
  for _ = 1, self.source:getFreeBufferCount() do
    queued = self:queueBuffer(queued)
  end
  self.hasChannel = self.source:isPlaying() or self.source:play()
end

-- A Source that has run dry is emptied, and gives its channel back. One that is silent and not empty was paused by
-- the game, and is left so until the game plays it, or plays the sprite anew.
function Voice:feed(isChannelFree)
  local source = self.source
  C.vsp_player_get_status(self.player[0], playhead)
  C.vsp_sound_get_status(self.handle[0], status)
  local jumps, wasAsked = tonumber(status.jumps), self.wasAsked
  local isReplayed = wasAsked and jumps ~= self.lastJumps
  self.lastJumps, self.wasAsked = jumps, false
  self.hasChannel = self.hasChannel and source:getFreeBufferCount() < BUFFERS
  if self.hasChannel and not source:isPlaying() and not isReplayed then
    return
  end
  if jumps ~= self.jumps then
    self.jumps, self.sent = jumps, self.read
    source:stop()
  end
  if playhead.state == C.VSP_STATE_PAUSED or playhead.speed == 0 or sound.stoppedClocks[playhead.clock] then
    self:pause()
  elseif (playhead.state == C.VSP_STATE_PLAYING or status.ready_samples > 0) and
         (self.hasChannel or isChannelFree or self.leads) then
    self:play()
  end
end

-- A Source that the game or the collector has released raises an error for any call.
function sound.feed()
  local taken = 0
  for voice in pairs(voices) do
    taken = taken + (voice.hasChannel and 1 or 0)
  end
  for voice in pairs(voices) do
    if voice.handle[0] ~= nil and voice.player[0] ~= nil and pcall(voice.source.getType, voice.source) then
      taken = taken - (voice.hasChannel and 1 or 0)
      voice:feed(taken < MOST_CHANNELS)
      taken = taken + (voice.hasChannel and 1 or 0)
    else
      voice:release()
    end
  end
end

sound.SETTINGS = {audio = {1, check.boolean}, mono = {2, check.boolean}, leads = {3, check.boolean},
                  language = {4, check.text}}

function sound.attach(sprite, audio, mono, leads, language)
  if audio ~= false and love.audio then
    sprite._voice = setmetatable({player = sprite._handle, channels = mono and 1 or 2, leads = leads or false,
                                  language = language}, Voice)
    sprite._voice:expect()
  end
end

function Sprite:getSource()
  playerOf(self)
  return self._voice and self._voice.source
end

function Sprite:setLanguage(language)
  local track = C.vsp_audio_find_track(statusOf(self).clip, check.text(language, "the language"))
  if track >= 0 and voices[self._voice] then
    object.try(C.vsp_sound_set_track(self._voice.handle[0], track, object.problem))
  end
  return track >= 0
end

return sound
