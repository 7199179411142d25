-- A sprite's methods that show it, or that take a placement as love.graphics.draw does.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("drawing$", "")
local check = require(here .. "check")
local C = require(here .. "library")
local look = require(here .. "look")
local object = require(here .. "object")
local renderer = require(here .. "renderer")
local sprites = require(here .. "sprite")
local Sprite, playerOf, statusOf = unpack(sprites.class)

local drawing = {}

local LEAVES_CLEAR_ALONE = {alpha = true, add = true, subtract = true, screen = true, lighten = true}
local SPARE_COPY_UPDATES = 30
local FAR = 1024 -- LÖVE's transform is read from points this far apart, as floats would lose nearer ones.
local MOMENTS = {shown = C.VSP_ON_SHOW, playhead = C.VSP_AT_PLAYHEAD}
local transform = require("love.math").newTransform()
local shape, status = ffi.new("vsp_shape"), check.sized("vsp_player_status")
local placed = check.sized("vsp_placement")
placed.has_axes, placed.has_pivot, placed.has_tint = true, true, true

-- From a clip's display pixels to the caller's units. The origin is the pivot unless one is given.
local function placeDisplayed(clip, x, y, r, sx, sy, ox, oy, kx, ky)
  local info = C.vsp_clip_get_info(clip)
  local wide, high = info.display_width / info.width, info.display_height / info.height
  if type(x) == "userdata" then
    transform:reset():apply(x):translate(-info.pivot_x * wide, -info.pivot_y * high)
  else
    transform:setTransformation(x or 0, y or 0, r, sx, sy, ox or info.pivot_x * wide, oy or info.pivot_y * high, kx, ky)
  end
  return transform, wide, high
end

-- The same from the pixels of its canvas.
local function place(...)
  return transform.scale(placeDisplayed(...))
end

local function viewOf(sprite)
  local view = C.vsp_player_get_view(playerOf(sprite))
  return view.frame ~= nil and view.hidden == 0 and view or nil
end

-- ---- Keeping up ----

local function paintCopy(sprite, copy)
  local player, view = sprite._handle[0], sprite._view
  C.vsp_player_get_status(player, status)
  renderer.copy(player, C.vsp_clip_get_info(view.frame ~= nil and view.frame.clip or status.clip), copy)
end

-- Copies are painted here, so that a draw seldom has to leave the game's Canvas. Those that only a draw needed
-- have an age, and go when it stops.
local function refreshCopies(sprite, aging)
  sprite._serial = tonumber(sprite._view.serial)
  for key, copy in pairs(sprite._copies) do
    copy.age = copy.age and copy.age + aging
    if copy.age and copy.age > SPARE_COPY_UPDATES then
      sprite._copies[key] = nil
      copy.canvas:release()
    else
      paintCopy(sprite, copy)
    end
  end
end

local hasCaughtUp = false

local function refresh(aging, isPurge)
  hasCaughtUp = aging == 0
  if renderer.open() then
    look.settleAll(aging == 1)
    renderer.update(isPurge)
    for _, sprite in sprites.each() do
      if object.isLive(sprite) then
        refreshCopies(sprite, aging)
      end
    end
  end
end

function drawing.update()
  refresh(1)
end

function drawing.purge()
  refresh(math.huge, true)
end

-- A sprite may have changed since the update, as by `wait`, and so may the window. Once, all catch up together,
-- which keeps a batch whole. After that the game is changing each as it draws it, and to visit all would be quadratic.
local function catchUp(sprite)
  local isStale = sprite._serial ~= tonumber(sprite._view.serial)
  if renderer.needsReset() or isStale and not hasCaughtUp then
    refresh(0)
  elseif isStale then
    look.settle(sprite, next(sprite._copies) ~= nil)
    renderer.update()
    refreshCopies(sprite, 0)
  end
end

-- A Canvas of the sprite's whole picture, or of its masks. Straight colour spreads into the clear, so that filtering
-- leaves no dark rim; but not for screening, where it would show.
local function copyOf(sprite, purpose, isStraight)
  local key = isStraight and purpose or purpose .. " premultiplied"
  if not sprite._copies[key] then
    local copy = {isStraight = isStraight, isMasks = purpose == "masks", min = sprite._min, mag = sprite._mag,
                  spread = purpose == "screen" and 0 or 1}
    renderer.flush()
    look.settle(sprite, true)
    paintCopy(sprite, copy)
    sprite._copies[key] = copy
  end
  return sprite._copies[key]
end

local function textureOf(sprite, purpose, alphaMode)
  playerOf(sprite)
  if not renderer.open() then
    check.fail("a texture needs a window")
  end
  catchUp(sprite)
  return copyOf(sprite, purpose, check.isStraight(alphaMode)).canvas
end

function Sprite:getTexture(alphaMode)
  return textureOf(self, "game", alphaMode)
end

function Sprite:getMaskTexture()
  return textureOf(self, "masks")
end

-- ---- Drawing ----

-- Takes a matrix through the game's transform.
local function toScreen(xx, yx, xy, yy, x, y)
  local project = love.graphics.transformPoint
  local x0, y0 = project(x, y)
  local x1, y1 = project(x + FAR * xx, y + FAR * yx)
  local x2, y2 = project(x + FAR * xy, y + FAR * yy)
  return (x1 - x0) / FAR, (y1 - y0) / FAR, (x2 - x0) / FAR, (y2 - y0) / FAR, x0, y0
end

local function setPlacement(sprite, matrix)
  local xx, xy, _, x, yx, yy, _, y = matrix:getMatrix()
  local filter, axes = sprite._mag, placed.axes
  if filter ~= sprite._min then
    local a, b, c, d = toScreen(xx, yx, xy, yy, x, y)
    filter = math.max(a * a + b * b, c * c + d * d) < 0.999 and sprite._min or filter
  end
  if renderer.isBatching then
    xx, yx, xy, yy, x, y = toScreen(xx, yx, xy, yy, x, y)
  end
  axes[0], axes[1], axes[2], axes[3], placed.x, placed.y, placed.nearest = xx, yx, xy, yy, x, y, filter == "nearest"
end

-- The renderer multiplies a tint by its opacity, which in the "premultiplied" mode the game has done.
local function setTint(isStraight)
  local r, g, b, a = love.graphics.getColor()
  if love.graphics.isGammaCorrect() then
    r, g, b = love.math.gammaToLinear(r, g, b)
  end
  local isLight = not isStraight and a == 0
  local tint, divisor = placed.tint, (isStraight or isLight) and 1 or a
  tint[0], tint[1], tint[2], tint[3] = r / divisor, g / divisor, b / divisor, isLight and 1 or a
  placed.additive = isLight
end

-- The renderer draws only what is not clear, flat and premultiplied. The rest needs an ordinary texture: a
-- game's shader, a blend that clear pixels change, LÖVE's screening by straight colour, and a Transform in 3D.
function Sprite:draw(...)
  local view, graphics = viewOf(self), love.graphics
  if not view then
    return
  end
  catchUp(self)
  local mode, alphaMode = graphics.getBlendMode()
  local isStraight = check.isStraight(alphaMode)
  local matrix, wide, high = placeDisplayed(view.frame.clip, ...)
  if not graphics.getShader() and LEAVES_CLEAR_ALONE[mode] and not (mode == "screen" and isStraight) and
     matrix:isAffine2DTransform() then
    setPlacement(self, matrix)
    setTint(isStraight)
    look.place(self, view.frame.clip, placed)
    renderer.draw(playerOf(self), view, placed, mode)
  else
    renderer.flush()
    local copy = copyOf(self, mode == "screen" and mode or "draw", isStraight)
    copy.age = 0
    copy.canvas:setFilter(self._min, self._mag)
    graphics.draw(copy.canvas, matrix:scale(wide, high))
  end
end

function drawing.batch(draw, ...)
  check.type("function", draw, "the batch")
  if renderer.isBatching then
    draw(...)
    return
  end
  renderer.isBatching = true
  local isDone, problem = pcall(draw, ...)
  renderer.isBatching = false
  renderer.flush()
  if not isDone then
    error(problem, 0)
  end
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

-- ---- Shapes ----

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

-- Where a point falls on the canvas that is on show; or nil.
local function toCanvas(sprite, x, y, ...)
  local view = viewOf(sprite)
  x, y = check.number(x, "x"), check.number(y, "y")
  if view then
    return place(view.frame.clip, ...):inverseTransformPoint(x, y)
  end
end

function Sprite:getAlpha(...)
  local x, y = toCanvas(self, ...)
  return x and C.vsp_player_get_alpha(playerOf(self), x, y) / 255 or 0
end

function Sprite:getMask(mask, ...)
  local x, y = toCanvas(self, ...)
  check.text(mask, "the mask")
  return x and C.vsp_player_get_mask(playerOf(self), mask, x, y) / 255 or 0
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

function Sprite:getSlot(name, ...)
  local placement, corners = findShape(self, C.VSP_SHAPE_SLOT, name, ...), {}
  for at = 0, placement and 3 or -1 do
    corners[2 * at + 1], corners[2 * at + 2] = placement:transformPoint(shape.corners[at][0], shape.corners[at][1])
  end
  return placement and corners or nil
end

return drawing
