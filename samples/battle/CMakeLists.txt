add_executable(vsprite-battle battle.cpp camera.cpp crowd.cpp fighter.cpp hud.cpp main.cpp
               pause_menu.cpp portraits.cpp)
target_link_libraries(vsprite-battle PRIVATE vsprite_sample_common)
add_dependencies(vsprite-battle vsprite-sample-clip vsprite-golem-clip vsprite-wraith-clip vsprite-critter-clip
                 vsprite-soldier-clip vsprite-sword-clip vsprite-spell-clip vsprite-backdrop-clip)
