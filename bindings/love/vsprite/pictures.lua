-- Frames as LÖVE's own Images, which is why they obey its state and outlive its window. Sprites on one frame
-- share a picture, and one that they leave is the next to be painted over.
jit.off(true, true) -- init.lua says why.
local here = (...):gsub("pictures$", "")
local check = require(here .. "check")
local C = require(here .. "library")
local object = require(here .. "object")

local pictures = {}

-- By clip, for premultiplied and for straight alpha. Only sprites keep pictures alive, and pictures their pool.
local pools = {[false] = setmetatable({}, {__mode = "v"}), [true] = setmetatable({}, {__mode = "v"})}
local options = check.sized("vsp_composite_options")

function pictures.new(info)
  local data = love.image.newImageData(info.width, info.height)
  return {data = data, image = love.graphics.newImage(data), width = info.width, height = info.height}
end

function pictures.paint(picture, player, isStraight)
  options.straight_alpha = isStraight
  object.try(C.vsp_player_composite(player, picture.data:getPointer(), picture.width, picture.height,
                                    4 * picture.width, options, object.problem))
  picture.image:replacePixels(picture.data)
end

local function poolFor(info, isStraight)
  local id = tonumber(info.id)
  local pool = pools[isStraight][id] or
    {users = 0, byFrame = setmetatable({}, {__mode = "v"}), spare = setmetatable({}, {__mode = "k"})}
  pools[isStraight][id] = pool
  return pool
end

local function forgetFrame(picture)
  if picture.frame then
    picture.pool.byFrame[picture.frame], picture.frame = nil, nil
  end
end

local function leave(picture)
  picture.users, picture.pool.users = picture.users - 1, picture.pool.users - 1
  picture.pool.spare[picture] = picture.users == 0 or nil
end

-- The collector does not feel the size of an Image, so a pool that nobody uses is emptied at once.
local function tidy(pool)
  for picture in pairs(pool.users == 0 and pool.spare or {}) do
    forgetFrame(picture)
    pool.spare[picture] = nil
    picture.image:release()
    picture.data:release()
  end
end

-- A cross-fade belongs to no frame, and is not shared.
local function take(pool, player, view, info, isStraight)
  local frame = view.fade_frame == nil and view.frame.index or nil
  local picture = pool.byFrame[frame]
  if not picture then
    picture = next(pool.spare) or pictures.new(info)
    picture.pool, picture.users = pool, 0
    forgetFrame(picture)
    pictures.paint(picture, player, isStraight)
    if frame then
      picture.frame, pool.byFrame[frame] = frame, picture
    end
  end
  picture.users, pool.users, pool.spare[picture] = picture.users + 1, pool.users + 1, nil
  return picture
end

-- The Image of a view that has a frame. `held` is the sprite's own table, in which this keeps its place.
function pictures.get(held, player, view, isStraight)
  local place, serial = held[isStraight] or {}, tonumber(view.serial)
  if place.serial ~= serial then
    local old, info = place.picture, C.vsp_clip_get_info(view.frame.clip)
    held[isStraight], place.picture, place.serial = place, nil, nil
    if old then
      leave(old)
    end
    place.picture, place.serial = take(poolFor(info, isStraight), player, view, info, isStraight), serial
    if old and old.pool ~= place.picture.pool then
      tidy(old.pool)
    end
  end
  return place.picture.image
end

function pictures.drop(held)
  for isStraight, place in pairs(held) do
    held[isStraight] = nil
    if place.picture then
      leave(place.picture)
      tidy(place.picture.pool)
    end
  end
end

return pictures
