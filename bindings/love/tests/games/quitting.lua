-- Leaves in the way that its argument names, with the workers busy and nothing released.
local START = [[
  local vsprite, kept = require "vsprite", {}
  for at = 1, 40 do
    kept[at] = vsprite.newSprite(vsprite.newClip(at % 2 == 0 and "clips/talk.webm" or "clips/lossy.webm",
                                                 {stream = at % 3 == 0}))
    kept[at]:play({reverse = true, loops = math.huge})
  end
  vsprite.update(0.1)
  local function finalise()
    pcall(kept[1].play, kept[1])
    pcall(vsprite.update, 0.1)
    pcall(vsprite.newSprite, "clips/hero.webm")
  end
  kept.guard = newproxy(true)
  getmetatable(kept.guard).__gc = finalise
  local ffi = require "ffi"
  for at = 1, 20 do -- These run among the module's own finalisers, in no set order.
    kept[-at] = ffi.gc(ffi.new("int[1]"), finalise)
  end
  _G.kept = kept
]]
local way = arg[2]

loadstring(START)()
print("leaving by " .. way)
io.stdout:flush()
if way == "exit" then
  os.exit(0)
elseif way == "error" then
  error("the game's own")
elseif way == "thread" then
  local thread = love.thread.newThread(START)
  thread:start()
  thread:wait()
  assert(not thread:getError(), thread:getError())
elseif way == "reload" then
  for name in pairs(package.loaded) do
    package.loaded[name] = not name:find("^vsprite") and package.loaded[name] or nil
  end
  loadstring(START)()
  collectgarbage()
end
if way == "restart" and not love.filesystem.remove("restarted") then
  love.filesystem.write("restarted", "")
  love.event.quit("restart")
else
  love.event.quit()
end
