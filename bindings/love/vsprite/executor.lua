-- Runs the renderer's commands with LÖVE's own textures and draws.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("executor$", "")
local C = require(here .. "library")
local shaders = require(here .. "shaders")
local state = require(here .. "state")

-- `lent` has a table for each `game_texture`, whose `holder` has that texture.
local executor = {lent = setmetatable({}, {__mode = "v"})}

local FORMATS = {[C.VSP_TEXTURE_R8] = "r8", [C.VSP_TEXTURE_RG8] = "rg8", [C.VSP_TEXTURE_RGBA8] = "rgba8",
                 [C.VSP_TEXTURE_SRGB8] = "srgba8"}
local RECORD_BYTES = ffi.sizeof("vsp_record")
local ATTRIBUTES = {} -- A Mesh must have a VertexPosition, which stands for a_corner.
for at, name in ipairs({"VertexPosition", "a_axes", "a_tint", "a_flash", "a_picture", "a_texel", "a_canvas",
                        "a_values", "a_masks", "a_recolor"}) do
  ATTRIBUTES[at] = {name, "float", 4}
end

local UNITS = {}
for unit = 0, C.VSP_MAX_DRAW_TEXTURES - 1 do
  UNITS[unit] = "u_texture" .. unit
end

local textures, staged, meshes = {}, {}, {}
local blank, behind

local function newImage(data)
  local image = love.graphics.newImage(data, {linear = true})
  image:setFilter("linear")
  return image
end

function executor.newCanvas(width, height, format)
  local canvas = love.graphics.newCanvas(width, height, {format = format, dpiscale = 1})
  canvas:setFilter("linear")
  return canvas
end

function executor.open()
  blank = newImage(require("love.image").newImageData(1, 1))
  shaders.compileUsual()
end

local function bind(program, uniform, texture)
  if program.bound[uniform] ~= texture then
    program.shader:send(uniform, texture)
    program.bound[uniform] = texture
  end
end

-- A Shader holds on to the textures that it was sent.
local function unbind(texture)
  for _, program in pairs(shaders.programs) do
    for uniform, bound in pairs(program.bound) do
      bind(program, uniform, bound == texture and blank or bound)
    end
  end
end

-- ---- Textures ----

-- An Image keeps its pixels on the CPU too, so only the scratch planes are Images.
local function create(command)
  local width, height, format = command.rect.width, command.rect.height, FORMATS[tonumber(command.format)]
  if format == "r8" then
    staged[command.texture] = love.image.newImageData(width, height, format)
    textures[command.texture] = newImage(staged[command.texture])
  else
    textures[command.texture] = executor.newCanvas(width, height, format)
  end
end

-- The collector does not feel the size of a texture.
local function destroy(id)
  unbind(textures[id])
  if staged[id] then
    staged[id]:release()
  end
  textures[id]:release()
  textures[id], staged[id] = nil, nil
end

function executor.destroyAll()
  for id in pairs(textures) do
    destroy(id)
  end
end

local function copyRows(to, from, rows, rowBytes, strideBytes)
  for row = 0, rows - 1 do
    ffi.copy(to + row * rowBytes, from + row * strideBytes, rowBytes)
  end
end
jit.on(copyRows)

local function paste(canvas, texture, x, y)
  state.aim(canvas)
  love.graphics.setShader()
  love.graphics.draw(texture, x, y)
end

-- LÖVE uploads only a whole ImageData, so each plane keeps its last one while the size stays the same.
local function upload(command, texture)
  local rect, data = command.rect, staged[command.texture]
  if not data or data:getWidth() ~= rect.width or data:getHeight() ~= rect.height then
    if data then
      data:release()
    end
    data = love.image.newImageData(rect.width, rect.height, FORMATS[tonumber(command.format)])
  end
  copyRows(ffi.cast("uint8_t *", data:getPointer()), command.bytes, command.row_count, command.row_bytes,
           command.stride_bytes)
  if staged[command.texture] then
    staged[command.texture] = data
    texture:replacePixels(data, 1, 1, rect.x, rect.y)
  else
    local image = newImage(data)
    image:setFilter("nearest")
    paste(texture, image, rect.x, rect.y)
    image:release()
    data:release()
  end
end

-- ---- Draws ----

-- LÖVE sends all of a Mesh that has changed, so there is one for each power of two.
local function fillMesh(records, count)
  local capacity = 2 ^ math.ceil(math.log(count) / math.log(2))
  if not meshes[capacity] then
    local mesh = love.graphics.newMesh(ATTRIBUTES, capacity, "triangles", "stream")
    local data = love.data.newByteData(capacity * RECORD_BYTES)
    mesh:attachAttribute("a_corner", mesh, "pervertex", "VertexPosition")
    meshes[capacity] = {mesh, data, data:getPointer()}
  end
  local mesh, data, pointer = unpack(meshes[capacity])
  ffi.copy(pointer, records, count * RECORD_BYTES)
  mesh:setVertices(data)
  mesh:setDrawRange(1, count)
  return mesh
end

local function sendMatrix(program, matrix)
  local bytes = ffi.string(matrix, ffi.sizeof("float[3][4]"))
  if program.matrix ~= bytes then
    local function row(at) return {matrix[at][0], matrix[at][1], matrix[at][2], matrix[at][3]} end
    program.shader:send("u_matrix", row(0), row(1), row(2))
    program.matrix = bytes
  end
end

local function findProgram(draw, variant)
  return shaders.find(tonumber(draw.pipeline), draw.texture_count, variant)
end

local function drawRecords(list, draw, program, divides, gameTexture)
  if program.divides ~= divides then
    program.shader:send("u_divides", divides)
    program.divides = divides
  end
  local count = draw.texture_count
  for unit = 0, program.units - 1 do
    bind(program, UNITS[unit], unit < count and textures[draw.textures[unit]] or unit == count and gameTexture or blank)
  end
  if program.hasMatrix then
    sendMatrix(program, draw.matrix)
  end
  love.graphics.setShader(program.shader)
  love.graphics.draw(fillMesh(list.records + draw.first_record, draw.record_count))
end

local function releaseBehind()
  if behind then
    unbind(behind)
    behind:release()
    behind = nil
  end
end

function executor.purge()
  releaseBehind()
  for capacity, entry in pairs(meshes) do
    meshes[capacity] = nil
    entry[1]:release()
    entry[2]:release()
  end
end

-- No blend mode of LÖVE's adds alpha, so a cross-fade's shader adds to a copy of what lies behind it.
local function add(list, draw, canvas)
  local rect, program = draw.rect, findProgram(draw, "adds")
  local width, height = 0, 0
  if behind then
    width, height = behind:getDimensions()
  end
  if width < rect.width or height < rect.height then
    releaseBehind()
    behind = executor.newCanvas(math.max(width, rect.width), math.max(height, rect.height), canvas:getFormat())
    behind:setFilter("nearest")
  end
  paste(behind, canvas, -rect.x, -rect.y)
  bind(program, "u_behind", behind)
  program.shader:send("u_behind_place", {rect.x, rect.y, behind:getDimensions()})
  state.aim(canvas, rect)
  drawRecords(list, draw, program, false)
end

local function paint(list, draw, canvas)
  local lent = executor.lent[tonumber(draw.game_texture)]
  local gameTexture = lent and lent.holder:getTexture()
  state.aim(canvas, draw.rect, draw.blend == C.VSP_BLEND_NORMAL)
  drawRecords(list, draw, findProgram(draw, gameTexture and "samples" or "plain"), false, gameTexture)
  if gameTexture then
    unbind(gameTexture)
  end
end

local function paintCopy(list, draw, copy)
  local straightens = copy.isStraight and draw.texture_count > 0
  local program = findProgram(draw, straightens and "straightens" or "plain")
  if straightens then
    program.shader:send("u_spread", copy.spread)
  end
  state.aim(copy.canvas, copy.rect)
  drawRecords(list, draw, program, false)
end

-- ---- Lists ----

-- A draw with no textures clears, and to add to what is clear is to replace it.
local function followsClear(list, at)
  local previous = at > 0 and list.commands[at - 1]
  return previous and previous.type == C.VSP_COMMAND_DRAW and previous.texture_count == 0 and
    previous.texture == list.commands[at].texture
end

local function run(list, at, copy)
  local command = list.commands[at]
  local texture = textures[command.texture]
  if command.type == C.VSP_COMMAND_CREATE then
    create(command)
  elseif command.texture == 0 then
    paintCopy(list, command, copy)
  elseif texture and command.type == C.VSP_COMMAND_UPLOAD then
    upload(command, texture)
  elseif texture and command.type == C.VSP_COMMAND_DRAW then
    (command.blend == C.VSP_BLEND_ADD and not followsClear(list, at) and add or paint)(list, command, texture)
  elseif texture and command.type == C.VSP_COMMAND_DESTROY then
    destroy(command.texture)
  end
end

-- Runs the list of an update, or of a copy to `copy.canvas`, and leaves the game's state as it was.
-- A straight copy's colour goes `copy.spread` texels into the clear. `onFailure(texture, message)` hears of each
-- command that LÖVE refuses.
function executor.run(list, onFailure, copy)
  if list.command_count == 0 then
    return
  end
  state.borrow(function()
    for at = 0, list.command_count - 1 do
      local isDone, problem = pcall(run, list, at, copy)
      if not isDone then
        onFailure(list.commands[at].texture, problem)
      end
    end
  end)
end

-- Runs the list of a flush, under the game's transform, canvas, scissor, stencil and depth test.
-- Changing the blend is slow, so where there is no light the shader divides by the alpha that LÖVE multiplies by.
function executor.draw(list, blendMode, hasLight)
  local graphics = love.graphics
  local shader, cullMode, mode, alphaMode = graphics.getShader(), graphics.getMeshCullMode(), graphics.getBlendMode()
  local divides = not hasLight and blendMode == mode and alphaMode == "alphamultiply"
  graphics.setBlendMode(blendMode, divides and alphaMode or "premultiplied")
  graphics.setMeshCullMode("none")
  for at = 0, list.command_count - 1 do
    drawRecords(list, list.commands[at], findProgram(list.commands[at], "plain"), divides)
  end
  graphics.setMeshCullMode(cullMode)
  graphics.setBlendMode(mode, alphaMode)
  graphics.setShader(shader)
end

return executor
