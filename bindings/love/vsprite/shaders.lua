-- The library's shaders as LÖVE's. glsl.lua has the text of shaders/, from when the package was made.
jit.off(true, true) -- init.lua says why.
local here = (...):gsub("shaders$", "")
local C = require(here .. "library")
local glsl = require(here .. "glsl")

local shaders = {programs = {}}

-- LÖVE has its own `main`, output and `number`. With `out` gone, the library's output is a plain variable.
-- A record's corner comes from the record, as OpenGL 2 does not number vertices.
local PRELUDE = [[
#undef number
#define main vsp_main
#if FRAGMENT
#define out
#endif
]] .. glsl.prelude .. [[
#undef TEXTURE
#undef PAIR
#undef VERTEX_NUMBER
#define TEXTURE Texel
#define PAIR rg
#define VERTEX_NUMBER a_flash.w
]]

local VERTEX = glsl.vertex .. [[
uniform float u_spread;
vec4 position(mat4 projection, vec4 unused) {
    vsp_main();
#if STRAIGHTENS
    v_flash.x = u_spread;
#endif
    return projection * gl_Position;
}
]]

local FRAGMENT = glsl.merge .. glsl.fragment .. [[
#if ADDS
uniform sampler2D u_behind;
uniform vec4 u_behind_place;
#endif
uniform bool u_divides;
void effect() {
    vsp_main();
#if ADDS
    output_color += Texel(u_behind, (gl_FragCoord.xy - u_behind_place.xy) / u_behind_place.zw);
#endif
    love_PixelColor = vec4(output_color.rgb / (u_divides ? max(output_color.a, CLEAR) : 1.0), output_color.a);
}
]]

-- A variant "straightens", or "adds" to what lies behind, or "samples" a texture of the game's, which is in linear
-- light already if anything is.
local function compile(pipeline, units, variant)
  local function source(isFragment, text)
    local head = ""
    for name, value in pairs({FRAGMENT = isFragment, PIPELINE = pipeline, UNITS = units, EFFECT = false,
                              STRAIGHTENS = variant == "straightens", ADDS = variant == "adds",
                              LINEAR_LIGHT = love.graphics.isGammaCorrect() and variant ~= "samples"}) do
      head = ("%s#define %s %d\n"):format(head, name, value == true and 1 or value or 0)
    end
    return head .. PRELUDE .. text
  end
  local shader = love.graphics.newShader(source(true, FRAGMENT), source(false, VERTEX))
  shader:send("u_clip", {1, 1, 0, 0})
  return {shader = shader, units = units, bound = {}, divides = false, hasMatrix = shader:hasUniform("u_matrix")}
end

local VARIANTS = {plain = 0, straightens = 100, adds = 200, samples = 300}

function shaders.find(pipeline, textureCount, variant)
  if pipeline == C.VSP_PIPELINE_SPRITE and variant ~= "plain" then
    pipeline = C.VSP_PIPELINE_PAIRS -- One program reads either kind of page.
  end
  local fewest = pipeline == C.VSP_PIPELINE_MERGE and 4 or pipeline >= C.VSP_PIPELINE_RECOLOR and 2 or 1
  local units = textureCount > fewest and C.VSP_MAX_DRAW_TEXTURES or fewest
  local key = VARIANTS[variant] + 10 * pipeline + units
  shaders.programs[key] = shaders.programs[key] or compile(pipeline, units, variant)
  return shaders.programs[key]
end

-- So that none is compiled in the middle of play. Those for masks and slots wait for a game that has any.
function shaders.compileUsual()
  shaders.find(C.VSP_PIPELINE_MERGE, 4, "plain")
  shaders.find(C.VSP_PIPELINE_PAIRS, 1, "straightens")
  shaders.find(C.VSP_PIPELINE_PAIRS, 1, "adds")
  for textureCount = 1, 2 do
    shaders.find(C.VSP_PIPELINE_SPRITE, textureCount, "plain")
    shaders.find(C.VSP_PIPELINE_PAIRS, textureCount, "plain")
  end
end

return shaders
