-- Follows an example of the manual: lets it run for a while, clicks, and saves the screen.
local draw, frames = love.draw, 0

function love.draw()
  draw()
  love.timer.sleep(0.01)
  frames = frames + 1
  if frames == 20 then
    love.event.push("mousepressed", 400, 400, 1)
  elseif frames == 60 then
    love.graphics.captureScreenshot("screenshot.png")
    love.event.quit()
  end
end
