-- love bindings/love/bench FOLDER CLIP COUNT: draws a looping crowd in each way, and prints what a frame costs.
-- FOLDER holds the module's folder, as build-love does.
local folder, path, count = arg[2], arg[3], tonumber(arg[4])
assert(count, "usage: love bindings/love/bench FOLDER CLIP COUNT")
package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(folder, folder, package.path)
local vsprite = require "vsprite"
local graphics = love.graphics

local WIDTH, HEIGHT, WARM_FRAMES, FRAMES, STEP = 1280, 720, 300, 300, 1 / 60
local file = assert(io.open(path, "rb"))
local bytes = love.filesystem.newFileData(file:read("*a"), path)
local screen = graphics.newCanvas(WIDTH, HEIGHT)

local function spot(at)
  return at * 0.618 % 1 * WIDTH, at / count * HEIGHT
end

-- Reading a pixel back waits for the GPU.
local function measure(name, frame)
  local times, draws = {}, 0
  for at = 1, WARM_FRAMES + FRAMES do
    local start = love.timer.getTime()
    graphics.setCanvas(screen)
    graphics.clear()
    draws = graphics.getStats().drawcalls
    frame(at * STEP)
    graphics.setCanvas()
    draws = graphics.getStats().drawcalls - draws
    screen:newImageData(1, 1, 0, 0, 1, 1):release()
    times[math.max(at - WARM_FRAMES, 1)] = love.timer.getTime() - start
    graphics.present()
  end
  table.sort(times)
  print(("%-14s %7.2f ms at the median %5d draws %7.2f MB of textures"):format(name, 1000 * times[FRAMES / 2], draws,
        (graphics.getStats().texturememory - 4 * WIDTH * HEIGHT) / 1e6))
end

local function sprites(name, run)
  local clip, crowd = vsprite.newClip(bytes), {}
  for at = 1, count do
    crowd[at] = vsprite.newSprite(clip, {audio = false})
    crowd[at]:play({loops = math.huge})
    crowd[at]:setFrame(at % clip:getFrameCount())
  end
  measure(name, function()
    vsprite.update(STEP)
    run(function()
      for at, sprite in ipairs(crowd) do
        sprite:draw(spot(at))
      end
    end)
  end)
  for _, sprite in ipairs(crowd) do
    sprite:release()
  end
  clip:release()
  vsprite.purge()
end

-- One RGBA8 Canvas with every frame, each cropped to its bounds, which LÖVE draws in one batch.
local function sheet()
  local sprite, cells = vsprite.newSprite(bytes, {audio = false}), {}
  local frames, duration = sprite:getClip():getFrameCount(), sprite:getClip():getDuration()
  local side = math.ceil(math.sqrt(frames)) * sprite:getClip():getDimensions()
  local x, y, bottom = 0, 0, 0
  for frame = 0, frames - 1 do
    sprite:setFrame(frame)
    sprite:wait()
    local left, top, width, height = sprite:getBounds()
    if x + (width or 0) > side then
      x, y = 0, bottom
    end
    cells[frame] = {x = x, y = y, left = left or 0, top = top or 0, width = width or 0, height = height or 0}
    x, bottom = x + (width or 0), math.max(bottom, y + (height or 0))
  end
  local canvas = graphics.newCanvas(side, bottom)
  for frame, cell in pairs(cells) do
    sprite:setFrame(frame)
    sprite:wait()
    canvas:renderTo(function() sprite:draw(cell.x - cell.left, cell.y - cell.top) end)
    cell.quad = graphics.newQuad(cell.x, cell.y, cell.width, cell.height, side, bottom)
  end
  sprite:release()
  vsprite.purge()
  graphics.setBlendMode("alpha", "premultiplied")
  measure("sheet", function(time)
    for at = 1, count do
      local cell = cells[math.floor(at + time / duration * frames) % frames]
      local left, top = spot(at)
      graphics.draw(canvas, cell.quad, left + cell.left, top + cell.top)
    end
  end)
end

love.window.setMode(320, 200, {vsync = 0})
vsprite.setExact(true)
sprites("one by one", function(draw) draw() end)
if vsprite.batch then
  sprites("vsprite.batch", vsprite.batch)
end
sheet()
love.event.quit()
