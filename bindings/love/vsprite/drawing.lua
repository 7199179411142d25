-- A sprite's methods that show it, or that take a placement as love.graphics.draw does.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("drawing$", "")
local check = require(here .. "check")
local C = require(here .. "library")
local object = require(here .. "object")
local pictures = require(here .. "pictures")
local Sprite, playerOf, statusOf = unpack(require(here .. "sprite").class)

local drawing = {}

local IS_STRAIGHT = {alphamultiply = true, premultiplied = false}
local MOMENTS = {shown = C.VSP_ON_SHOW, playhead = C.VSP_AT_PLAYHEAD}
local transform = require("love.math").newTransform()
local shape, status = ffi.new("vsp_shape"), check.sized("vsp_player_status")
local withTextures = setmetatable({}, {__mode = "k"})

-- From a clip's stored pixels to the caller's units. The origin is the pivot unless one is given.
local function place(clip, x, y, r, sx, sy, ox, oy, kx, ky)
  local info = C.vsp_clip_get_info(clip)
  local wide, high = info.display_width / info.width, info.display_height / info.height
  if type(x) == "userdata" then
    transform:reset():apply(x):translate(-info.pivot_x * wide, -info.pivot_y * high)
  else
    transform:setTransformation(x or 0, y or 0, r, sx, sy, ox or info.pivot_x * wide, oy or info.pivot_y * high, kx, ky)
  end
  return transform:scale(wide, high)
end

local function viewOf(sprite)
  local view = C.vsp_player_get_view(playerOf(sprite))
  return view.frame ~= nil and view.hidden == 0 and view or nil
end

local function imageOf(sprite, view, isStraight)
  local image = pictures.get(sprite._pictures, playerOf(sprite), view, isStraight)
  local min, mag = image:getFilter()
  if min ~= sprite._min or mag ~= sprite._mag then
    image:setFilter(sprite._min, sprite._mag)
  end
  return image
end

-- Premultiplied alpha keeps light, and filters with no dark rim. But a shader that was written for LÖVE's
-- Images expects straight alpha, and so do its screen blending and the decoding of sRGB.
function Sprite:draw(...)
  local view, graphics = viewOf(self), love.graphics
  if not view then
    return
  end
  local mode, alphaMode = graphics.getBlendMode()
  local isStraight = IS_STRAIGHT[alphaMode] and (graphics.getShader() ~= nil or mode == "screen" or
                                                 graphics.isGammaCorrect())
  local image, placement = imageOf(self, view, isStraight), place(view.frame.clip, ...)
  if isStraight == IS_STRAIGHT[alphaMode] then
    graphics.draw(image, placement)
    return
  end
  local r, g, b, a = graphics.getColor()
  local opacity = math.min(a, 1)
  graphics.setColor(math.min(r, 1) * opacity, math.min(g, 1) * opacity, math.min(b, 1) * opacity, opacity)
  graphics.setBlendMode(mode, "premultiplied")
  graphics.draw(image, placement)
  graphics.setBlendMode(mode, alphaMode)
  graphics.setColor(r, g, b, a)
end

function Sprite:setFilter(min, mag)
  playerOf(self)
  local filters = {linear = "linear", nearest = "nearest"}
  self._min, self._mag = check.choice(filters, min, "filter"), check.choice(filters, mag or min, "filter")
end

function Sprite:getFilter()
  playerOf(self)
  return self._min, self._mag
end

local function refreshTexture(sprite, player, isStraight)
  local view, texture = C.vsp_player_get_view(player), sprite._textures[isStraight]
  if not texture or texture.serial ~= tonumber(view.serial) then
    C.vsp_player_get_status(player, status)
    local info = C.vsp_clip_get_info(view.frame ~= nil and view.frame.clip or status.clip)
    if not texture or texture.width ~= info.width or texture.height ~= info.height then
      texture = pictures.new(info)
      texture.image:setFilter(sprite._min, sprite._mag)
    end
    pictures.paint(texture, player, isStraight)
    sprite._textures[isStraight], texture.serial = texture, tonumber(view.serial)
  end
  return texture.image
end

function Sprite:getTexture(alphaMode)
  local isStraight = check.choice(IS_STRAIGHT, alphaMode or "alphamultiply", "alpha mode")
  local image = refreshTexture(self, playerOf(self), isStraight)
  withTextures[self] = true
  return image
end

function drawing.refreshTextures()
  for sprite in pairs(withTextures) do
    local player = sprite._handle[0]
    if object.isLive(sprite) then
      for isStraight in pairs(sprite._textures) do
        refreshTexture(sprite, player, isStraight)
      end
    else
      withTextures[sprite] = nil
    end
  end
end

local function uprightBox(placement, box)
  local x1, y1 = placement:transformPoint(box.x, box.y)
  local x2, y2 = placement:transformPoint(box.x + box.width, box.y)
  local x3, y3 = placement:transformPoint(box.x, box.y + box.height)
  local x4, y4 = placement:transformPoint(box.x + box.width, box.y + box.height)
  local left, top = math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4)
  return left, top, math.max(x1, x2, x3, x4) - left, math.max(y1, y2, y3, y4) - top
end

function Sprite:getBounds(...)
  local view = viewOf(self)
  if view and view.bounds.width > 0 and view.bounds.height > 0 then
    return uprightBox(place(view.frame.clip, ...), view.bounds)
  end
  return nil
end

function Sprite:getAlpha(x, y, ...)
  local view = viewOf(self)
  x, y = check.number(x, "x"), check.number(y, "y")
  if not view then
    return 0
  end
  x, y = place(view.frame.clip, ...):inverseTransformPoint(x, y)
  return C.vsp_player_get_alpha(playerOf(self), x, y) / 255
end

function Sprite:setShapeMoment(moment)
  playerOf(self)
  self._moment = check.choice(MOMENTS, moment, "moment")
end

-- Fills `shape`, and returns its placement; or nil.
local function findShape(sprite, kind, name, ...)
  local player, moment = playerOf(sprite), sprite._moment or MOMENTS.shown
  if C.vsp_player_get_shape(player, kind, check.text(name, "the name"), moment, shape) then
    return place(moment == MOMENTS.shown and viewOf(sprite).frame.clip or statusOf(sprite).clip, ...)
  end
end

function Sprite:getPoint(name, ...)
  local placement = findShape(self, C.VSP_SHAPE_POINT, name, ...)
  if not placement then
    return nil
  end
  local x, y = placement:transformPoint(shape.x, shape.y)
  local xx, xy, _, _, yx, yy = placement:getMatrix()
  local cos, sin = math.cos(shape.rotation), math.sin(shape.rotation)
  return x, y, math.atan2(yx * cos + yy * sin, xx * cos + xy * sin)
end

function Sprite:getBox(name, ...)
  local placement = findShape(self, C.VSP_SHAPE_BOX, name, ...)
  if not placement then
    return nil
  end
  return uprightBox(placement, shape)
end

return drawing
