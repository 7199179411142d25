function love.conf(t)
  t.identity = "vsprite-tests"
  t.gammacorrect = arg[2] == "gamma"
  t.modules.window, t.modules.graphics = arg[2] ~= "headless", arg[2] ~= "headless"
  t.modules.audio = arg[2] ~= "headless" and arg[2] ~= "exit" -- OpenAL itself may abort in os.exit.
end

-- LÖVE's own would wait for a key.
function love.errorhandler(message)
  print(debug.traceback(tostring(message)))
  return function()
    return arg[2] == "error" and 0 or 1
  end
end
