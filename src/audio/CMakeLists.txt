if(NOT VSPRITE_AUDIO)
  return()
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT VSPRITE_INSTALL) # A game's build makes it only if the game links it.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

vsprite_add_library(vsprite_audio audio)
target_sources(vsprite_audio_objects PRIVATE channels.c codebooks.c codec.c codec_opus.c codec_vorbis.c decode.c
  follower.c languages.c mixer.c outlet.c pace.c plan.c resampler.c sound.c splicer.c track.c
  voice.c)
target_link_libraries(vsprite_audio_objects PRIVATE vsprite_dep::opus vsprite_dep::vorbis)
foreach(kind IN LISTS VSPRITE_LIBRARY_KINDS)
  target_link_libraries(vsprite_audio_${kind} PUBLIC vsprite_${kind}
                        PRIVATE vsprite_dep::opus vsprite_dep::vorbis $<$<BOOL:${UNIX}>:m>)
endforeach()
vsprite_borrow_helpers(vsprite_audio_objects audio)
