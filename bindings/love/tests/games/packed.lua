-- As on Windows, where `io` cannot open a path that is not ASCII. The tests' folder has such a name.
rawset(io, "open", function() end)
assert(love.filesystem.getSource():find("[\128-\255]"))

local vsprite = require "lib.vsprite"
package.loaded.vsprite = vsprite
local tools = require "tools"

for _, stream in ipairs({false, true}) do
  local clip = vsprite.newClip("clips/hero.webm", {stream = stream})
  local sprite = vsprite.newSprite(clip)
  sprite:setFrame(9)
  sprite:wait()
  tools.alike(tools.corner(sprite), tools.exported("hero", 9))
  if stream then
    print("streamed " .. tostring(clip:isStreamed()))
  end
end
love.event.quit()
