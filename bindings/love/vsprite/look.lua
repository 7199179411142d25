-- A sprite's own look: the colours of its masks, and the pictures in its slots.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("look$", "")
local check = require(here .. "check")
local executor = require(here .. "executor")
local C = require(here .. "library")
local object = require(here .. "object")
local Sprite, playerOf = unpack(require(here .. "sprite").class)

local look = {}

local dressed = setmetatable({}, {__mode = "k"})
local lastLent, isPlaced = 0, false

-- ---- Colours ----

-- A placement recolours in the batch, from the frame that all share. But a sprite that has a picture of its own
-- anyway has its colours painted into that, which only the player can do.
function look.settle(sprite, isCopied)
  local isPainted = isCopied or next(sprite._fills) ~= nil or sprite._view.fade_frame ~= nil
  if isPainted or sprite._isPainted then
    sprite._isPainted = isPainted
    for mask, color in pairs(sprite._colors) do
      C.vsp_player_recolor(sprite._handle[0], mask, isPainted and color or nil, nil)
    end
  end
end

-- `placement` is always the same one, so a crowd with no colours leaves it alone.
function look.place(sprite, clip, placement)
  local info = next(sprite._colors) and not sprite._isPainted and C.vsp_clip_get_info(clip)
  if info or isPlaced then
    isPlaced = not not info
    for at = 0, C.VSP_MAX_MASKS - 1 do
      local color = info and at < info.mask_count and sprite._colors[ffi.string(info.masks[at])]
      local recolor = placement.recolor[at]
      recolor.mask, recolor.color = color and info.masks[at] or nil, color or recolor.color
    end
  end
end

function Sprite:setMaskColor(mask, r, g, b, amount)
  local player = playerOf(self)
  if type(r) == "table" then
    r, g, b, amount = unpack(r)
  end
  local color = r ~= nil and ffi.new("float[4]", check.fraction(r, "red"), check.fraction(g, "green"),
                                     check.fraction(b, "blue"), check.fraction(amount or 1, "the amount")) or nil
  -- With no colour, this only checks the name. One that was right once may be of a clip that plays again later.
  local isKnown = C.vsp_player_recolor(player, check.text(mask, "the mask"), self._isPainted and color or nil,
                                       object.problem)
  object.try(isKnown or self._colors[mask] ~= nil)
  self._colors[mask], dressed[self] = color, true
end

function Sprite:getMaskColor(mask)
  playerOf(self)
  local color = self._colors[check.text(mask, "the mask")]
  if not color then
    return nil
  end
  return color[0], color[1], color[2], color[3]
end

-- ---- Slots ----

local function isA(value, kind)
  return type(value) == "userdata" and value.typeOf and value:typeOf(kind)
end

local function describePixels(data, fill)
  local pixels = data
  if data:getFormat() ~= "rgba8" then
    pixels = love.image.newImageData(data:getDimensions())
    pixels:mapPixel(function(x, y) return data:getPixel(x, y) end)
  end
  fill.pixels, fill.width, fill.height = pixels:getPointer(), pixels:getDimensions()
  return pixels
end

-- A Mesh holds the texture, so that the game may release its own reference, as it may with LÖVE's objects.
local function describeTexture(texture, fill)
  if texture:getTextureType() ~= "2d" or not texture:isReadable() or texture:getDepthSampleMode() then
    check.fail("a slot's texture must be readable and of the type 2d")
  end
  local holder = love.graphics.newMesh(1)
  holder:setTexture(texture)
  lastLent = lastLent + 1
  fill.texture, fill.width, fill.height = lastLent, texture:getPixelDimensions()
  local kept = {holder = holder, live = isA(texture, "Canvas") and fill}
  executor.lent[lastLent] = kept
  return kept
end

function Sprite:fillSlot(slot, picture, alphaMode)
  local player, fill, kept, pixels = playerOf(self), nil, nil, nil
  check.text(slot, "the slot")
  if picture ~= nil then
    fill, kept = check.sized("vsp_slot_fill"), {}
    fill.premultiplied = not check.isStraight(alphaMode or isA(picture, "Canvas") and "premultiplied")
    if isA(picture, "ImageData") then
      pixels = describePixels(picture, fill)
    elseif isA(picture, "Texture") then
      kept = describeTexture(picture, fill)
    else
      check.fail("a slot takes an Image, a Canvas or ImageData, not %s", tostring(picture))
    end
  end
  object.try(C.vsp_player_fill_slot(player, slot, fill, object.problem))
  if pixels and pixels ~= picture then
    pixels:release()
  end
  local old = self._fills[slot]
  self._fills[slot], dressed[self] = kept, true
  if old and old.holder then
    old.holder:release()
  end
end

-- Before the renderer's update. LÖVE does not tell when a Canvas is drawn to, so each `isNewFrame` reads it again.
function look.settleAll(isNewFrame)
  for sprite in pairs(dressed) do
    if object.isLive(sprite) then
      look.settle(sprite, next(sprite._copies) ~= nil)
      for slot, kept in pairs(sprite._fills) do
        if isNewFrame and kept.live then
          C.vsp_player_fill_slot(sprite._handle[0], slot, kept.live, nil)
        end
      end
    end
  end
end

return look
