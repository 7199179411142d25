-- The library's renderer, which is made once there is a window: its updates, its batch, and copies of a canvas.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("renderer$", "")
local check = require(here .. "check")
local executor = require(here .. "executor")
local C = require(here .. "library")
local object = require(here .. "object")
local state = require(here .. "state")

local renderer = {isBatching = false}

local list, stats = ffi.new("vsp_commands"), check.sized("vsp_render_stats")
local camera = check.sized("vsp_camera") -- It leaves records in the placements' units, for LÖVE to project.
camera.width, camera.height, camera.has_matrix, camera.matrix = 2, 2, true, {1, 0, 0, 1, 1, 1}
local handle, isLost, batchMode, isOnScreen, lastWarning
local resets = 0

-- What fails is tried again in each update, and the other sprites go on.
local function warn(message)
  if message ~= lastWarning then
    print("vsprite: " .. message)
  end
  lastWarning = message
end

local function loseTexture(texture, message)
  C.vsp_renderer_lose_texture(handle[0], texture)
  warn(message)
end

local function run(isDone, copy)
  if not isDone then
    warn(ffi.string(object.problem.message))
  end
  executor.run(list, loseTexture, copy)
end

-- Returns whether there is a window.
function renderer.open()
  local hasWindow = state.hasWindow()
  if hasWindow and not handle then
    local abilities, options = check.sized("vsp_render_abilities"), check.sized("vsp_render_options")
    abilities.has_shaders, abilities.max_texture_size = true, love.graphics.getSystemLimits().texturesize
    options.target = love.graphics.isGammaCorrect() and C.VSP_TARGET_SRGB8 or C.VSP_TARGET_RGBA8
    executor.open()
    isLost = state.newLossTest()
    local pointer = C.vsp_renderer_create(object.engine(), abilities, options, object.problem)
    handle = object.own(object.try(pointer), C.vsp_renderer_release)
  end
  return hasWindow
end

function renderer.needsReset()
  return not handle or isLost()
end

-- The placements of a batch have been through the game's transform already.
function renderer.flush(isUnlit)
  local mode = batchMode
  if mode then
    batchMode = nil
    object.try(C.vsp_renderer_flush(handle[0], camera, list, object.problem))
    if isOnScreen then
      love.graphics.push()
      love.graphics.origin()
    end
    executor.draw(list, mode, not isUnlit)
    if isOnScreen then
      love.graphics.pop()
    end
  end
end

-- A placement that is not finite draws nothing, as with an Image.
function renderer.draw(player, view, placement, blendMode)
  if blendMode ~= batchMode then
    renderer.flush()
  end
  batchMode, isOnScreen = blendMode, renderer.isBatching
  C.vsp_renderer_draw(handle[0], player, placement, nil)
  if not renderer.isBatching then
    renderer.flush(view.frame.has_light == 0 and view.fade_frame == nil and view.look == nil)
  end
end

function renderer.update(isPurge)
  renderer.flush()
  if isLost() then
    isLost, resets = state.newLossTest(), resets + 1
    executor.destroyAll()
    C.vsp_renderer_reset(handle[0], nil, nil)
  end
  run((isPurge and C.vsp_renderer_purge or C.vsp_renderer_update)(handle[0], list, object.problem))
  if isPurge then
    executor.purge()
  end
end

-- Keeps `copy.canvas` as a player's whole canvas, or its masks. A picture may come later than its view, as when it has
-- to be decoded again, so the list's last record also tells whether anything has changed.
function renderer.copy(player, info, copy)
  if not copy.rect or copy.rect.width ~= info.width or copy.rect.height ~= info.height then
    local isCoded = love.graphics.isGammaCorrect() and not copy.isMasks
    local old, new = copy.canvas, executor.newCanvas(info.width, info.height, isCoded and "srgba8" or "rgba8")
    if copy.age then -- The game has not been given it.
      old:release()
    end
    copy.canvas = new
    copy.canvas:setFilter(copy.min, copy.mag)
    copy.rect, copy.mark = ffi.new("vsp_rect", 0, 0, info.width, info.height), nil
  end
  local write = copy.isMasks and C.vsp_renderer_copy_masks or C.vsp_renderer_copy
  local isDone = write(handle[0], player, list, object.problem)
  local mark = isDone and ("%d %d "):format(resets, tonumber(C.vsp_player_get_view(player).serial)) ..
    ffi.string(list.records + list.record_count - 1, ffi.sizeof("vsp_record"))
  if not isDone or mark ~= copy.mark or list.command_count > 2 then
    run(isDone, copy)
    copy.mark = mark
  end
end

function renderer.getStats()
  C.vsp_renderer_get_stats(handle and handle[0], stats)
  return stats
end

return renderer
