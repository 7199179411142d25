local tools = require "tools"

assert(love.graphics.isGammaCorrect())
local sprite, image = tools.sprite("hero", 2), tools.png(2)
love.graphics.setColor(0.5, 1, 0.7, 0.6)
tools.alike(tools.corner(sprite), tools.render(function() love.graphics.draw(image) end), 1)
love.event.quit()
