# Draws and encodes the samples' clips, into share/vsprite/samples beside the programs' bin folder.
set(VSPRITE_SAMPLE_CLIPS "" CACHE PATH "Another build's share/vsprite/samples, to copy the clips from")

set(clips ${PROJECT_BINARY_DIR}/share/vsprite/samples)
set(art ${PROJECT_SOURCE_DIR}/tools/art)
get_property(encoder GLOBAL PROPERTY VSPRITE_ENCODER_COMMAND)

if(NOT VSPRITE_SAMPLE_CLIPS)
  if(NOT VSPRITE_PYTHON)
    vsprite_missing("numpy and Pillow, to draw the samples' art" "python3-numpy python3-pil" VSPRITE_SAMPLES)
  endif()
  # Without the padding, glibc returns each of numpy's arrays to the kernel, for a fifth more time in all.
  set(tuned ${CMAKE_COMMAND} -E env MALLOC_TOP_PAD_=67108864 OPENBLAS_NUM_THREADS=1)
  set_property(GLOBAL PROPERTY VSPRITE_ENCODER_COMMAND ${tuned} ${encoder})
  execute_process(COMMAND ${VSPRITE_PYTHON} -c "import pycountry" RESULT_VARIABLE lacks_languages ERROR_QUIET)
  if(lacks_languages)
    message(STATUS "The samples' subtitles are left out: their languages need pycountry (python3-pycountry)")
    set(without_subtitles --subtitles none)
  endif()
  file(GLOB art_sources CONFIGURE_DEPENDS ${art}/vsprite_art/*.py)
endif()

# sample_clip(TARGET ARTWORK FILE [encoder option...])
function(sample_clip target artwork file)
  if(VSPRITE_SAMPLE_CLIPS)
    add_custom_target(${target} ALL VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy_if_different ${VSPRITE_SAMPLE_CLIPS}/${file} ${clips}/${file})
    return()
  endif()
  set(frames ${CMAKE_CURRENT_BINARY_DIR}/${artwork})
  add_custom_command(OUTPUT ${frames}.drawn DEPENDS ${art_sources} COMMENT "Drawing the ${artwork}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${frames}
    COMMAND ${tuned} ${VSPRITE_PYTHON} -B ${art} ${artwork} ${frames}
    COMMAND ${CMAKE_COMMAND} -E touch ${frames}.drawn)
  vsprite_add_clip(${target} SOURCE ${frames} OUTPUT ${clips}/${file} ALL OPTIONS ${ARGN} DEPENDS ${frames}.drawn)
endfunction()

set(quickly --preset fast --alpha-mode premultiplied)
sample_clip(vsprite-sample-clip dragon creature.webm ${quickly} --quality 80)
sample_clip(vsprite-soldier-clip soldier soldier.webm --quality 90)
sample_clip(vsprite-lit-clip lit lit.webm --quality 90)
sample_clip(vsprite-reveal-clip reveal reveal.webm ${quickly} --quality 85 --alpha-quality 97 ${without_subtitles})
if(VSPRITE_GL)
  sample_clip(vsprite-golem-clip golem golem.webm ${quickly} --quality 80)
  sample_clip(vsprite-wraith-clip wraith wraith.webm ${quickly} --quality 80)
  sample_clip(vsprite-critter-clip critter critter.webm ${quickly} --quality 90)
  sample_clip(vsprite-sword-clip sword sword.webm ${quickly} --quality 90 --chroma 444)
  sample_clip(vsprite-spell-clip spell spell.webm ${quickly})
  sample_clip(vsprite-backdrop-clip backdrop backdrop.webm --preset fast --quality 97)
endif()
set_property(GLOBAL PROPERTY VSPRITE_ENCODER_COMMAND ${encoder})
