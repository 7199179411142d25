-- Where the bytes of a love.filesystem file lie on disk, for streaming. The library's threads cannot call Lua.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"

local archive = {}

local END_BYTES, ENTRY_BYTES, HEADER_BYTES, LONGEST_COMMENT = 22, 46, 30, 65535

-- LÖVE's paths are UTF-8, which SDL reads everywhere. Lua's `io` takes the system's code page on Windows.
local SDL = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C

local function readAt(file, offset, size)
  if offset < 0 or offset + size > file.size(file) or file.seek(file, offset, 0) < 0 then
    return ""
  end
  local bytes = ffi.new("char[?]", size)
  return ffi.string(bytes, file.read(file, bytes, 1, size))
end

-- Offsets count from the start of the zip, which in a fused game comes after the program.
local function findStored(file, path)
  local fileSize = tonumber(file.size(file))
  local tailStart = math.max(fileSize - END_BYTES - LONGEST_COMMENT, 0)
  local tail = readAt(file, tailStart, math.min(fileSize, END_BYTES + LONGEST_COMMENT))
  local ending = tail:match(".*()PK\5\6")
  local listSize, listOffset = love.data.unpack("<I4I4", tail, ending + 12)
  local listStart = tailStart + ending - 1 - listSize
  local list, at = readAt(file, listStart, listSize), 1
  while list:sub(at, at + 3) == "PK\1\2" do
    local method = love.data.unpack("<I2", list, at + 10)
    local size, nameSize, extraSize, commentSize = love.data.unpack("<I4I2I2I2", list, at + 24)
    if method == 0 and list:sub(at + ENTRY_BYTES, at + ENTRY_BYTES + nameSize - 1) == path then
      local start = listStart - listOffset + love.data.unpack("<I4", list, at + 42)
      local header = readAt(file, start, HEADER_BYTES)
      local ownNameSize, ownExtraSize = love.data.unpack("<I2I2", header, 27)
      return header:sub(1, 4) == "PK\3\4" and start + HEADER_BYTES + ownNameSize + ownExtraSize, size
    end
    at = at + ENTRY_BYTES + nameSize + extraSize + commentSize
  end
end

-- Returns a real file, an offset and a size; or nothing if the bytes are compressed or cannot be found.
function archive.locate(path)
  local base, info = love.filesystem.getRealDirectory(path), love.filesystem.getInfo(path, "file")
  if not base or not info then
    return
  end
  path = path:gsub("/+", "/"):gsub("^/", "")
  local file = SDL.vsp_sdl_open(base .. "/" .. path, "rb")
  local isRead, offset, size
  if file ~= nil then
    base, isRead, offset, size = base .. "/" .. path, true, 0, tonumber(file.size(file))
  else
    file = SDL.vsp_sdl_open(base, "rb")
    isRead, offset, size = pcall(findStored, file ~= nil and file, path)
  end
  if file ~= nil then
    file.close(file)
  end
  if isRead and offset and size == info.size then
    return base, offset, size
  end
end

return archive
