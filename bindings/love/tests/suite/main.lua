-- Runs each test in the files below, or in those that are named, and prints its name, a tab, and what went wrong.
local vsprite = require "vsprite"

for _, file in ipairs(arg[2] and {unpack(arg, 2)} or {"pixels", "looks", "playing", "errors", "lifetimes"}) do
  require(file)(function(name, test)
    vsprite.setExact(true)
    local isRight, problem = xpcall(test, debug.traceback)
    print(("test %s\t%s"):format(name, isRight and "" or tostring(problem):gsub("%s+", " ")))
    love.graphics.reset()
    collectgarbage()
  end)
end
print("the end")
love.event.quit()
