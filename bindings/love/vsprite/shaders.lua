-- The library's shaders as LÖVE's. glsl.lua has the text of shaders/, from when the package was made.
jit.off(true, true) -- init.lua says why.
local here = (...):gsub("shaders$", "")
local C = require(here .. "library")
local glsl = require(here .. "glsl")

local shaders = {}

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

local function compile(pipeline, units, variant)
  local function source(isFragment, text)
    local head = ""
    for name, value in pairs({FRAGMENT = isFragment, PIPELINE = pipeline, UNITS = units, EFFECT = false,
                              STRAIGHTENS = variant == "straightens", ADDS = variant == "adds",
                              LINEAR_LIGHT = love.graphics.isGammaCorrect()}) do
      head = ("%s#define %s %d\n"):format(head, name, value == true and 1 or value or 0)
    end
    return head .. PRELUDE .. text
  end
  local shader = love.graphics.newShader(source(true, FRAGMENT), source(false, VERTEX))
  shader:send("u_clip", {1, 1, 0, 0})
  return {shader = shader, units = units, bound = {}, divides = false}
end

-- All are compiled at once, so that none is in the middle of play.
function shaders.compile()
  return {
    merge = compile(C.VSP_PIPELINE_MERGE, 4),
    straightens = compile(C.VSP_PIPELINE_PAIRS, 1, "straightens"),
    adds = compile(C.VSP_PIPELINE_PAIRS, 1, "adds"),
    target = compile(C.VSP_PIPELINE_SPRITE, 1),
    targets = compile(C.VSP_PIPELINE_SPRITE, C.VSP_MAX_DRAW_TEXTURES),
    page = compile(C.VSP_PIPELINE_PAIRS, 1),
    pages = compile(C.VSP_PIPELINE_PAIRS, C.VSP_MAX_DRAW_TEXTURES),
  }
end

function shaders.choose(programs, draw, isStraight)
  if draw.pipeline == C.VSP_PIPELINE_MERGE then
    return programs.merge
  elseif draw.blend == C.VSP_BLEND_ADD then
    return programs.adds
  elseif isStraight and draw.texture_count > 0 then
    return programs.straightens
  elseif draw.pipeline == C.VSP_PIPELINE_PAIRS then
    return draw.texture_count > 1 and programs.pages or programs.page
  end
  return draw.texture_count > 1 and programs.targets or programs.target
end

return shaders
