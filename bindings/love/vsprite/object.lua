-- What clips and sprites share: the engine, a handle that is safe to use after its end, and C's errors.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"
local here = (...):gsub("object$", "")
local check = require(here .. "check")
local C = require(here .. "library")

local object = {problem = ffi.new("vsp_error")}

-- Passes on the result of a call that was given `object.problem`, or raises that.
function object.try(result)
  if result == nil or not result then
    check.fail("%s", ffi.string(object.problem.message))
  end
  return result
end

-- A box for a C pointer, which is emptied when that is released: a finaliser of the game's may still reach it.
-- `kept` has the LÖVE objects that go with it. They would be finalised a cycle before the box if only such a
-- finaliser reached them, while weak tables still list their owner.
function object.own(pointer, release, kept)
  return ffi.gc(ffi.new(ffi.typeof("$[1]", ffi.typeof(pointer)), pointer), function(box)
    release(box[0])
    box[0] = nil
    return kept
  end)
end

-- Empties a box, and returns what it held.
function object.take(box)
  local pointer = box[0]
  box[0] = nil
  return pointer
end

-- The clean-ups of released objects. A game's finaliser may run in the middle of any call of ours, and release
-- what that is using. So they wait until no call holds a pointer.
local pending = {}

function object.cleanUp()
  while #pending > 0 do
    table.remove(pending)()
  end
end

-- Whether the caller has interrupted another function of this module.
local function isInterrupting()
  local level = 3
  while check.isOurs(level) == false do
    level = level + 1
  end
  return check.isOurs(level) == true
end

function object.isLive(value)
  return not value._isReleased and value._handle[0] ~= nil
end

-- Returns a class like LÖVE's, and the function that gives the C pointer of one of its objects.
function object.class(name, cleanUp)
  local class = {}
  class.__index = class

  local function checkClass(value)
    if type(value) ~= "table" or value.__index ~= class or not value._handle then
      check.fail("expected a %s, not %s; methods are called with a colon", name, tostring(value))
    end
    return value
  end

  function class:release()
    local wasLive = object.isLive(checkClass(self))
    self._isReleased = true
    if wasLive then
      table.insert(pending, function() cleanUp(self, object.take(self._handle)) end)
    end
    if not isInterrupting() then
      object.cleanUp()
    end
    return wasLive
  end

  function class.type()
    return name
  end

  function class.typeOf(_, other)
    return other == name
  end

  function class:__tostring()
    return ("%s: %p"):format(name, self)
  end

  return class, function(value)
    if not object.isLive(checkClass(value)) then
      check.fail("this %s has been released", name)
    end
    return value._handle[0]
  end
end

local log = ffi.cast("void (*)(void *, const char *)", function(_, message)
  print("vsprite: " .. ffi.string(message))
end)
local engine

function object.engine()
  if not engine or engine[0] == nil then
    local options = check.sized("vsp_engine_options")
    options.log = log
    engine = object.own(object.try(C.vsp_engine_create(options, object.problem)), C.vsp_engine_release)
  end
  return engine[0]
end

return object
