# The files of scenes/, in the order that users see them. The first is the default.
set(built_in_scenes ravens classic murmuration falcon obstacles crowd vicsek swarm mill school)

set(rows "")
foreach(name ${built_in_scenes})
  set(path ${PROJECT_SOURCE_DIR}/scenes/${name}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  if(NOT text MATCHES "^# ")
    message(FATAL_ERROR "${path} must start with a line '# summary'")
  endif()
  string(APPEND rows "embed(\"${name}\", R\"scene(${text})scene\"),\n")
endforeach()
file(CONFIGURE OUTPUT embedded/built_in_scenes.inc CONTENT "@rows@" @ONLY)

target_include_directories(volery_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_sources(volery_engine PRIVATE
  address.cpp bird_text.cpp built_in.cpp change.cpp checks.cpp describe.cpp edit.cpp keys.cpp
  read.cpp read_setting.cpp scene.cpp sections.cpp slots.cpp toml_screen.cpp toml_tree.cpp
  value_text.cpp write.cpp)
