-- Where the bytes of a love.filesystem file lie on disk, for streaming. The library's threads cannot call Lua.
local archive = {}

local END_BYTES, ENTRY_BYTES, HEADER_BYTES, LONGEST_COMMENT = 22, 46, 30, 65535

local function readAt(file, offset, size)
  return offset >= 0 and file:seek("set", offset) and file:read(size) or ""
end

-- Offsets count from the start of the zip, which in a fused game comes after the program.
local function findStored(file, path)
  local tailStart = math.max(file:seek("end") - END_BYTES - LONGEST_COMMENT, 0)
  local tail = readAt(file, tailStart, END_BYTES + LONGEST_COMMENT)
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
  local file = io.open(base .. "/" .. path, "rb")
  local isRead, offset, size
  if file then
    base, isRead, offset, size = base .. "/" .. path, true, 0, file:seek("end")
  else
    file = io.open(base, "rb")
    isRead, offset, size = pcall(findStored, file, path)
  end
  if file then
    file:close()
  end
  if isRead and offset and size == info.size then
    return base, offset, size
  end
end

return archive
