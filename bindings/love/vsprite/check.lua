-- Arguments, checked before C sees them. An error points at the game's own line.
jit.off(true, true) -- init.lua says why.
local ffi = require "ffi"

local check = {}

local folder = debug.getinfo(1, "S").source:match("^(.*[/\\])")

-- Whether a function on the caller's stack is this module's; or nil, past the last.
function check.isOurs(level)
  local caller = debug.getinfo(level + 1, "S")
  return caller and folder ~= nil and caller.source:match("^(.*[/\\])") == folder
end

function check.fail(format, ...)
  local level = 2
  while check.isOurs(level) do
    level = level + 1
  end
  error("vsprite: " .. format:format(...), level)
end

function check.type(kind, value, name)
  if type(value) ~= kind then
    check.fail("%s must be a %s, not %s", name, kind, value == nil and "nil" or "a " .. type(value))
  end
  return value
end

function check.boolean(value, name)
  return check.type("boolean", value, name)
end

function check.number(value, name)
  if check.type("number", value, name) ~= value then
    check.fail("%s is NaN", name)
  end
  return value
end

local function within(limit, value)
  return math.max(-limit, math.min(math.floor(value), limit))
end

function check.integer(value, name)
  return within(2 ^ 31 - 1, check.number(value, name))
end

function check.bytes(value, name)
  return within(2 ^ 53, check.number(value, name))
end

function check.fraction(value, name)
  return math.max(0, math.min(check.number(value, name), 1))
end

-- As the library counts them: -1 is for ever.
function check.loops(value, name)
  if check.integer(value, name) < 1 then
    check.fail("%s is %s; give 1 or more, or math.huge", name, value)
  end
  return value == math.huge and -1 or check.integer(value, name)
end

-- Seconds, as nanoseconds.
function check.time(value, name)
  return within(2 ^ 62, check.number(value, name) * 1e9 + 0.5)
end

function check.text(value, name)
  if check.type("string", value, name):find("\0", 1, true) then
    check.fail("%s has a zero byte in it", name)
  end
  return value
end

function check.optionalText(value, name)
  return value ~= nil and check.text(value, name) or nil
end

-- What `choices` has for `value`.
function check.choice(choices, value, name)
  if choices[value] == nil then
    local names = {}
    for key in pairs(choices) do
      names[#names + 1] = key
    end
    table.sort(names)
    check.fail("there is no %s '%s'; there are: %s", name, tostring(value), table.concat(names, ", "))
  end
  return choices[value]
end

local IS_STRAIGHT = {alphamultiply = true, premultiplied = false}

function check.isStraight(alphaMode)
  return check.choice(IS_STRAIGHT, alphaMode or "alphamultiply", "alpha mode")
end

-- A size-first struct.
function check.sized(struct)
  return ffi.new(struct, {size = ffi.sizeof(struct)})
end

-- Fills a struct from a table or nil. `fields` has {C field, check} for each key that is allowed. One with no
-- field is left to the caller.
function check.settings(struct, fields, settings)
  if settings ~= nil then
    for key, value in pairs(check.type("table", settings, "the settings")) do
      local field = check.choice(fields, key, "setting")
      if field[1] then
        struct[field[1]] = field[2](value, key)
      end
    end
  end
  return struct
end

return check
