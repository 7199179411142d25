-- Finds this platform's library beside these files, and loads it.
local ffi = require "ffi"
local here = (...):gsub("library$", "")
local check = require(here .. "check")

-- A game that reloads its modules comes here again, and C types cannot be declared twice.
if not pcall(ffi.typeof, "vsp_error") then
  ffi.cdef((require(here .. "declarations")))
  ffi.cdef [[
    int vsp_widen(unsigned, unsigned long, const char *, int, uint16_t *, int) asm("MultiByteToWideChar");
    void *vsp_load_wide(const uint16_t *) asm("LoadLibraryW");
    typedef struct vsp_sdl_file { /* The start of an SDL_RWops. */
      int64_t (*size)(void *), (*seek)(void *, int64_t, int);
      size_t (*read)(void *, void *, size_t, size_t), (*write)(void *, const void *, size_t, size_t);
      int (*close)(void *);
    } vsp_sdl_file;
    vsp_sdl_file *vsp_sdl_open(const char *, const char *) asm("SDL_RWFromFile");
  ]]
end

-- LuaJIT reads a Windows path in the system's code page. By its bare name it finds what is loaded already.
local function open(path)
  if ffi.os == "Windows" then
    local utf8, wide = 65001, ffi.new("uint16_t[?]", #path + 1)
    ffi.C.vsp_widen(utf8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
    if ffi.C.vsp_load_wide(wide) ~= nil then
      path = path:match("[^/\\]*$")
    end
  end
  return ffi.load(path)
end

-- The system cannot load from an archive. The copy is named for its bytes, so none that is in use changes.
local function copyOut(path)
  local bytes = assert(love.filesystem.read(path))
  local hash = love.data.encode("string", "hex", love.data.hash("md5", bytes))
  local name = "vsprite-" .. hash:sub(1, 12) .. path:match("%.%a+$")
  if love.filesystem.read(name) ~= bytes or love.filesystem.getRealDirectory(name) ~= love.filesystem.getSaveDirectory()
  then
    local isWritten, problem = love.filesystem.write(name, bytes)
    if not isWritten then
      check.fail("the library could not be copied to the save directory: %s", problem)
    end
  end
  return love.filesystem.getSaveDirectory() .. "/" .. name
end

local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or here:gsub("%.", "/")
local platform = ffi.os == "OSX" and "macos" or ffi.os:lower() .. "-" .. ffi.arch -- A Mac's library is universal.
local path = ("%s%s/vsprite-love.%s"):format(folder, platform, ({Windows = "dll", OSX = "dylib"})[ffi.os] or "so")
local base = love.filesystem.getRealDirectory(path)
local isLoaded, library = pcall(open, base and base .. "/" .. path or path)
if not isLoaded and base then
  isLoaded, library = pcall(open, copyOut(path))
end
if not isLoaded then
  check.fail("the library for %s on %s, %s, could not be loaded: %s", ffi.os, ffi.arch, path, library)
end
return library
